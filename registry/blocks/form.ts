import { block, type Props, type RefineContext } from '../definition.js';
import { action, setting, text, title } from '../fields.js';

const kinds = [
  'text',
  'textarea',
  'email',
  'url',
  'number',
  'date',
  'select',
  'radio',
  'checkbox',
  'switch',
] as const;

export interface Field {
  name: string;
  label: string;
  kind: string;
}

// It ends a short label, so "Why do you want to reset your password?" is an ordinary question.
const password = /^(\S+ ){0,3}\S{0,24}(pass(word|code|phrase)|pwd|密码)( ?\(.{0,24}\))?[ :：*?]*$/i;

/** There is no password kind, and a text field must not stand in for one. */
export const asksForPassword = ({ name, label, kind }: Field): boolean =>
  kind === 'password' || (/^(text|number)/.test(kind) && (password.test(name) || password.test(label)));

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
      fields: {
        type: 'array',
        items: {
          type: 'object',
          properties: {
            name: text,
            label: text,
            kind: { ...setting, type: 'string', aliases: ['type'], enum: kinds },
            required: { type: 'boolean' },
            default: { type: ['string', 'boolean'], aliases: ['value'] },
            placeholder: text,
            help: { ...text, aliases: ['description'] },
            options: {
              type: 'array',
              items: { type: ['string', 'object'], properties: { label: text, value: text } },
            },
            min: text,
            max: text,
          },
          required: ['name', 'label', 'kind'],
        },
      },
      action: { ...action, default: noAction },
      submit_label: text,
    },
    required: ['fields', 'action'],
  },
  toMarkdown: ({ fields }: { fields: Field[] }, writer) =>
    `${writer.fields('fields', 'submit_label')}\n\n${fields.map(({ label }) => `- ${label}`).join('\n')}`,
  refine(props: Props & { fields: Field[] }, { whole, faults, flag }: RefineContext): Props | undefined {
    const { fields } = props;
    if (!whole) return props;
    if (fields.some(asksForPassword) || new Set(fields.map(({ name }) => name)).size < fields.length)
      flag('bad-item', 'fields');
    // A form that was cut keeps its fields, and what the reader has typed in them.
    if (props.action !== noAction || faults.some(({ reason }) => reason === 'cut')) return props;
    return void flag('missing-field', 'action');
  },
});
