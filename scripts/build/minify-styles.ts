import { transform } from 'lightningcss';
import type { Plugin } from 'vite';
import { rewrite } from './rewrite.js';

/** Minifies each `css` template with Lightning CSS. An expression in one must stand for a value, as `token()` does. */
export const minifyStyles: Plugin = rewrite(
  'minify-styles',
  (code) => code.includes('css`'),
  (replace, code, filename) => ({
    TaggedTemplateExpression({ tag, quasi }) {
      if (tag.type !== 'Identifier' || tag.name !== 'css') return;
      // The minifier leaves a variable alone, so one stands in for each expression.
      const source = quasi.quasis
        .map(({ value }, at) => (at ? `var(--expression-${at - 1})` : '') + value.cooked)
        .join('');
      const minified = transform({ filename, code: Buffer.from(source), minify: true }).code.toString();
      const text = minified
        .replaceAll('\\', '\\\\')
        .replace(/var\(--expression-(\d+)\)/g, (_, at: string) => {
          const expression = quasi.expressions[Number(at)]!;
          return `\${${code.slice(expression.start, expression.end)}}`;
        });
      replace(quasi, `\`${text}\``);
    },
  }),
);
