import { block } from '../definition.js';
import { text } from '../fields.js';
import { escapeMarks, markdownLink } from '../markdown.js';

export const sources = block({
  kind: 'sources',
  tag: 'genui-sources',
  description: 'What the text cites as [1], [2].',
  height: 96,
  schema: {
    type: 'object',
    properties: {
      items: {
        type: 'array',
        items: {
          type: 'object',
          shorthand: 'title',
          // An item with no title is kept, or those after it would get other numbers.
          properties: {
            title: { ...text, default: '' },
            url: { ...text, aliases: ['link', 'href'] },
            quote: text,
          },
          required: ['title'],
        },
      },
    },
    required: ['items'],
  },
  toMarkdown: ({ items }: { items: { title: string; url?: string; quote?: string }[] }, { list }) =>
    list(
      items.map(
        ({ title, url, quote }, at) =>
          `\\[${at + 1}] ${markdownLink(escapeMarks(title), url)}${quote ? ` “${escapeMarks(quote)}”` : ''}`,
      ),
    ),
});
