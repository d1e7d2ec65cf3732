import type { Schema } from '../schema/schema.js';

// Each level of reuse can double an inlined schema. Past this many characters, references are left open.
const maxInlined = 20_000;
const holdsNamedSchemas = /^(properties|patternProperties|dependentSchemas)$/;
const holdsValues = /^(enum|const|default|examples)$/;

const isSchema = (node: unknown): node is Schema =>
  typeof node === 'object' && !!node && !Array.isArray(node);

function follow(root: Schema, reference: string): Schema | undefined {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const target = reference
    .split('/')
    .slice(1)
    .map((step) => decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((node, step) => (Object(node) as Schema)[step], root);
  return isSchema(target) ? target : undefined;
}

/**
 * `root` with no `$ref` or `$defs`, for a model to read. A reference that is recursive or too large keeps
 * just its type, so the result allows more than `root` does: never validate against it.
 */
export function inlineRefs(root: Schema): Schema {
  let budget = maxInlined;

  const inline = (node: unknown, within: readonly Schema[]): unknown => {
    if (Array.isArray(node)) return node.map((item) => inline(item, within));
    if (!isSchema(node)) return node;
    const { $ref, ...own } = node;
    const entries = Object.entries(own)
      .filter(([keyword]) => keyword !== '$defs' && keyword !== 'definitions')
      .map(([keyword, value]) => {
        if (holdsValues.test(keyword)) return [keyword, value];
        if (!holdsNamedSchemas.test(keyword) || !isSchema(value)) return [keyword, inline(value, within)];
        const members = Object.entries(value).map(([name, member]) => [name, inline(member, within)]);
        return [keyword, Object.fromEntries(members)];
      });
    const schema = Object.fromEntries(entries) as Schema;
    const target = typeof $ref === 'string' ? follow(root, $ref) : undefined;
    if (!target) return schema;
    const fits = !within.includes(target) && (budget -= JSON.stringify(target).length) >= 0;
    return { ...(fits ? (inline(target, [...within, target]) as Schema) : { type: target.type }), ...schema };
  };

  return inline(root, [root]) as Schema;
}
