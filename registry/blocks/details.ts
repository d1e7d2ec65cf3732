import { block } from '../definition.js';
import { children, markdown, setting, text } from '../fields.js';

export const details = block({
  kind: 'details',
  aliases: ['accordion'],
  tag: 'genui-details',
  description: 'Sections that open on a press.',
  height: 48,
  schema: {
    type: 'object',
    properties: {
      items: {
        type: 'array',
        aliases: ['sections'],
        items: {
          type: 'object',
          properties: {
            title: { ...text, aliases: ['label', 'summary', 'question'] },
            open: { ...setting, type: 'boolean' },
            body: { ...markdown, aliases: ['text', 'content', 'answer'] },
            children,
          },
          required: ['title'],
        },
      },
    },
    required: ['items'],
  },
  toMarkdown: ({ items }: { items: { title: string; body?: string }[] }, { children }) =>
    items
      .flatMap(({ title, body }, at) => [`### ${title}`, body, children(`items-${at}`)])
      .filter(Boolean)
      .join('\n\n'),
});
