import { Ajv, type Options } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

/**
 * A module that exports one validator for each schema, under that schema's name. ajv compiles with eval, which a
 * strict CSP and Workers forbid, so it does that here, at build time.
 */
export function standaloneModule(schemas: Record<string, object>, options: Options = {}): string {
  const ajv = new Ajv({
    allowUnionTypes: true,
    // Lengths count UTF-16 units, as `String.length` does. Counting code points needs a helper of ajv's at run time.
    unicode: false,
    logger: false,
    ...options,
    code: { source: true, esm: true },
  });
  for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, name);
  const names = Object.fromEntries(Object.keys(schemas).map((name) => [name, name]));
  const code = standaloneCode.default(ajv, names);
  const helper = /require\("[^"]+"\)/.exec(code);
  if (helper) throw new Error(`A keyword of these schemas needs ajv at run time: ${helper[0]}`);
  return `// @ts-nocheck\n${code}\n`;
}
