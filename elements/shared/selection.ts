import type { BlockElement } from '../base/block-element.js';
import { GenuiEvent, type ChangeDetail } from '../base/events.js';

/** The place of the reader's pick among a block's choices, or -1. */
export const pickedIn = ({ status }: BlockElement): number => status.live?.selection?.picked ?? -1;

/** Picks the choice at `place`, or drops it if it is the pick already. */
export function togglePick(host: BlockElement, place: number): void {
  const { selection } = host.status.live ?? {};
  if (!selection || place < 0) return;
  const values = { [selection.name]: place === selection.picked ? null : selection.valueAt(place) };
  host.dispatchEvent(new GenuiEvent<ChangeDetail>('genui-change', { values }));
}

/** A click anywhere in a row presses its `.pick`, unless it follows a link, is meant for a button or selects text. */
export function pickRow(event: Event): void {
  const target = event.target as Element;
  if (target.closest('a, button, genui-action-bar') || getSelection()?.toString()) return;
  target.closest('tr, li')?.querySelector<HTMLElement>('.pick')?.click();
}
