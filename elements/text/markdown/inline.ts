import { textOf } from '../addresses.js';
import { tag, type Child } from '../patch.js';
import { Emphasis, joinText } from './emphasis.js';
import { unescape } from './entities.js';
import { patterns, toTarget, trimUrl, type Links, type Target } from './links.js';

export interface InlineOptions {
  /** More may follow, so syntax that is half typed is completed or held back. */
  open?: boolean;
  inLink?: boolean;
  /** A table cell has no other way than `<br>` to break a line. */
  inCell?: boolean;
}

/** What a piece of syntax draws, and where it ends. */
type Found = [children: Child[], end: number];

const nextSyntax = /\\[^]|`+|\*+|_+|~+|!?\[|<|\b(?:https?:\/\/|www\.)/gi;
const halfTyped = /(?:[*_~]{1,6}|`{1,3}|\\|&#?\w{0,31}|(?<!\S)!|<(?:[a-z]{1,8}(?::[^\s<>]*)?)?)$/i;

/** The inline Markdown of one paragraph, heading or cell. */
export class Inline {
  readonly children: Child[];
  /** The stretches of the source that are inside some syntax. */
  readonly spans: [start: number, end: number][] = [];
  readonly #source: string;

  constructor(
    source: string,
    private readonly links: Links,
    private readonly options: InlineOptions = {},
  ) {
    this.#source = source = options.open ? source.replace(halfTyped, '') : source;
    const emphasis = new Emphasis();
    let taken = 0;
    for (let from = 0, match; (match = this.#match(nextSyntax, from));) {
      const { 0: marks, index: at } = match;
      from = at + marks.length;
      const isRun = /^[*_~]/.test(marks);
      const found = isRun ? undefined : this.#read(marks, at);
      if (!isRun && !found) continue;
      emphasis.children.push(unescape(source.slice(taken, at)), ...(found?.[0] ?? []));
      const before = [...source.slice(Math.max(0, at - 2), at)].at(-1) ?? '';
      const [after = ''] = source.slice(from, from + 2);
      const start = found ? at : emphasis.add(marks, before, after, at);
      taken = from = found?.[1] ?? from;
      if (start !== undefined) this.spans.push([start, from]);
    }
    emphasis.children.push(unescape(source.slice(taken)));
    if (options.open) this.spans.push([emphasis.closeAll() ?? source.length, source.length]);
    this.children = joinText(emphasis.children);
  }

  #match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#source);
  }

  #read(marks: string, at: number): Found | undefined {
    if (marks[0] === '\\') return undefined;
    if (marks[0] === '`') return this.#code(marks, at + marks.length);
    if (marks === '![') return this.#bracketed(at + 1, true);
    const lineBreak = this.options.inCell && this.#match(/<br ?\/?>/iy, at);
    if (lineBreak) return [[tag('br')], at + lineBreak[0].length];
    if (this.options.inLink) return undefined;
    return marks === '[' ? this.#bracketed(at, false) : this.#url(marks, at);
  }

  #code(fence: string, start: number): Found | undefined {
    const source = this.#source;
    let close = this.#match(/`+/g, start);
    while (close && close[0] !== fence) close = this.#match(/`+/g, close.index + close[0].length);
    if (!close && !this.options.open) return undefined;
    const text = source.slice(start, close?.index).replace(/\n/g, ' ');
    const padded = text[0] === ' ' && text.endsWith(' ') && text.trim();
    return [
      [tag('code', [padded ? text.slice(1, -1) : text])],
      close ? close.index + fence.length : source.length,
    ];
  }

  #url(marks: string, at: number): Found | undefined {
    const { addresses } = this.links;
    if (marks === '<') {
      const [whole, address] = this.#match(patterns.autolink, at) ?? [];
      if (!whole || !address) return undefined;
      return [address.includes(':') ? addresses.link(address, [address]) : [address], at + whole.length];
    }
    const [candidate] = this.#match(patterns.bareUrl, at)!;
    // Half an address would be a link to the wrong place.
    if (this.options.open && at + candidate.length === this.#source.length) return [[], this.#source.length];
    const url = trimUrl(candidate.split('**')[0]!);
    if (url.length <= marks.length) return undefined;
    return [addresses.link(/^www/i.test(url) ? `https://${url}` : url, [url]), at + url.length];
  }

  #bracketed(at: number, isImage: boolean): Found | undefined {
    const { links, options } = this;
    const { length } = this.#source;
    const [whole, text = ''] = this.#match(patterns.label, at) ?? [];
    if (!whole) return options.open && this.#match(patterns.unfinishedLabel, at) ? [[], length] : undefined;
    const label = (): Child[] => new Inline(text, links, { inLink: true }).children;
    const draw = ({ address, title }: Target): Child[] =>
      isImage
        ? links.addresses.image(address, textOf(label()))
        : links.addresses.link(address, label(), title);

    const end = at + whole.length;
    const target = this.#match(patterns.target, end);
    if (target) return [draw(toTarget(target.slice(1))), end + target[0].length];
    if (options.open && this.#match(patterns.unfinishedTarget, end))
      return [!isImage && this.#source[end] === '(' ? label() : [], length];
    const [reference = '', name] = this.#match(patterns.reference, end) ?? [];
    const defined = links.find(name || text);
    return defined && [draw(defined), end + reference.length];
  }
}
