import { block } from '../definition.js';
import { children } from '../fields.js';

export const columns = block({
  kind: 'columns',
  tag: 'genui-columns',
  description: 'Two or three blocks side by side.',
  height: 160,
  schema: { type: 'object', properties: { children }, required: ['children'] },
});
