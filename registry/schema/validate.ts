import type { Validate } from '../definition.js';
import { allowsType, type TypeName } from './schema.js';

const typeOf = (value: unknown): TypeName =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : (typeof value as TypeName);

/**
 * Judges a value against one node of a built-in schema; the resolver walks its members. Those schemas keep to these
 * three keywords, so a page needs no schema library until it has a block of its own.
 */
export const validateBuiltIn: Validate = (schema, value) =>
  (!schema.type || allowsType(schema, typeOf(value))) &&
  (schema.enum?.includes(value) ?? true) &&
  (!schema.pattern || typeof value !== 'string' || new RegExp(schema.pattern as string, 'u').test(value));
