import { dereference, validate, type Schema as LibrarySchema } from '@cfworker/json-schema';
import type { Validate } from './definition.js';
import type { Schema } from './schema.js';

/** Validates against the nodes of a schema given at run time, without eval. The library annotates `root`. */
export function interpretSchema(root: Schema): Validate {
  const lookup = dereference(root as LibrarySchema);
  return (schema, value) => validate(value, schema as LibrarySchema, '2020-12', lookup).valid;
}
