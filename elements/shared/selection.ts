import type { BlockElement } from '../base/block-element.js';
import { GenuiEvent, type ChangeDetail } from '../base/events.js';

/** The places of the reader's picks among a block's choices. */
export const picksIn = ({ status }: BlockElement): readonly number[] => status.live?.selection?.places ?? [];

/** The place of the reader's one pick, or -1. */
export const pickedIn = (host: BlockElement): number => picksIn(host)[0] ?? -1;

/** Makes the choices at `places` the picks. */
export function setPicks(host: BlockElement, places: readonly number[]): void {
  const { selection } = host.status.live ?? {};
  if (!selection) return;
  const picks = places.toSorted((a, b) => a - b).map(selection.valueAt);
  const values = { [selection.name]: selection.multiple ? picks : (picks[0] ?? null) };
  host.dispatchEvent(new GenuiEvent<ChangeDetail>('genui-change', { values }));
}

/** Picks the choice at `place`, or drops it if it is picked already. */
export function togglePick(host: BlockElement, place: number): void {
  if (place < 0) return;
  const picks = picksIn(host);
  const others = host.status.live?.selection?.multiple ? picks.filter((one) => one !== place) : [];
  setPicks(host, picks.includes(place) ? others : [...others, place]);
}

/** A click anywhere in a row presses its `.pick`, unless it follows a link, is meant for a control or selects text. */
export function pickRow(event: Event): void {
  const target = event.target as Element;
  if (target.closest('a, button, input, genui-action-bar, thead') || getSelection()?.toString()) return;
  target.closest('tr, li')?.querySelector<HTMLElement>('.pick')?.click();
}
