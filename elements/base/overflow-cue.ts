const fadeWidth = 40;

function fade(scroller: HTMLElement): void {
  const { scrollLeft, scrollWidth, clientWidth, style } = scroller;
  const hidden = scrollWidth - clientWidth;
  const left = getComputedStyle(scroller).direction === 'rtl' ? hidden + scrollLeft : scrollLeft;
  const edge = (beyond: number): string => `${Math.min(fadeWidth, beyond)}px`;
  scroller.toggleAttribute('data-more-left', left > 1);
  scroller.toggleAttribute('data-more-right', hidden - left > 1);
  style.maskImage =
    hidden > 1
      ? `linear-gradient(90deg,#0000,#000 ${edge(left)},#000 calc(100% - ${edge(hidden - left)}),#0000)`
      : '';
}

const observers = new WeakMap<HTMLElement, ResizeObserver>();

/** Fades each side of `scroller` beyond which more lies, and names it in an attribute. Call it again when it gains `contents`. */
export function cueOverflow(scroller: HTMLElement, contents: Iterable<Element> = scroller.children): void {
  if (!observers.has(scroller))
    observers.set(scroller, new ResizeObserver((scroller.onscroll = () => fade(scroller))));
  // Not at once: the caller may be an observer itself, and the browser would report a loop.
  requestAnimationFrame(() => {
    for (const box of [scroller, ...contents]) observers.get(scroller)!.observe(box);
  });
}
