import type { ResolvedBlock } from '../../src/resolve/resolved.js';
import type { GenuiSlot } from './slot.js';

const borderBox = { box: 'border-box' } as const;

interface Hold {
  /** Absent until the slot has been laid out. */
  height?: number | undefined;
  width?: number;
  /** The block whose natural height was taken. */
  measured?: ResolvedBlock;
}

/**
 * Pins the heights of slots until the commit, and keeps the answer from shrinking. Sizes come from a
 * ResizeObserver, after the frame's own layout and before its paint, so nothing forces a layout.
 */
export class Holds {
  /** How often a held slot changed size all the same. */
  shifts = 0;
  /** The greatest height that the answer has had. Until it has one, releasing moves nothing. */
  tallest = 0;
  readonly #holds = new Map<GenuiSlot, Hold>();
  readonly #observer = new ResizeObserver((entries) => this.#measured(entries));

  /** `content` holds the slots, and `frame` holds `content`. */
  constructor(
    private readonly frame: HTMLElement,
    private readonly content: HTMLElement,
  ) {
    this.#observer.observe(content);
  }

  /** Holds `slot` at `height`, or else at the height that it has in this frame. */
  hold(slot: GenuiSlot, height?: number): void {
    const hold = this.#holds.get(slot);
    if (hold && height === undefined) return;
    if (!hold) {
      this.#holds.set(slot, {});
      this.#observer.observe(slot, borderBox);
    }
    if (height !== undefined) this.#pin(slot, height);
    const last = slot.slots.at(-1);
    if (last) this.hold(last);
  }

  release(): void {
    this.#observer.disconnect();
    for (const slot of this.#holds.keys()) this.#pin(slot, undefined);
    this.#holds.clear();
    this.frame.style.minHeight = '';
  }

  #pin(slot: GenuiSlot, height: number | undefined): void {
    this.#holds.get(slot)!.height = height;
    const size = height === undefined ? '' : `${height}px`;
    slot.toggleAttribute('held', !!size);
    slot.style.height = size;
  }

  #measured(entries: ResizeObserverEntry[]): void {
    let shifted = false;
    for (const { target, borderBoxSize } of entries) {
      const { blockSize, inlineSize } = borderBoxSize[0]!;
      const slot = target as GenuiSlot;
      const hold = this.#holds.get(slot);
      if (target === this.content && blockSize > this.tallest) {
        this.frame.style.minHeight = `${(this.tallest = blockSize)}px`;
      }
      // No width: it is in a closed tab.
      if (!hold || !inlineSize) continue;
      if (hold.height === undefined) {
        hold.measured = slot.block;
        if (blockSize) this.#pin(slot, blockSize);
        // A framework component may draw a moment later. Growing inside this callback would be a resize loop.
        else
          requestAnimationFrame(
            () =>
              this.#holds.has(slot) &&
              hold.height === undefined &&
              this.#pin(slot, slot.offsetHeight || slot.block.height),
          );
      } else if (hold.width && hold.width !== inlineSize && hold.measured === slot.block) {
        // Its text wraps differently now, as when the page gains a scroll bar.
        requestAnimationFrame(() => this.#remeasure(slot));
      } else shifted ||= Math.abs(blockSize - hold.height) > 0.5;
      hold.width = inlineSize;
    }
    if (shifted) this.shifts++;
  }

  #remeasure(slot: GenuiSlot): void {
    if (!this.#holds.has(slot)) return;
    this.#pin(slot, undefined);
    this.#observer.unobserve(slot);
    this.#observer.observe(slot, borderBox);
  }
}
