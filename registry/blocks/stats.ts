import { block, type Props } from '../definition.js';
import { text } from '../fields.js';

export const stats = block({
  kind: 'stats',
  tag: 'genui-stats',
  description: 'A few headline figures.',
  height: 104,
  schema: {
    type: 'object',
    properties: {
      items: {
        type: 'array',
        items: {
          type: 'object',
          properties: { label: text, value: text, change: { ...text, description: 'Signed: +4% vs May' } },
          required: ['label', 'value'],
        },
      },
    },
    required: ['items'],
  },
  // The columns and the size of the figures depend on all of them.
  refine: (props: Props, { whole }) => (whole ? props : undefined),
});
