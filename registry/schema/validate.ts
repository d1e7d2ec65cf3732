import type { Validate } from '../definition.js';
import type { Schema } from './schema.js';
import { validatorsByRule } from './validators.generated.js';
import { valueRuleOf } from './value-rule.js';

const validatorsByNode = new WeakMap<Schema, (value: unknown) => boolean>();

/** Judges a value against one node of a built-in schema, with the code that ajv compiled for it at build time. */
export const validateBuiltIn: Validate = (schema, value) => {
  let validator = validatorsByNode.get(schema);
  if (!validator) {
    const rule = valueRuleOf(schema);
    validator = validatorsByRule[rule];
    if (!validator) throw new TypeError(`No validator for ${rule}. Make a custom block with defineBlock.`);
    validatorsByNode.set(schema, validator);
  }
  return validator(value);
};
