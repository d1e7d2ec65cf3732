import { fieldNamed, type Role, type Schema, type TextForm } from './schema/schema.js';

const formByRole: Partial<Record<Role, TextForm>> = {
  prose: 'bare',
  blocks: 'bare',
  action: 'bare',
  badge: 'bare',
  image: 'none',
  data: 'none',
  verbatim: 'none',
};

// For JSON that no schema describes, such as a block of an unknown kind: keys that say nothing in any JSON.
const structuralKey = /^(type|id|kind|params|layout|render_contract_version)$/;
const genericKey =
  /^((sub)?title|subject|name|labels?|values?|text|body|description|content|summary|fallback_text|items|children|blocks|component|props|rows|data|actions?)$/;

/** The schema of the member that `key` names, if there is one. */
export function memberSchema(schema: Schema | undefined, key: string): Schema | undefined {
  const name = schema && fieldNamed(schema, key);
  return name === undefined ? undefined : schema!.properties![name];
}

/** How the field under `key` reads as text. Nothing stands for its name and then its value. */
export function textFormOf(key: string, field: Schema | undefined): TextForm | undefined {
  const declared =
    field?.asText ??
    (field?.role && formByRole[field.role]) ??
    (field?.type === 'array' ? 'bare' : undefined);
  if (!declared && key === 'html') return 'html';
  return declared ?? (genericKey.test(key) ? 'bare' : structuralKey.test(key) ? 'none' : undefined);
}
