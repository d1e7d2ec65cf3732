import { block } from '../definition.js';
import { children, text } from '../fields.js';

export const tabs = block({
  kind: 'tabs',
  tag: 'genui-tabs',
  description: 'Alternative views, one shown at a time.',
  height: 200,
  schema: {
    type: 'object',
    properties: {
      tabs: {
        type: 'array',
        aliases: ['items'],
        items: {
          type: 'object',
          properties: { label: { ...text, aliases: ['title'] }, children },
          required: ['label', 'children'],
        },
      },
    },
    required: ['tabs'],
  },
  toMarkdown: ({ tabs }: { tabs: { label: string }[] }, { children }) =>
    tabs.map(({ label }, at) => `### ${label}\n\n${children(`tabs-${at}`)}`).join('\n\n'),
});
