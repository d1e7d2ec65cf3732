import { block } from '../definition.js';
import { markdown, setting, tones } from '../fields.js';

export const textBlock = block({
  kind: 'text_block',
  aliases: ['text', 'markdown'],
  tag: 'genui-text',
  description: 'Prose and headings. A tone makes it a callout.',
  height: 72,
  flows: true,
  schema: {
    type: 'object',
    properties: {
      tone: { ...setting, type: 'string', enum: tones },
      text: { ...markdown, aliases: ['content'] },
    },
    required: ['text'],
  },
});
