// Writes ajv's standalone code for the manifest, so that the browser needs neither eval nor ajv.
import { writeFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { builtInBlocks } from '../registry/manifest.js';
import { memberSchemas, ownConstraints, validatorKey, type Schema } from '../registry/schema.js';

const nodesOf = (schema: Schema): Schema[] => [schema, ...memberSchemas(schema).flatMap(nodesOf)];

const nodes = builtInBlocks.flatMap(({ schema }) => nodesOf(schema));
const constraints = [...new Set(nodes.map((node) => JSON.stringify(ownConstraints(node))))];

const ajv = new Ajv({ code: { source: true, esm: true }, messages: false, allowUnionTypes: true });
const names = constraints.map((_, index) => `check${index}`);
constraints.forEach((constraint, index) => ajv.addSchema(JSON.parse(constraint) as Schema, names[index]));

// Only the verdict is used: the resolver knows which field it asked about.
const code = standalone
  .default(ajv, Object.fromEntries(names.map((name) => [name, name])))
  .replace(/validate\d+\.errors = (vErrors|null|\[\{.*?\}\]);/g, '')
  .replace(/\(data, \{instancePath[^)]*\)/g, '(data)');
if (code.includes('require('))
  throw new Error('A built-in schema uses a keyword that needs ajv at run time.');
const keys = constraints.map((constraint) => validatorKey(JSON.parse(constraint) as Schema));
if (new Set(keys).size < keys.length) throw new Error('Two different schema nodes have one validatorKey.');
const table = keys.map((key, index) => `${JSON.stringify(key)}: ${names[index]}`);

writeFileSync(
  new URL('../registry/validators.generated.ts', import.meta.url),
  `// @ts-nocheck\n${code.replaceAll('export const', 'const')}\n` +
    `export const validators: Record<string, (value: unknown) => boolean> = {${table.join(',')}};\n`,
);
