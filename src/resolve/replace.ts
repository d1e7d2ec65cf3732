import { hasFault, walkBlocks, type ResolvedBlock } from './resolved.js';

/** A place held by a `reserve` event has an id and no JSON. */
const isReservation = (block: ResolvedBlock): boolean => block.raw === undefined;

/**
 * Moves each block that repeats an id into the place of the first block with that id. It takes over only
 * once it is whole. One that ends up broken stays where it came, so that the reader loses neither.
 */
export function replaceById(blocks: readonly ResolvedBlock[]): readonly ResolvedBlock[] {
  const firsts = new Map<string, ResolvedBlock>();
  const successors = new Map<ResolvedBlock, ResolvedBlock>();
  const moved = new Set<ResolvedBlock>();

  const visit = (block: ResolvedBlock, ancestors: readonly ResolvedBlock[], insideMoved: boolean): void => {
    const first = block.id === undefined ? undefined : firsts.get(block.id);
    if (!first && block.id !== undefined) firsts.set(block.id, block);
    if (first && !insideMoved && !ancestors.includes(first)) {
      const current = successors.get(first) ?? first;
      if (isReservation(block) || (block.state !== 'done' && !isReservation(current)))
        return void moved.add(block);
      if (
        isReservation(current) ||
        !(block.level === 3 || hasFault(block, 'cut') || hasFault(block, 'syntax-error'))
      ) {
        for (const [old] of walkBlocks(current.children))
          if (firsts.get(old.id!) === old) firsts.delete(old.id!);
        successors.set(first, block);
        moved.add(block);
      }
    }
    if (!block.children.length) return;
    const lineage = [...ancestors, block];
    for (const child of block.children) visit(child, lineage, insideMoved || moved.has(block));
  };
  for (const block of blocks) visit(block, [], false);
  if (!moved.size) return blocks;

  const stays = (block: ResolvedBlock): boolean => !moved.has(block);
  const rebuild = (original: ResolvedBlock): ResolvedBlock => {
    const block = successors.get(original) ?? original;
    const children = block.children.filter(stays).map(rebuild);
    if (block.children.every((child, index) => child === children[index])) return block;
    return {
      ...block,
      children,
      childSlots: block.childSlots.filter((_, index) => stays(block.children[index]!)),
    };
  };
  return blocks.filter(stays).map(rebuild);
}

const withoutId = new WeakMap<ResolvedBlock, ResolvedBlock>();

/** In the list of one tool call, two kinds of block under one id are a slip, and neither replaces the other. */
export function separateIds(blocks: ResolvedBlock[]): ResolvedBlock[] {
  const kinds = new Map<string, string>();
  return blocks.map((block) => {
    const { id, type, repairs } = block;
    if (id === undefined || !type || (kinds.get(id) ?? kinds.set(id, type).get(id)) === type) return block;
    if (!withoutId.has(block)) withoutId.set(block, { ...block, id: undefined, repairs: repairs + 1 });
    return withoutId.get(block)!;
  });
}
