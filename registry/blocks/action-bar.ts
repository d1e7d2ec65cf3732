import { block } from '../definition.js';
import { actions } from '../fields.js';

export const actionBar = block({
  kind: 'action_bar',
  tag: 'genui-action-bar',
  description: 'A row of buttons.',
  height: 40,
  schema: { type: 'object', properties: { actions }, required: ['actions'] },
});
