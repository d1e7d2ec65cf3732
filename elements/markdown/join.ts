import { codePiece, mermaidBlock, mermaidFences } from './code.js';
import { tag, type Tag } from './patch.js';

/** A browser lays out a whole table for each new row, so one that has this many goes on as another. */
const maxRows = 200;
/** Later pieces of one block of code have no colours, which take an element for each word. */
const maxColouredPieces = 16;

function joinCode(before: Tag, after: Tag, midLine: boolean): Tag {
  const [bar, { children, attributes }] = before.children as [Tag, Tag];
  const [last, next] = [children.at(-1), (after.children[1] as Tag).children[0]] as [Tag, Tag];
  const language = children.length < maxColouredPieces ? last.attributes['data-language'] : undefined;
  const [code, rest] = [last.children[0], next.children[0]] as [string, string];
  const pieces = (midLine ? [code + rest] : [`${code}\n`, rest]).map((piece) => codePiece(piece, language));
  return tag('div', [bar, tag('pre', [...children.slice(0, -1), ...pieces], attributes)], before.attributes);
}

function joinTable({ children, attributes }: Tag, after: Tag): Tag {
  const last = children.at(-1) as Tag;
  const [widths, head, { children: rows }] = last.children as [Tag, Tag, Tag];
  const more = ((after.children[0] as Tag).children[2] as Tag).children;
  const table = (body: Tag['children']): Tag =>
    tag('table', [widths, head, tag('tbody', body)], last.attributes);
  const tables = rows.length < maxRows ? [table([...rows, ...more])] : [last, table(more)];
  return tag('div', [...children.slice(0, -1), ...tables], attributes);
}

/**
 * Draws the two sides of a cut as one block. Each side keeps a box of its own, so that the browser does not
 * lay out the finished side again. `midLine` tells where the cut fell.
 */
export function join(before: Tag, after: Tag, midLine: boolean): Tag[] {
  const [start, rest] = [mermaidFences.get(before), mermaidFences.get(after)];
  if (start && rest) {
    const source = start.source + (midLine ? '' : '\n') + rest.source;
    return [mermaidBlock({ ...rest, source, code: joinCode(start.code, rest.code, midLine) })];
  }
  const { name, attributes } = before;
  if (name !== after.name || (name === 'div' && attributes.class !== after.attributes.class))
    return [before, after];
  if (attributes.class === 'code') return [joinCode(before, after, midLine)];
  if (attributes.class === 'table') return [joinTable(before, after)];
  // A list that numbers each item 1 counts on.
  if (name === 'ol' && Number(after.attributes.start) <= Number(attributes.start))
    after.attributes.start = `${Number(attributes.start) + before.children.length}`;
  after.attributes.class ??= 'continued';
  return [before, after];
}
