import { block } from '../definition.js';
import { markdown, setting, title, tones } from '../fields.js';

export const textBlock = block({
  kind: 'text_block',
  aliases: ['text', 'markdown', 'paragraph', 'heading', 'callout', 'alert'],
  tag: 'genui-text',
  description: 'Prose and headings. A tone makes it a callout.',
  height: 72,
  flows: true,
  schema: {
    type: 'object',
    properties: {
      tone: { ...setting, aliases: ['variant'], type: 'string', enum: tones },
      title,
      text: { ...markdown, aliases: ['content', 'body', 'message'] },
    },
    required: ['text'],
  },
  reshape(raw, name) {
    if (name === 'callout' || name === 'alert') return raw.tone ? undefined : { ...raw, tone: 'info' };
    if (name !== 'heading') return undefined;
    const { level, ...rest } = raw;
    const marks = '#'.repeat(Number(/[1-6]/.exec(`${level}`) ?? 2));
    return typeof raw.text === 'string' ? { ...rest, text: `${marks} ${raw.text}` } : rest;
  },
});
