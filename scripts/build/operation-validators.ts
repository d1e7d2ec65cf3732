import { operations } from '../../src/wire/operations.js';
import { standaloneModule } from './standalone.js';

/** A module that exports the validator of each operation's body, under the operation's name. */
export function operationValidatorsModule(): string {
  const schemas = Object.entries(operations).map(([name, { body }]) => [name, body.json]);
  return standaloneModule(Object.fromEntries(schemas) as Record<string, object>, { removeAdditional: true });
}
