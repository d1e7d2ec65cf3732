import type { BlockDefinition } from '../../registry/definition.js';
import type { Policy } from '../../registry/policy.js';
import type { Registry } from '../../registry/registry.js';
import { isObject } from '../parse/json.js';

export const manifestFormat = 1;

export type ManifestBlock = Pick<
  BlockDefinition,
  'kind' | 'aliases' | 'description' | 'deprecated' | 'schema'
>;

/** What a registry promises to draw, as plain JSON. How a block looks is no part of it. */
export interface Manifest {
  genui_manifest: number;
  version: string;
  policy: Policy;
  blocks: ManifestBlock[];
}

export function exportManifest({ version, policy, blocks }: Registry): Manifest {
  const described = blocks.map(({ kind, aliases, description, deprecated, schema }) => ({
    kind,
    aliases,
    description,
    deprecated,
    schema,
  }));
  return JSON.parse(
    JSON.stringify({ genui_manifest: manifestFormat, version, policy, blocks: described }),
  ) as Manifest;
}

/** Throws, naming `source`, unless `text` is a manifest that this release can compare. */
export function parseManifest(text: string, source: string): Manifest {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${source} is not JSON. ${(cause as Error).message}`, { cause });
  }
  const {
    genui_manifest: format,
    policy,
    blocks,
  } = isObject(value) ? value : ({} as Record<string, unknown>);
  if (typeof format !== 'number' || !isObject(policy) || !Array.isArray(blocks))
    throw new Error(`${source} is not a manifest. Write one with "genui manifest".`);
  if (format > manifestFormat) throw new Error(`${source} was written by a newer release of genui.`);
  const bad = blocks.findIndex(
    (block) => !isObject(block) || typeof block.kind !== 'string' || !isObject(block.schema),
  );
  if (bad >= 0) throw new Error(`${source}: blocks[${bad}] needs a kind and a schema.`);
  return value as unknown as Manifest;
}
