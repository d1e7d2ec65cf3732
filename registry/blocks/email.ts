import { block } from '../definition.js';
import { text, title } from '../fields.js';

export const email = block({
  kind: 'email',
  tag: 'genui-email',
  description: 'An email or a draft of one.',
  height: 240,
  schema: {
    type: 'object',
    properties: {
      subject: title,
      from: text,
      to: { type: ['string', 'array'], items: text },
      html: { type: 'string', role: 'prose', asText: 'html', description: 'Simple formatting tags only' },
    },
    required: ['subject', 'html'],
  },
});
