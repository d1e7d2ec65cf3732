const fadeWidth = 40;

/** The sides are named by the reading order, so they stay right when `dir` changes, which fires no event. */
function fade(scroller: HTMLElement): void {
  const { scrollLeft, scrollWidth, clientWidth, style, classList } = scroller;
  const before = Math.abs(scrollLeft);
  const after = scrollWidth - clientWidth - before;
  scroller.toggleAttribute('data-more-before', before > 1);
  scroller.toggleAttribute('data-more-after', after > 1);
  // A pinned first column must stay readable.
  const start = classList.contains('pinned') ? 0 : Math.min(fadeWidth, before);
  const stops = `#0000,#000 ${start}px,#000 calc(100% - ${Math.min(fadeWidth, after)}px),#0000`;
  style.maskImage = before + after > 1 ? `linear-gradient(var(--_genui-forward,90deg),${stops})` : '';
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
