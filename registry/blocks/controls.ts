import { block, type Props, type RefineContext } from '../definition.js';
import { title } from '../fields.js';
import { enteredIn, fieldList, hasBadField, optionsOf, type Field } from '../form-fields.js';

/** The figures beside the controls mean nothing without their settings. */
function setting(field: Field, given: unknown): string {
  const entered = enteredIn(field, given);
  const shown = optionsOf(field).find(({ value }) => value === entered)?.label ?? entered;
  const text = typeof shown === 'boolean' ? (shown ? '✓' : '✗') : shown && `${shown} ${field.unit ?? ''}`;
  return `${field.label}: ${text.trim() || '—'}`;
}

export const controls = block({
  kind: 'controls',
  tag: 'genui-controls',
  description: 'Inputs with no submit.',
  height: 96,
  schema: { type: 'object', properties: { title, fields: fieldList }, required: ['fields'] },
  toMarkdown({ fields }: { fields: Field[] }, { live, ...writer }) {
    const shown = fields.filter(({ name }) => !live?.hiddenFields.includes(name));
    return `${writer.fields('fields')}\n\n${writer.list(shown.map((field) => setting(field, live?.inputs[field.name])))}`;
  },
  refine(props: Props & { fields: Field[] }, { whole, flag }: RefineContext): Props {
    if (whole && hasBadField(props.fields)) flag('bad-item', 'fields');
    return props;
  },
});
