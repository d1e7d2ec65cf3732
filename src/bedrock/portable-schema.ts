import type { Schema } from '../../registry/schema.js';
import { isObject } from '../parse/json.js';

// Each level of reuse can double an inlined schema. Past this many characters, references are left open.
const maxInlined = 20_000;
const holdsNamedSchemas = /^(properties|patternProperties|dependentSchemas)$/;
const holdsValues = /^(enum|const|default|examples)$/;

function follow(root: Schema, reference: string): Schema | undefined {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split('/').slice(1);
  const target = steps
    .map((step) => decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((node, step) => (Object(node) as Schema)[step], root);
  return isObject(target) ? (target as Schema) : undefined;
}

/**
 * `root` with no references, and only the three root keywords that Nova documents. A reference that is
 * recursive or too large keeps just its type. Input is still checked against the full schema.
 */
export function portableSchema(root: Schema): Schema {
  let budget = maxInlined;

  const inline = (node: unknown, within: readonly Schema[]): unknown => {
    if (Array.isArray(node)) return node.map((item) => inline(item, within));
    if (!isObject(node)) return node;
    const { $ref, ...own } = node;
    const entries = Object.entries(own)
      .filter(([keyword]) => keyword !== '$defs' && keyword !== 'definitions')
      .map(([keyword, value]) => {
        if (holdsValues.test(keyword)) return [keyword, value];
        if (!holdsNamedSchemas.test(keyword) || !isObject(value)) return [keyword, inline(value, within)];
        const members = Object.entries(value).map(([name, member]) => [name, inline(member, within)]);
        return [keyword, Object.fromEntries(members)];
      });
    const schema = Object.fromEntries(entries) as Schema;
    const target = typeof $ref === 'string' ? follow(root, $ref) : undefined;
    if (!target) return schema;
    const fits = !within.includes(target) && (budget -= JSON.stringify(target).length) >= 0;
    return { ...(fits ? (inline(target, [...within, target]) as Schema) : { type: target.type }), ...schema };
  };

  const { properties = {}, required } = inline(root, [root]) as Schema;
  return { type: 'object', properties, ...(required && { required }) };
}
