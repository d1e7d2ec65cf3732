import { block } from '../definition.js';
import { text, title } from '../fields.js';

export const keyValueList = block({
  kind: 'key_value_list',
  tag: 'genui-key-value-list',
  description: 'Labelled facts about one thing.',
  height: 160,
  schema: {
    type: 'object',
    properties: {
      title,
      items: {
        type: 'array',
        items: {
          type: 'object',
          properties: { label: { ...text, aliases: ['key'] }, value: text },
          required: ['label', 'value'],
        },
      },
    },
    required: ['items'],
  },
});
