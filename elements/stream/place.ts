import type { ResolvedBlock } from '../../src/resolve/resolved.js';
import type { TileHost } from '../shared/tiles/tiles.js';
import type { Holds } from './holds.js';
import type { GenuiSlot, SlotOwner } from './slot.js';

/** One frame's pass over the slots. */
export interface Pass {
  owner: SlotOwner;
  /** Absent after the commit. */
  holds: Holds | undefined;
  fixed: boolean;
  /** Set once a slot is met whose height is not known yet. No new slot is placed after it. */
  waiting: boolean;
  /** The last slot in document order. */
  tail?: GenuiSlot;
}

/** Lines slots up with blocks by id, so that a replaced container keeps its children's elements. */
function align(slots: GenuiSlot[], blocks: readonly ResolvedBlock[], index: number): GenuiSlot | undefined {
  const { id } = blocks[index]!;
  const held = slots[index]?.block;
  if (!held || held.id === id || held.state !== 'done') return slots[index];
  const later = id === undefined ? -1 : slots.findIndex((slot, at) => at > index && slot.block.id === id);
  if (later > 0) {
    for (const slot of slots.splice(index, later - index)) slot.discard();
    return slots[index];
  }
  const wantedLater = held.id !== undefined && blocks.some((block) => block.id === held.id);
  return wantedLater ? undefined : slots[index];
}

const isCard = ({ type }: ResolvedBlock): boolean => type.endsWith('card');

/** Whether `block` reads as one piece with the block before it, and so stands closer to it. */
function isAttached(block: ResolvedBlock, before: ResolvedBlock): boolean {
  if (isCard(before)) return isCard(block) || block.type === 'action_bar';
  return before.type === 'text_block' && (!before.props.tone || block.type === 'text_block');
}

/** Makes `slots`, which are children of `parent`, show `blocks`. */
export function place(
  parent: Element,
  slots: GenuiSlot[],
  { children: blocks, childSlots }: Pick<ResolvedBlock, 'children' | 'childSlots'>,
  prefix: string,
  pass: Pass,
): void {
  let before: GenuiSlot | undefined;
  for (const [index, block] of blocks.entries()) {
    let slot = align(slots, blocks, index);
    if (!slot) {
      if (pass.waiting && index === slots.length) return;
      slot = document.createElement('genui-slot');
      slot.owner = pass.owner;
      parent.insertBefore(slot, slots[index] ?? null);
      slots.splice(index, 0, slot);
      if (index) pass.holds?.hold(slots[index - 1]!);
    }
    if (slot.slot !== (childSlots[index] ?? '')) slot.slot = childSlots[index] ?? '';
    slot.toggleAttribute('attached', before?.slot === slot.slot && isAttached(block, before.block));
    if (!block.hidden) before = slot;
    const changed = slot.block !== block;
    slot.show(block, prefix + index);
    // A slot that already has something after it keeps its first height.
    if (pass.fixed && changed && index === slots.length - 1) pass.holds?.hold(slot, block.height);
    pass.waiting ||= slot.unsettled;
    pass.tail = slot;
    const { element, definition } = slot.content ?? {};
    if (element && !block.hidden && (block.children.length || slot.slots.length)) {
      const ready = (element as Partial<TileHost>).admit?.(block.children, block.state === 'done');
      const children = block.children.slice(
        0,
        ready === undefined ? undefined : Math.max(ready, slot.slots.length),
      );
      place(
        definition!.mount ? slot : element,
        slot.slots,
        { ...block, children },
        `${prefix}${index}.`,
        pass,
      );
    }
  }
  for (const slot of slots.splice(blocks.length)) slot.discard();
}

export function* walkSlots(slots: readonly GenuiSlot[]): Generator<GenuiSlot> {
  for (const slot of slots) {
    yield slot;
    yield* walkSlots(slot.slots);
  }
}
