import { fixture } from '@open-wc/testing';
import './dom.js';

/** A `<genui-text>` that has drawn `text`. Links to example.com are allowed. */
export async function textElement(text = '', properties = {}) {
  const element: any = await fixture('<genui-text link-hosts="example.com"></genui-text>');
  Object.assign(element, { text, ...properties });
  await element.updateComplete;
  return element;
}

export const proseOf = (element) => element.shadowRoot.querySelector('.prose');

/** The structure of `node` as short markup. Paragraphs in list items are left unmarked. */
export function shape(node) {
  const parts = [...node.childNodes].map((child) => {
    if (child.nodeType === Node.TEXT_NODE) return child.data;
    const name = child.localName;
    if (child.matches('.code-bar, colgroup')) return '';
    if (child.matches('.math'))
      return child.querySelector('math') ? `<math>${child.textContent}</math>` : child.textContent;
    if (child.matches('a.citation:not([href])')) return child.textContent;
    if (name === 'input') return child.checked ? '☑' : '☐';
    const unmarked = /^(div|span|bdi|label|thead|tbody)$/.test(name) || child.matches('li > p, pre > code');
    const detail = child.getAttribute('href') ?? (child.start > 1 ? child.start : '');
    return unmarked ? shape(child) : `<${name}${detail && ` ${detail}`}>${shape(child)}</${name}>`;
  });
  return parts.join('');
}

/** Grows the element's text to `text` in pieces of `size`, then ends it. Returns what each step showed. */
export async function type(element, text, size = 1, look = () => proseOf(element).textContent) {
  const seen = [];
  element.streaming = true;
  for (let at = size; at < text.length + size; at += size) {
    element.text = text.slice(0, at);
    await element.updateComplete;
    seen.push(look());
  }
  element.streaming = false;
  await element.updateComplete;
  return seen;
}

/** A repeatable source of whole numbers below a bound. */
export function seeded(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}
