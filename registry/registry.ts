import type { BlockDefinition } from './definition.js';
import { blocksKey, looseKind, looseName } from './names.js';
import { defaultPolicy, type Policy } from './policy.js';
import { fieldsWithRole, type Role } from './schema/schema.js';

/** The `render_contract_version` of the built-in catalog. */
export const contractVersion = '2027.01';

export interface RegistryOptions {
  /** Your own blocks, from `defineBlock`. One with a built-in kind replaces that block. */
  blocks?: readonly BlockDefinition[];
  /** Built-in kinds to leave out. */
  omit?: readonly string[];
  policy?: Partial<Policy>;
  /** The `render_contract_version` that answers are stamped with and compared to. */
  version?: string;
}

/** The blocks that may be drawn, and the policy under which they are read. */
export interface Registry {
  readonly version: string;
  readonly policy: Readonly<Policy>;
  readonly blocks: readonly BlockDefinition[];
  find(kind: string): BlockDefinition | undefined;
  /** Whether some block has a field of this name and role. */
  hasField(name: string, role: Extract<Role, 'blocks' | 'data'>): boolean;
}

/** `builtInBlocks` are whole definitions on a server, and mostly outlines on a page. */
export function registryOf(
  builtInBlocks: readonly BlockDefinition[],
  { blocks = [], omit = [], policy, version }: RegistryOptions = {},
): Registry {
  const byKind = new Map([...builtInBlocks, ...blocks].map((block) => [looseKind(block.kind), block]));
  const byName = new Map<string, BlockDefinition>();
  for (const kind of omit) {
    if (!byKind.delete(looseKind(kind))) throw new TypeError(`There is no block "${kind}" to omit.`);
  }
  for (const { kind, aliases = [] } of [...builtInBlocks, ...blocks]) {
    const current = byKind.get(looseKind(kind));
    for (const alias of aliases) if (current) byName.set(looseKind(alias), current);
  }

  const namesWith = (role: Role): string[] =>
    [...builtInBlocks, ...blocks]
      .flatMap(({ schema }) => fieldsWithRole(schema, role))
      .flatMap(([name, { aliases = [] }]) => [name, ...aliases].map(looseName));
  const fields = { blocks: new Set([blocksKey, ...namesWith('blocks')]), data: new Set(namesWith('data')) };

  return {
    version: version ?? contractVersion,
    policy: { ...defaultPolicy, ...policy },
    blocks: [...byKind.values()],
    find: (kind) => byKind.get(kind) ?? byKind.get(looseKind(kind)) ?? byName.get(looseKind(kind)),
    hasField: (name, role) => fields[role].has(looseName(name)),
  };
}
