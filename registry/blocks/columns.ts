import { block } from '../definition.js';
import { children } from '../fields.js';
import { withChildren } from '../reshape.js';

export const columns = block({
  kind: 'columns',
  aliases: ['row', 'hstack'],
  tag: 'genui-columns',
  description: 'Two or three blocks side by side.',
  height: 160,
  schema: { type: 'object', properties: { children }, required: ['children'] },
  reshape: withChildren,
});
