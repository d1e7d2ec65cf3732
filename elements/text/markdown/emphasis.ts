import { tag, type Child } from '../patch.js';

const maxRun = 6;
const maxOpen = 16;
const punctuation = /[\p{P}\p{S}]/u;
const cjk = /[\p{sc=Han}\p{sc=Hangul}\u3000-\u30ff\uff00-\uffef]/u;

interface Opener {
  /** The marks that are not paired yet. */
  marks: string;
  length: number;
  canClose: boolean;
  /** Its place among the children, and in the source. */
  index: number;
  at: number;
}

/** CommonMark's flanking rules, eased for text that has no spaces and tightened for arithmetic. */
function flanks(run: string, before: string, after: string): [canOpen: boolean, canClose: boolean] {
  if (run.length > maxRun || (run[0] === '~' && run.length !== 2)) return [false, false];
  if (run[0] === '*' && /\d/.test(before) && /\d/.test(after)) return [false, false];
  const touches = (inner: string, outer: string): boolean =>
    !!inner.trim() &&
    (!punctuation.test(inner) || !outer.trim() || punctuation.test(outer) || cjk.test(inner + outer));
  const left = touches(after, before);
  const right = touches(before, after);
  if (run[0] !== '_') return [left, right];
  return [left && (!right || punctuation.test(before)), right && (!left || punctuation.test(after))];
}

/** Collects a line's children, and wraps them as `*`, `_` and `~~` pair up. */
export class Emphasis {
  readonly children: Child[] = [];
  readonly #open: Opener[] = [];

  /** Adds a run of marks. Returns where the outermost span that it closes began. */
  add(run: string, before: string, after: string, at: number): number | undefined {
    const [canOpen, canClose] = flanks(run, before, after);
    const { length } = run;
    const pairs = (opener: Opener): boolean =>
      opener.marks[0] === run[0] &&
      // The rule of three, by which `*a**b**c*` nests.
      !((opener.canClose || canOpen) && (opener.length + length) % 3 === 0 && length % 3);
    let start: number | undefined;
    while (canClose && run) {
      const depth = this.#open.findLastIndex(pairs);
      if (depth < 0) break;
      this.#open.length = depth + 1;
      start = this.#open[depth]!.at;
      run = run.slice(this.#wrap(run.length));
    }
    if (run && canOpen) {
      if (this.#open.length === maxOpen) this.#open.shift();
      this.#open.push({ marks: run, length, canClose, index: this.children.length, at });
    }
    if (run) this.children.push(run);
    return start;
  }

  /** Closes what is still open, as the text that is yet to come probably will. Returns where that began. */
  closeAll(): number | undefined {
    const start = this.#open[0]?.at;
    while (this.#open.length) this.#wrap(2);
    return start;
  }

  #wrap(available: number): number {
    const opener = this.#open.at(-1)!;
    const used = Math.min(2, available, opener.marks.length);
    const name = opener.marks[0] === '~' ? 'del' : used === 2 ? 'strong' : 'em';
    const inner = joinText(this.children.splice(opener.index + 1));
    this.children[opener.index] = opener.marks = opener.marks.slice(used);
    this.children.push(tag(name, inner));
    if (!opener.marks) this.#open.pop();
    return used;
  }
}

/** Joins neighbouring strings, so that each stretch of text is one node. */
export function joinText(children: readonly Child[]): Child[] {
  const joined: Child[] = [];
  for (const child of children) {
    if (typeof child === 'string' && typeof joined.at(-1) === 'string') joined[joined.length - 1] += child;
    else if (child) joined.push(child);
  }
  return joined;
}
