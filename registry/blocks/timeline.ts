import { block } from '../definition.js';
import { text, title } from '../fields.js';

export const timeline = block({
  kind: 'timeline',
  tag: 'genui-timeline',
  description: 'Events in order, or numbered steps if no time or status.',
  height: 200,
  schema: {
    type: 'object',
    properties: {
      title,
      items: {
        type: 'array',
        items: {
          type: 'object',
          properties: {
            title: text,
            time: { ...text, aliases: ['date'] },
            description: text,
            status: { ...text, description: 'done, current, upcoming or failed' },
          },
          required: ['title'],
        },
      },
    },
    required: ['items'],
  },
});
