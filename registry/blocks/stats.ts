import { block, type Props } from '../definition.js';
import { setting, text } from '../fields.js';
import { asOnlyItem } from '../reshape.js';

export const stats = block({
  kind: 'stats',
  aliases: ['metric', 'metrics', 'stat', 'kpi'],
  tag: 'genui-stats',
  description: 'A few headline figures.',
  height: 104,
  schema: {
    type: 'object',
    properties: {
      items: {
        type: 'array',
        aliases: ['stats', 'metrics'],
        items: {
          type: 'object',
          properties: {
            label: { ...text, aliases: ['title'] },
            value: text,
            change: { ...text, aliases: ['delta'], description: 'Signed: +4% vs May' },
            rise_is: { ...setting, type: 'string', enum: ['good', 'bad'] },
            sparkline: { type: 'array', items: { type: 'number' } },
          },
          required: ['label', 'value'],
        },
      },
    },
    required: ['items'],
  },
  reshape: (raw) => asOnlyItem(raw, 'items', ['value']),
  // The columns and the size of the figures depend on all of them.
  refine: (props: Props, { whole }) => (whole ? props : undefined),
  toMarkdown: ({ items }: { items: { label: string; value: string; change?: string }[] }, { list }) =>
    list(items.map(({ label, value, change }) => `${label}: ${value}${change ? ` (${change})` : ''}`)),
});
