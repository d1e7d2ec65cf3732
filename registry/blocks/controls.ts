import { block, type Props, type RefineContext } from '../definition.js';
import { title } from '../fields.js';
import { enteredIn, type Field } from '../forms/field-kinds.js';
import { enteredText } from '../forms/field-text.js';
import { fieldList, hasBadField } from '../forms/form-fields.js';
import { asOnlyItem } from '../reshape.js';

/** The figures beside the controls mean nothing without their settings. */
const setting = (field: Field, given: unknown): string =>
  `${field.label}: ${enteredText(field, enteredIn(field, given)).trim() || '—'}`;

export const controls = block({
  kind: 'controls',
  aliases: ['select', 'dropdown', 'slider', 'input', 'checkbox', 'switch', 'radio'],
  tag: 'genui-controls',
  description: 'Inputs with no submit.',
  height: 64,
  schema: { type: 'object', properties: { title, fields: fieldList }, required: ['fields'] },
  reshape: (raw, name) => asOnlyItem({ kind: name, ...raw }, 'fields', ['label', 'name']),
  toMarkdown({ fields }: { fields: Field[] }, { live, ...writer }) {
    const shown = fields.filter(({ name }) => !live?.hiddenFields.includes(name));
    return `${writer.fields('fields')}\n\n${writer.list(shown.map((field) => setting(field, live?.inputs[field.name])))}`;
  },
  refine(props: Props & { fields: Field[] }, { whole, flag }: RefineContext): Props | undefined {
    // The fields share out their row, so each one's width depends on all of them.
    if (!whole) return undefined;
    if (hasBadField(props.fields)) flag('bad-item', 'fields');
    return props;
  },
});
