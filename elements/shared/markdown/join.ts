import { tag, type Tag } from './patch.js';

/** A browser lays out a whole table for each new row, so one that has this many goes on as another. */
const maxRows = 200;

/**
 * Draws the two sides of a cut as one block. Each side keeps a box of its own, so that the browser does not
 * lay out the finished side again. `midLine` tells where the cut fell.
 */
export function join(before: Tag, after: Tag, midLine: boolean): Tag[] {
  const { name, attributes } = before;
  if (name !== after.name) return [before, after];
  const earlier = before.children.slice(0, -1);
  const [last, next] = [before.children.at(-1), after.children[0]] as [Tag, Tag];
  if (name === 'pre') {
    const [code] = last.children;
    const pieces = midLine
      ? [tag('code', [`${code}${next.children[0]}`])]
      : [tag('code', [`${code}\n`]), next];
    return [tag(name, [...earlier, ...pieces], attributes)];
  }
  if (name === 'div') {
    const [head, { children: rows }] = last.children as [Tag, Tag];
    const body = tag('tbody', [...rows, ...(next.children[1] as Tag).children]);
    const tables = rows.length < maxRows ? [tag('table', [head, body])] : [last, next];
    return [tag(name, [...earlier, ...tables], attributes)];
  }
  if (name === 'ol') after.attributes.start = `${Number(attributes.start) + before.children.length}`;
  after.attributes.class = 'continued';
  return [before, after];
}
