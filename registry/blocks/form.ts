import { block, type Props, type RefineContext } from '../definition.js';
import { action, text, title } from '../fields.js';
import type { Field } from '../forms/field-kinds.js';
import { fieldList, hasBadField } from '../forms/form-fields.js';

/** Stands in until the action arrives, so that fields which come before it can be drawn and typed in. */
const noAction = { type: '' };

export const form = block({
  kind: 'form',
  tag: 'genui-form',
  description: "Collects input. Each field's value becomes the action param of its name.",
  height: 280,
  schema: {
    type: 'object',
    properties: {
      title,
      fields: fieldList,
      action: { ...action, default: noAction },
      submit_label: text,
    },
    required: ['fields', 'action'],
  },
  reshape: ({ actions, ...rest }) =>
    !rest.action && Array.isArray(actions) && actions.length === 1
      ? { ...rest, action: actions[0] }
      : undefined,
  toMarkdown({ fields }: { fields: Field[] }, { live, ...writer }) {
    const labels = fields.filter(({ name }) => !live?.hiddenFields.includes(name)).map(({ label }) => label);
    return `${writer.fields('fields', 'submit_label')}\n\n${writer.list(labels)}`;
  },
  refine(props: Props & { fields: Field[] }, { whole, faults, flag }: RefineContext): Props | undefined {
    if (!whole) return props;
    if (hasBadField(props.fields)) flag('bad-item', 'fields');
    // A form that was cut keeps its fields, and what the reader has typed in them.
    if (props.action !== noAction || faults.some(({ reason }) => reason === 'cut')) return props;
    return void flag('missing-field', 'action');
  },
});
