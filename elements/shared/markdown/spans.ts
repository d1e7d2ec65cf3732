import type { MarkedToken, Token } from 'marked';
import type { GenuiElement } from '../../base/genui-element.js';
import { textOf, type Addresses } from './addresses.js';
import { decodeEntities } from './entities.js';
import { tag, type Child } from './patch.js';
import { tidy } from './prose.js';

/** Turns marked's inline tokens into what is drawn. The result is not whole while `host` is `pending`. */
export class Spans {
  constructor(
    private readonly host: GenuiElement,
    private readonly addresses: Addresses,
  ) {}

  /** Each stretch of text becomes one node, as it is in plain prose. */
  read(tokens: Token[]): Child[] {
    const children: Child[] = [];
    for (const child of (tokens as MarkedToken[]).flatMap((token) => this.#span(token))) {
      if (typeof child === 'string' && typeof children.at(-1) === 'string')
        children[children.length - 1] += child;
      else children.push(child);
    }
    return children.map((child) => (typeof child === 'string' ? tidy(child) : child));
  }

  #span(token: MarkedToken): Child | Child[] {
    const decode = (text: string): string => decodeEntities(this.host, text);
    switch (token.type) {
      case 'strong':
      case 'em':
      case 'del':
        return tag(token.type, this.read(token.tokens));
      case 'codespan':
        return tag('code', [token.text], { dir: 'ltr' });
      case 'link':
        return token.autolink
          ? this.addresses.link(token.href, [token.text])
          : this.addresses.link(decode(token.href), this.read(token.tokens), decode(token.title ?? ''));
      case 'image':
        return this.addresses.image(decode(token.href), textOf(this.read(token.tokens)));
      case 'br':
      case 'html':
        return '\n';
      case 'escape':
        return token.text;
      default:
        return token.type === 'checkbox' ? [] : decode(token.raw);
    }
  }
}
