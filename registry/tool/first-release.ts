import { builtInBlocks } from '../blocks/index.js';
import type { BlockDefinition } from '../definition.js';
import type { Schema } from '../schema/schema.js';

/** What the blocks of the first release have gained since. A page of that release would drop these unseen. */
const laterFields: Record<string, string[]> = {
  card: ['logo', 'icon', 'badge'],
  product_card: ['url', 'badge', 'previous_price', 'rating'],
  table: ['row_actions', 'badges'],
  stats: ['rise_is', 'sparkline'],
};

function without(names: string[], schema: Schema): Schema {
  const { items, properties } = schema;
  const kept = Object.entries(properties ?? {}).filter(([name]) => !names.includes(name));
  return {
    ...schema,
    ...(items && { items: without(names, items) }),
    ...(properties && {
      properties: Object.fromEntries(kept.map(([name, field]) => [name, without(names, field)])),
    }),
  };
}

/** `block` as a page of the first release knows it. */
export function asFirstReleased(block: BlockDefinition): BlockDefinition {
  const names = builtInBlocks.includes(block) && laterFields[block.kind];
  return names ? { ...block, schema: without(names, block.schema) } : block;
}
