import { block, type NumberStyle, type Props } from '../definition.js';
import { compact, currency, digits, setting, text } from '../fields.js';
import { asOnlyItem } from '../reshape.js';

type Stat = NumberStyle & { label: string; value: string; change?: string };

/** Without one, a value is shown as it was written. */
export const hasNumberStyle = (stat: NumberStyle): boolean =>
  (stat.format ?? stat.currency ?? stat.digits ?? stat.compact) !== undefined;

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
            format: {
              ...setting,
              type: 'string',
              enum: ['number', 'currency', 'percent'],
              description: 'For a number value; percent shows 0.25 as 25%',
            },
            currency: { ...setting, ...currency },
            digits,
            compact,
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
  toMarkdown: ({ items }: { items: Stat[] }, { figure, list }) =>
    list(
      items.map((stat) => {
        const { label, value, change } = stat;
        return `${label}: ${hasNumberStyle(stat) ? figure(value, stat) : value}${change ? ` (${change})` : ''}`;
      }),
    ),
});
