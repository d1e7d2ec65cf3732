import type { BlockDefinition } from '../../registry/definition.js';
import type { ElementClass } from '../base/register.js';

export type BlockElementClass = ElementClass & { readonly definition: BlockDefinition };

/** A block that comes with the page's first script, or the outline of one and the way to load its module. */
export type BlockEntry =
  BlockElementClass | { outline: Omit<BlockDefinition, 'description' | 'tag'>; load(): Promise<object> };
