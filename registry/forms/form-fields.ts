import { setting, text } from '../fields.js';
import { fieldKindNames, kindNameOf, type Field } from './field-kinds.js';

// It ends a short label, so "Why do you want to reset your password?" is an ordinary question.
const password = /^(\S+ ){0,3}\S{0,24}(pass(word|code|phrase)|pwd|密码)( ?\(.{0,24}\))?[ :：*?]*$/i;

/** There is no password kind, and a text field must not stand in for one. */
export const asksForPassword = (field: Field): boolean =>
  password.test(field.kind ?? '') ||
  (/^(text|number|phone)/.test(kindNameOf(field)) &&
    (password.test(field.name) || password.test(field.label)));

/** A password, or two fields of one name. */
export const hasBadField = (fields: readonly Field[]): boolean =>
  fields.some(asksForPassword) || new Set(fields.map(({ name }) => name)).size < fields.length;

export const fieldList = {
  type: 'array',
  role: 'fields',
  items: {
    type: 'object',
    properties: {
      name: { ...text, defaultFrom: ['label'] },
      label: { ...text, defaultFrom: ['placeholder', 'name'] },
      // Not an enum, as a kind that is none of these is a text field. The model is offered them as one.
      kind: { ...setting, type: 'string', aliases: ['type'], examples: fieldKindNames },
      page: { ...text, description: 'Title of the step of a long form that starts here' },
      required: { type: 'boolean' },
      default: { type: ['string', 'boolean'], aliases: ['value'], joinsList: true },
      placeholder: text,
      help: { ...text, aliases: ['description'] },
      options: {
        type: 'array',
        items: {
          type: ['string', 'object'],
          properties: { label: text, value: { ...text, keepsEmpty: true }, description: text },
        },
      },
      multiple: { ...setting, type: 'boolean', deprecated: true },
      min: text,
      max: text,
      step: { type: 'number' },
      integer: { ...setting, type: 'boolean' },
      min_length: { type: 'number' },
      max_length: { type: 'number' },
      pattern: { ...text, ...setting },
      unit: text,
    },
    required: ['name', 'label'],
  },
} as const;
