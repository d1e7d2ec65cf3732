/** An element to draw. Names and attributes come from our own code, never from a model. */
export interface Tag {
  name: string;
  attributes: Record<string, string>;
  children: Child[];
  /** Where it was last drawn, and how many children it had. Only the last of those may have changed since. */
  drawn?: [Element, number] | undefined;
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

/** Makes the children of `element` match those of `model`. Nodes that match stay, and so does a selection. */
export function patch(element: Element, model: Tag): void {
  const { children, drawn } = model;
  const from = drawn?.[0] === element ? drawn[1] : 0;
  let node = from ? element.lastChild : element.firstChild;
  for (const child of children.slice(from && from - 1)) {
    const isText = typeof child === 'string';
    if (node?.nodeName.toLowerCase() !== (isText ? '#text' : child.name)) {
      node = element.insertBefore(isText ? new Text() : document.createElement(child.name), node);
    }
    if (isText) patchText(node as Text, child);
    else {
      const target = node as Element;
      // Children first: under `dir="auto"`, each new one may make the browser read them all again.
      patch(target, child);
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
  model.drawn = [element, children.length];
}
