import { parseSync, Visitor, type Plugin } from 'vite';

const compactCss = (text: string): string =>
  text
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/\s+/g, ' ')
    .replace(/('[^']*')| ?([{};,]) ?|(:) /g, '$1$2$3')
    .replace(/;\}/g, '}')
    .replace(/\b0\.(?=\d)/g, '.');

const compactMarkup = (text: string): string =>
  text.replace(/\s*\n\s*(>)?/g, (_, end?: string) => end ?? ' ');

const compactors: Record<string, (text: string) => string> = {
  css: compactCss,
  html: compactMarkup,
  svg: compactMarkup,
};

/**
 * Takes out of the CDN builds what no minifier can know to be dead: the indentation inside tagged templates,
 * and the descriptions of built-in blocks, which only a server gives to a model.
 */
export const compactSource: Plugin = {
  name: 'compact-source',
  enforce: 'pre',
  transform(code, id) {
    const isDefinition = /\/registry\/(blocks\/|fields)/.test(id);
    if (id.includes('/node_modules/') || !(isDefinition || id.includes('/elements/'))) return undefined;
    const edits: { start: number; end: number; text: string }[] = [];
    new Visitor({
      TaggedTemplateExpression({ tag, quasi }) {
        const compact = tag.type === 'Identifier' && compactors[tag.name];
        if (!compact) return;
        // In a TypeScript tree, each piece starts with the backtick or brace before it.
        for (const { start, value } of quasi.quasis)
          edits.push({ start: start + 1, end: start + 1 + value.raw.length, text: compact(value.raw) });
      },
      ObjectExpression({ properties, end }) {
        for (const [index, property] of properties.entries()) {
          if (!isDefinition || property.type !== 'Property' || property.value.type !== 'Literal') continue;
          if (property.key.type === 'Identifier' && property.key.name === 'description')
            edits.push({ start: property.start, end: properties[index + 1]?.start ?? end - 1, text: '' });
        }
      },
    }).visit(parseSync(id, code).program);
    return edits
      .sort((first, second) => second.start - first.start)
      .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
  },
};
