import { guard } from 'lit/directives/guard.js';
import { addStyles } from '../base/add-styles.js';
import { linkFor, textOf, type TextHost } from './addresses.js';
import { tieCitations } from './citations.js';
import { directionOf } from './direction.js';
import { inlineStyles } from './inline.styles.js';
import { ProseLexer } from './parse/lexer.js';
import { References } from './parse/references.js';
import { patch, tag, type Child } from './patch.js';
import { Spans } from './spans.js';

const maxRemembered = 2000;

/** A block renders often while it streams, so what it has read is kept for as long as its environment is. */
const remembered = new WeakMap<object, Map<string, Child[]>>();

function read(host: TextHost, text: string, links: boolean): Child[] {
  const known = remembered.get(host.environment) ?? new Map<string, Child[]>();
  remembered.set(host.environment, known);
  const key = `${+links}${text}`;
  if (known.has(key)) return known.get(key)!;

  const link = links ? linkFor(host) : (_: string, label: Child[]) => label;
  // A line has no room for a picture, so it gets a link to it.
  const addresses = { link, image: (address: string, alt: string) => link(address, [alt || address]) };
  // It has no notes of its own either, so its citations are of the answer's sources.
  const spans = new Spans(
    host,
    addresses,
    links ? Object.assign(new References(), { complete: true }) : undefined,
  );
  const children = spans.read(new ProseLexer().inlineTokens(text));
  if (known.size > maxRemembered) known.clear();
  if (!host.pending) known.set(key, children);
  return children;
}

export const plainText = (host: TextHost, text: string): string => textOf(read(host, text, false));

export function draw(host: TextHost, text: string, links: boolean): unknown {
  const children = read(host, text, links);
  addStyles(host, inlineStyles);
  if (links && /[[【]/.test(text)) tieCitations(host);
  return guard([text, links, host.environment], () => {
    const holder = document.createElement('span');
    patch(holder, [tag('span', children, { class: 'inline', dir: directionOf(textOf(children)) })]);
    return holder.firstChild;
  });
}
