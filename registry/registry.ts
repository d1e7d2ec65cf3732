import type { BlockDefinition, Validate } from './definition.js';
import { builtInBlocks, contractVersion } from './manifest.js';
import { looseKind } from './names.js';
import { defaultPolicy, type Policy } from './policy.js';
import { validateBuiltIn } from './validate.js';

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
  /** Set while the validators of custom blocks load. Await it before resolving an answer. */
  readonly loading: Promise<void> | undefined;
  find(kind: string): BlockDefinition | undefined;
  validatorOf(definition: BlockDefinition): Validate;
}

export function createRegistry({ blocks = [], omit = [], policy, version }: RegistryOptions = {}): Registry {
  const byKind = new Map([...builtInBlocks, ...blocks].map((block) => [looseKind(block.kind), block]));
  const byName = new Map<string, BlockDefinition>();
  for (const kind of omit) {
    if (!byKind.delete(looseKind(kind))) throw new TypeError(`There is no block "${kind}" to omit.`);
  }
  for (const { kind, aliases = [] } of [...builtInBlocks, ...blocks]) {
    const current = byKind.get(looseKind(kind));
    for (const alias of aliases) if (current) byName.set(looseKind(alias), current);
  }

  const validators = new Map<BlockDefinition, Validate>();
  const loadValidators = async (): Promise<void> => {
    for (const block of blocks) {
      // A validator that fails to load refuses everything, so that its blocks become text.
      const validate = await block.validator?.().catch((): Validate => () => false);
      if (validate) validators.set(block, validate);
    }
    registry.loading = undefined;
  };

  const registry = {
    version: version ?? contractVersion,
    policy: { ...defaultPolicy, ...policy },
    blocks: [...byKind.values()],
    loading: blocks.length ? loadValidators() : undefined,
    find: (kind: string) => byKind.get(kind) ?? byKind.get(looseKind(kind)) ?? byName.get(looseKind(kind)),
    validatorOf: (definition: BlockDefinition) => validators.get(definition) ?? validateBuiltIn,
  };
  return registry;
}

export const defaultRegistry: Registry = /* @__PURE__ */ createRegistry();
