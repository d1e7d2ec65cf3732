import type { Addresses } from '../addresses.js';
import { unescape } from './entities.js';

export interface Target {
  address: string;
  title?: string | undefined;
}

const label = String.raw`\[((?:[^[\]\\]|\\[^]|\[(?:[^[\]\\]|\\[^])*\])*)\]`;
const address = String.raw`(?:<([^<>\n]*)>|((?:[^\s()\\]|\\\S|\([^\s()]*\))*))`;
const title = String.raw`(?:\s+("(?:[^"\\]|\\[^])*"|'[^']*'|\([^()]*\)))?`;

/** Each is tried at one position, through `lastIndex`. */
export const patterns = {
  label: /* @__PURE__ */ new RegExp(label, 'y'),
  target: /* @__PURE__ */ new RegExp(String.raw`\(\s?${address}${title}\s?\)`, 'y'),
  reference: /\[([^[\]]*)\]/y,
  unfinishedLabel: /\[(?:[^[\]\n]|\[[^[\]\n]*(?:\]|$)){0,300}$/y,
  unfinishedTarget: /(?:\((?:[^()\n]|\([^()\n]*(?:\)|$))*|\[[^\]\n]*)?$/y,
  autolink: /<([a-z][a-z\d+.-]{1,31}:[^\s<>]*|[\w.+-]{1,64}@[\w.-]+)>/iy,
  // Chinese prose puts no space after an address.
  bareUrl: /[^\s<>`"\u3000-\u303f\uff00-\uffef]+/y,
};

const definition = /* @__PURE__ */ new RegExp(String.raw`^\[([^[\]^]+)\]:\s?${address}${title}$`);

export function toTarget([angled, plain, quoted]: (string | undefined)[]): Target {
  return { address: unescape(angled ?? plain ?? ''), title: quoted && unescape(quoted.slice(1, -1)) };
}

/** Leaves off the punctuation that belongs to the sentence around a bare address. */
export function trimUrl(url: string): string {
  let surplus = url.split(')').length - url.split('(').length;
  let end = url.length;
  while (/[?!.,:;*_~'\]]/.test(url[end - 1]!) || (url[end - 1] === ')' && surplus-- > 0)) end--;
  return url.slice(0, end);
}

const keyOf = (name: string): string => name.trim().replace(/\s+/g, ' ').toLowerCase();

/** The `[name]: address` definitions of one text, and the policy that its addresses pass through. */
export class Links {
  /** A definition came after its first use, so the text must be read once more. */
  late = false;
  readonly #defined = new Map<string, Target>();
  readonly #wanted = new Set<string>();

  constructor(readonly addresses: Addresses) {}

  /** Takes `line` if it is a definition. `[Note]: important` is not one, as it would vanish. */
  define(line: string): boolean {
    const [, name, ...parts] = definition.exec(line) ?? [];
    const target = toTarget(parts);
    if (!name || !/[/:#]/.test(target.address)) return false;
    this.late ||= this.#wanted.has(keyOf(name));
    if (!this.#defined.has(keyOf(name))) this.#defined.set(keyOf(name), target);
    return true;
  }

  find(name: string): Target | undefined {
    const target = this.#defined.get(keyOf(name));
    if (!target) this.#wanted.add(keyOf(name));
    return target;
  }
}
