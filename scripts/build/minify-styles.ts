import { transform } from 'lightningcss';
import { parseSync, Visitor, type Plugin } from 'vite';

/** Minifies each `css` template with Lightning CSS. An expression in one must stand for a value, as `token()` does. */
export const minifyStyles: Plugin = {
  name: 'minify-styles',
  enforce: 'pre',
  transform(code, filename) {
    if (!filename.endsWith('.ts') || !code.includes('css`')) return undefined;
    const edits: { start: number; end: number; text: string }[] = [];
    new Visitor({
      TaggedTemplateExpression({ tag, quasi: { quasis, expressions, start, end } }) {
        if (tag.type !== 'Identifier' || tag.name !== 'css') return;
        // The minifier leaves a variable alone, so one stands in for each expression.
        const source = quasis
          .map(({ value }, at) => (at ? `var(--expression-${at - 1})` : '') + value.cooked)
          .join('');
        const minified = transform({ filename, code: Buffer.from(source), minify: true }).code.toString();
        const text = minified
          .replaceAll('\\', '\\\\')
          .replace(/var\(--expression-(\d+)\)/g, (_, at: string) => {
            const expression = expressions[Number(at)]!;
            return `\${${code.slice(expression.start, expression.end)}}`;
          });
        edits.push({ start, end, text: `\`${text}\`` });
      },
    }).visit(parseSync(filename, code).program);
    return edits.reduceRight(
      (result, { start, end, text }) => result.slice(0, start) + text + result.slice(end),
      code,
    );
  },
};
