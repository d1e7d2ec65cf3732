const fadeWidth = 40;

function fade(scroller: HTMLElement): void {
  const { scrollLeft, scrollWidth, clientWidth, style, classList } = scroller;
  const hidden = scrollWidth - clientWidth;
  const rightToLeft = getComputedStyle(scroller).direction === 'rtl';
  const beyond = { left: rightToLeft ? hidden + scrollLeft : scrollLeft, right: 0 };
  beyond.right = hidden - beyond.left;
  scroller.toggleAttribute('data-more-left', beyond.left > 1);
  scroller.toggleAttribute('data-more-right', beyond.right > 1);
  // A pinned first column must stay readable.
  if (classList.contains('pinned')) beyond[rightToLeft ? 'right' : 'left'] = 0;
  const edge = (side: keyof typeof beyond): string => `${Math.min(fadeWidth, beyond[side])}px`;
  style.maskImage =
    hidden > 1
      ? `linear-gradient(90deg,#0000,#000 ${edge('left')},#000 calc(100% - ${edge('right')}),#0000)`
      : '';
}

const observers = new WeakMap<HTMLElement, ResizeObserver>();

function observerFor(scroller: HTMLElement): ResizeObserver {
  const observer = new ResizeObserver((scroller.onscroll = () => fade(scroller)));
  observers.set(scroller, observer);
  return observer;
}

/** Fades each side of `scroller` beyond which more lies, and names it in an attribute. Call it again when it gains `contents`. */
export function cueOverflow(scroller: HTMLElement, contents: Iterable<Element> = scroller.children): void {
  const observer = observers.get(scroller) ?? observerFor(scroller);
  // Not at once: the caller may be an observer itself, and the browser would report a loop.
  requestAnimationFrame(() => {
    for (const box of [scroller, ...contents]) observer.observe(box);
  });
}
