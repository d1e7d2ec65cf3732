import { builtInBlocks } from '../../registry/blocks/index.js';
import { memberSchemas, type Schema } from '../../registry/schema/schema.js';
import { valueRuleOf } from '../../registry/schema/value-rule.js';
import { standaloneModule } from './standalone.js';

const nodesOf = (schema: Schema): Schema[] => [schema, ...memberSchemas(schema).flatMap(nodesOf)];

/** The module of validators for the built-in blocks. Most nodes share a rule, so each rule is compiled once. */
export function blockValidatorsModule(): string {
  const rules = [...new Set(builtInBlocks.flatMap(({ schema }) => nodesOf(schema)).map(valueRuleOf))];
  const schemas = rules.map((rule, at) => [`rule${at}`, JSON.parse(rule) as object]);
  const entries = rules.map((rule, at) => `  ${JSON.stringify(rule)}: rule${at},\n`);
  return (
    standaloneModule(Object.fromEntries(schemas) as Record<string, object>, { messages: false }) +
    `export const validatorsByRule: Record<string, (value: unknown) => boolean> = {\n${entries.join('')}};\n`
  );
}
