/** An element to draw. Names and attributes come from our own code, never from a model. */
export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: Child[];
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

/** Makes the children of `element` match `children`. Nodes that match stay, and so does a selection. */
export function patch(element: Element, children: readonly Child[]): void {
  let node = element.firstChild;
  for (const child of children) {
    if (typeof child === 'string') {
      if (!(node instanceof Text)) node = element.insertBefore(new Text(), node);
      patchText(node as Text, child);
    } else if (child.drawn !== node) {
      if ((node as Element | null)?.localName !== child.name)
        node = element.insertBefore(document.createElement(child.name), node);
      const target = (child.drawn = node as Element);
      // Children first: under `dir="auto"`, each new one may make the browser read them all again.
      patch(target, child.children);
      for (const name of target.getAttributeNames())
        if (!(name in child.attributes)) target.removeAttribute(name);
      for (const [name, value] of Object.entries(child.attributes))
        if (target.getAttribute(name) !== value) target.setAttribute(name, value);
    }
    node = node!.nextSibling;
  }
  while (node) {
    const surplus = node;
    node = node.nextSibling;
    surplus.remove();
  }
}
