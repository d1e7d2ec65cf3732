import { cueOverflow } from '../base/overflow-cue.js';

/** An element to draw. Names and attributes come from our own code, never from a model. */
export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: Child[];
  /** Draws its content. `children` then hold only its text. */
  fill?: (element: Element) => void;
  /** Where it was drawn. A tag is never changed after that, so it need not be drawn there again. */
  drawn?: Node;
}

export type Child = Tag | string;

export const tag = (name: string, children: Child[] = [], attributes: Tag['attributes'] = {}): Tag => ({
  name,
  attributes,
  children,
});

function patchText(node: Text, text: string): void {
  const { data } = node;
  let same = text.startsWith(data) ? data.length : 0;
  while (same < data.length && data[same] === text[same]) same++;
  if (data !== text) node.replaceData(same, data.length, text.slice(same));
}

function patchTag(element: HTMLElement, { attributes, children, fill }: Tag): void {
  // Children first: under `dir="auto"`, each new one may make the browser read them all again.
  if (fill) fill(element);
  else patch(element, children);
  for (const name of element.getAttributeNames())
    if (!(name in attributes) && name !== 'style') element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    // A strict CSP refuses the attribute.
    if (name === 'style') element.style.cssText = value;
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  // Only what scrolls is a tab stop.
  if (attributes.tabindex === '0') cueOverflow(element);
}

/** Makes the children of `element` match `children`. Nodes that match stay, and so does a selection. */
export function patch(element: Element, children: readonly Child[]): void {
  let node = element.firstChild;
  for (const child of children) {
    if (typeof child === 'string') {
      if (!(node instanceof Text)) node = element.insertBefore(new Text(), node);
      patchText(node as Text, child);
    } else if (child.drawn !== node) {
      if ((node as Element | null)?.localName !== child.name) {
        const before = node;
        node = element.insertBefore(document.createElement(child.name), before);
        // Used again further on, it would count as text that moved.
        if (before instanceof Text) before.remove();
      }
      patchTag((child.drawn = node as HTMLElement), child);
    }
    node = node!.nextSibling;
  }
  while (node) {
    const surplus = node;
    node = node.nextSibling;
    surplus.remove();
  }
}
