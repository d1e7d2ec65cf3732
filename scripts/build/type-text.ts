import type { Schema } from '../../registry/schema/schema.js';

function ofType(name: string, schema: Schema): string {
  const { items, properties, required = [], additionalProperties } = schema;
  if (name === 'array') {
    const item = items ? typeText(items) : 'unknown';
    return item.includes(' | ') && !/^\{[^{}]*\}$/.test(item) ? `(${item})[]` : `${item}[]`;
  }
  if (name !== 'object') return name === 'integer' ? 'number' : name;
  if (!properties)
    return `Record<string, ${typeof additionalProperties === 'object' ? typeText(additionalProperties) : 'unknown'}>`;
  const members = Object.entries(properties).map(
    ([key, member]) => `${key}${required.includes(key) ? '' : '?'}: ${typeText(member)}`,
  );
  return `{ ${members.join('; ')} }`;
}

/** The values that a schema allows, written as a TypeScript type for people to read. */
export function typeText(schema: Schema): string {
  if (schema.role === 'blocks') return 'Block[]';
  if (schema.enum) return schema.enum.map((member) => `'${String(member)}'`).join(' | ');
  return [schema.type ?? 'unknown']
    .flat()
    .map((name) => ofType(name, schema))
    .join(' | ');
}
