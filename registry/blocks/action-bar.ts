import { block } from '../definition.js';
import { actions } from '../fields.js';

export const actionBar = block({
  kind: 'action_bar',
  aliases: ['button', 'buttons', 'button_group'],
  tag: 'genui-action-bar',
  description: 'A row of buttons.',
  height: 40,
  schema: { type: 'object', properties: { actions }, required: ['actions'] },
  reshape: ({ actions, action, label }) =>
    !actions && action && typeof action === 'object'
      ? { actions: [{ ...(!!label && { label }), ...action }] }
      : undefined,
});
