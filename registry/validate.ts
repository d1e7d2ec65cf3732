import type { Validate } from './definition.js';
import { validatorKey, type Schema } from './schema.js';
import { validators } from './validators.generated.js';

const bySchema = new WeakMap<Schema, (value: unknown) => boolean>();

/** Judges a value against one node of a built-in schema, with the code that ajv generated for it. */
export const validateBuiltIn: Validate = (schema, value) => {
  let validator = bySchema.get(schema);
  if (!validator) bySchema.set(schema, (validator = validators[validatorKey(schema)]!));
  return validator(value);
};
