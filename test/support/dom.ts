import { fixture, html } from '@open-wc/testing';
import '../../elements/define.js';

export const frame = () => new Promise(requestAnimationFrame);
export const frames = async (count = 2) => {
  while (count--) await frame();
};
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function drawnChildren(node) {
  if (node instanceof HTMLSlotElement) return node.assignedNodes({ flatten: true });
  if (node instanceof HTMLDetailsElement && !node.open) return [node.querySelector('summary')];
  return [...(node.shadowRoot ?? node).childNodes];
}

/** The text that a reader can see, through shadow roots, with closed disclosures left out. */
export function visibleText(root) {
  const walk = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!(node instanceof Element) || node.matches('.visually-hidden')) return '';
    const { display } = getComputedStyle(node);
    if (display === 'none') return '';
    const text = drawnChildren(node).map(walk).join('');
    return display === 'inline' || display === 'contents' ? text : ` ${text} `;
  };
  return walk(root).replace(/\s+/g, ' ').trim();
}

/** `querySelectorAll` through shadow roots. */
export function deepAll(root, selector) {
  const children = [...(root.shadowRoot?.children ?? []), ...root.children];
  return children.flatMap((child) => [
    ...(child.matches(selector) ? [child] : []),
    ...deepAll(child, selector),
  ]);
}

export const deep = (root, selector) => deepAll(root, selector)[0];
export const slotsOf = (stream) => [...stream.querySelectorAll('genui-slot')];
export const levelsOf = (stream) => slotsOf(stream).map((slot) => Number(slot.getAttribute('level')));

/** A `<genui-stream>` on the page, with these properties. */
export async function createStream(properties = {}) {
  const stream: any = await fixture(html`<genui-stream></genui-stream>`);
  Object.assign(stream, properties);
  await stream.updateComplete;
  return stream;
}

/** A stream that has drawn and committed these blocks. */
export const draw = (blocks, properties = {}) => createStream({ ...properties, value: { blocks } });

/** Writes `text` in pieces, with a frame after every `perFrame` of them. It does not end the answer. */
export async function play(stream, text, { size = 16, perFrame = 1, onFrame = () => {} } = {}) {
  for (let at = 0, count = 1; at < text.length; at += size, count++) {
    stream.write(text.slice(at, at + size));
    if (count % perFrame) continue;
    await frame();
    onFrame();
  }
}

/** Sums layout shift until the returned function is called. Only Chromium reports any. */
export function watchLayoutShift() {
  let total = 0;
  const add = (entries) => entries.forEach((entry) => (total += entry.value));
  const observer = new PerformanceObserver((list) => add(list.getEntries()));
  if (PerformanceObserver.supportedEntryTypes.includes('layout-shift'))
    observer.observe({ type: 'layout-shift' });
  return async () => {
    await frames(3);
    add(observer.takeRecords());
    observer.disconnect();
    return total;
  };
}

/** The words inside each `selector` that break across lines, and those that reach past its edge. */
export function misfitWords(root, selector) {
  const found = { split: [], cut: [] };
  for (const box of deepAll(root, selector)) {
    const { left, right } = box.getBoundingClientRect();
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const { 0: word, index } of walker.currentNode.textContent.matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        const pieces = [...range.getClientRects()].filter(({ width }) => width);
        if (pieces.some(({ top }) => top > pieces[0].top + 5)) found.split.push(word);
        if (pieces.some((piece) => piece.left < left - 1 || piece.right > right + 1)) found.cut.push(word);
      }
    }
  }
  return found;
}
