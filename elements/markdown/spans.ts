import type { MarkedToken, Token } from 'marked';
import { Lazy } from '../../registry/lazy.js';
import { addStyles } from '../base/add-styles.js';
import type { GenuiElement } from '../base/genui-element.js';
import { linkAttributes, textOf, type Addresses } from './addresses.js';
import { decodeEntities } from './parse/entities.js';
import type { ExtensionToken } from './parse/extensions.js';
import { tidy } from './parse/plain-text.js';
import type { References } from './parse/references.js';
import type { Formula } from './parse/tex.js';
import { tag, type Child, type Tag } from './patch.js';

// If it fails to load, TeX is shown as written.
const math = /* @__PURE__ */ new Lazy(() => import('./math.js').catch(() => null));

const isDisplayed = (child: Child | undefined): boolean =>
  typeof child === 'object' && child.attributes.class === 'math display';

const isLink = (child: Child | undefined): boolean => typeof child === 'object' && child.name === 'a';

/** Turns marked's inline tokens into what is drawn. Draw it once `host` is not `pending`. */
export class Spans {
  constructor(
    private readonly host: GenuiElement,
    private readonly addresses: Addresses,
    private readonly references?: References,
  ) {}

  /** Each stretch of text becomes one node, as it is in plain prose. */
  read(tokens: Token[]): Child[] {
    const children: Child[] = [];
    for (const child of (tokens as MarkedToken[]).flatMap((token) => this.#span(token))) {
      const last = children.at(-1);
      if (typeof child === 'string' && typeof last === 'string') children[children.length - 1] += child;
      // `[1](a)[2](b)` must not read as 12.
      else if (isLink(last) && isLink(child) && /^\d+$/.test(textOf([last!, child])))
        children.push(' ', child);
      else children.push(child);
    }
    return children.map((child, at) => {
      if (typeof child !== 'string') return child;
      const text = isDisplayed(children[at - 1]) ? child.trimStart() : child;
      return tidy(isDisplayed(children[at + 1]) ? text.trimEnd() : text);
    });
  }

  #span(token: MarkedToken | ExtensionToken): Child | Child[] {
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
        return this.addresses.image(
          decode(token.href),
          textOf(this.read(token.tokens)),
          token.title ? { title: decode(token.title) } : {},
        );
      case 'formula':
        return this.formula(token);
      case 'citation':
        return this.#citation(token.raw);
      case 'br':
      case 'html':
        return '\n';
      case 'escape':
        return token.text;
      default:
        return token.type === 'checkbox' ? [] : decode(token.raw);
    }
  }

  formula(formula: Formula): Tag {
    const { raw, tex, display } = formula;
    const text = this.host.use(math)?.formulaText(formula) ?? tex;
    const attributes = { class: display ? 'math display' : 'math', dir: 'ltr', 'data-tex': raw };
    const fill = (element: Element): void => {
      if (element.getAttribute('data-tex') === raw) return;
      if (math.value) for (const styles of math.value.styles) addStyles(this.host, styles);
      element.replaceChildren(math.value?.typeset(formula) ?? raw);
    };
    return { ...tag('span', [text], display ? { ...attributes, tabindex: '0' } : attributes), fill };
  }

  /** It has the same elements before its source is known as after, so that nothing moves when it goes live. */
  #citation(raw: string): Child | Child[] {
    const { references } = this;
    if (!references) return raw;
    references.provisional = true;
    const label = raw.slice(1, -1);
    if (raw[0] === '【') return this.#toSource(`${parseInt(label)}`, `[${parseInt(label)}]`);
    if (label[0] !== '^') {
      if (/^\d+$/.test(label)) return this.#toSource(label, raw);
      return raw.split(/(\d+)/).map((part, at) => (at % 2 ? this.#toSource(part, part) : part));
    }
    // `[^aeiou]` is no footnote.
    if (references.complete && !references.notes.has(label) && /\D/.test(label.slice(1))) return raw;
    return tag('sup', [this.#toSource(label, `[${label.slice(1)}]`)]);
  }

  /** A numbered source with an allowed address leads there. Any other leads to its note, or is left for the answer's sources. */
  #toSource(label: string, text: string): Tag {
    const { notes, links } = this.references!;
    const note = notes.get(label);
    if (note === undefined)
      return tag('a', [text], { class: 'citation', 'data-source': label.replace('^', '') });
    const link = links[label] && linkAttributes(this.host, links[label].href);
    const target = link ?? { href: '#', 'data-cites': label, part: 'link' };
    return tag('a', [text], { class: 'citation', title: note.slice(0, 200), ...target });
  }
}
