import type { ResolvedBlock } from './resolved.js';

const countBlocks = (blocks: readonly ResolvedBlock[]): number =>
  blocks.reduce((count, { children }) => count + 1 + countBlocks(children), 0);

/** The first `limit` blocks in document order, nested ones included, and how many come after them. */
export function fold(
  blocks: readonly ResolvedBlock[],
  limit: number,
): { shown: readonly ResolvedBlock[]; folded: number } {
  const folded = countBlocks(blocks) - limit;
  if (folded <= 0) return { shown: blocks, folded: 0 };
  const shown: ResolvedBlock[] = [];
  for (let room = limit; room > 0;) {
    const block = blocks[shown.length]!;
    const inside = fold(block.children, room - 1);
    shown.push(inside.folded ? { ...block, children: inside.shown } : block);
    room -= 1 + countBlocks(inside.shown);
  }
  return { shown, folded };
}
