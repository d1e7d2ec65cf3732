import { ancestry } from '../base/composed-tree.js';
import type { GenuiSlot } from './slot.js';

const scrolls = (element: Element): boolean =>
  element !== document.body &&
  element !== document.documentElement &&
  element.scrollHeight > element.clientHeight &&
  /auto|scroll/.test(getComputedStyle(element).overflowY);

const scrollerOf = (element: Element): Element | undefined => [...ancestry(element)].find(scrolls);

/** Where the reader's eye is likely to be: in the slot that they are using, else the first one in view. */
function anchorIn(slots: readonly GenuiSlot[], top: number, bottom: number): GenuiSlot | undefined {
  const inView = slots.filter((slot) => {
    const box = slot.getBoundingClientRect();
    return box.height && box.bottom > top + 1 && box.top < bottom;
  });
  const slot = inView.find((one) => one.scrollTop || one.matches(':focus-within')) ?? inView[0];
  return slot && (anchorIn(slot.slots, top, bottom) ?? slot);
}

/** Runs `change`, then scrolls away whatever movement of `position` the browser's own scroll anchoring left. */
export function keepInPlace(
  element: Element,
  change: () => void,
  position = (): number => element.getBoundingClientRect().top,
): void {
  const before = position();
  change();
  const moved = position() - before;
  if (Math.abs(moved) >= 1) (scrollerOf(element) ?? window).scrollBy({ top: moved, behavior: 'instant' });
}

/** Keeps the line that is being read of the answer in `host` in place. */
export function keepPosition(host: Element, slots: readonly GenuiSlot[], change: () => void): void {
  const view = scrollerOf(host)?.getBoundingClientRect();
  const top = Math.max(0, view?.top ?? 0);
  const anchor = anchorIn(slots, top, Math.min(innerHeight, view?.bottom ?? Infinity));
  const passed = host.getBoundingClientRect().bottom <= top + 1;
  keepInPlace(host, change, () => {
    if (!anchor) return passed ? host.getBoundingClientRect().bottom : 0;
    return anchor.getBoundingClientRect().top - anchor.scrollTop;
  });
}
