import { block } from '../definition.js';
import { action, text } from '../fields.js';

export const form = block({
  kind: 'form',
  tag: 'genui-form',
  description: "Collects input. Each field's value becomes the action param of its name.",
  height: 280,
  schema: {
    type: 'object',
    properties: {
      title: text,
      fields: {
        type: 'array',
        items: {
          type: 'object',
          properties: {
            name: text,
            label: text,
            kind: {
              type: 'string',
              aliases: ['type'],
              enum: [
                'text',
                'textarea',
                'email',
                'url',
                'number',
                'date',
                'select',
                'radio',
                'checkbox',
                'switch',
              ],
            },
          },
          required: ['name', 'label', 'kind'],
        },
      },
      action,
      submit_label: text,
    },
    required: ['fields', 'action'],
  },
});
