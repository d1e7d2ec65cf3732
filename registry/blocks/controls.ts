import { block, type Props, type RefineContext } from '../definition.js';
import { title } from '../fields.js';
import { enteredIn, type Field } from '../forms/field-kinds.js';
import { enteredText } from '../forms/field-text.js';
import { fieldList, hasBadField } from '../forms/form-fields.js';

/** The figures beside the controls mean nothing without their settings. */
const setting = (field: Field, given: unknown): string =>
  `${field.label}: ${enteredText(field, enteredIn(field, given)).trim() || '—'}`;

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
