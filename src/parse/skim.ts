/** How far to either side of a bracket the skimmer may read before it judges it. */
const reach = 512;

const bracket = /[[\]{}]/g;
// An object's start, as far as its `type` or the next brace. For other brackets, the next character.
const enough = /^\{(?:[^{}"]|"(?:\\.|[^"\\])*")*?(?:"type"\s*:\s*"([^"]*)"|[{}])|^[^{]\s*\S/;
const endsValue = /^.\s*([,\]}`]|$)/;
const lastKey = /(\w+)\W*$/;

/** What the parser needs to know of blocks, so that reading can start again at one after a syntax error. */
export interface Vocabulary {
  /** Recognises a block's `type`. */
  isKind?: (name: string) => boolean;
  /** Recognises a key whose value is a list of blocks. */
  isBlockList?: (key: string) => boolean;
}

/**
 * Finds the end of a block that has a syntax error. Quotes cannot be trusted there, so it goes by
 * brackets alone, and it stops early at anything that is clearly the start of another block.
 */
export class Skimmer {
  /** The text passed over. */
  unparsed = '';
  done = false;

  constructor(
    /** The brackets that are open inside the block, its own first. */
    private readonly open: string[],
    /** The last of the text before this call's. */
    private recent: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  /** Returns the index at which it stopped: the block's end if `done`, else where it needs more text. */
  read(text: string, start: number, last: boolean): number {
    const before = (end: number): string =>
      (this.recent + text.slice(Math.max(start, end - reach), end)).slice(-reach);
    let at = start;
    while (!this.done) {
      bracket.lastIndex = at;
      at = bracket.test(text) ? bracket.lastIndex - 1 : text.length;
      const ahead = text.slice(at, at + reach);
      const seen = enough.exec(ahead);
      if (!ahead || (!seen && !last && ahead.length < reach)) break;
      const char = text[at]!;
      this.done = /^\{\s*"/.test(ahead)
        ? this.#startsBlock(before(at).replace(/\s+/g, '').slice(-16), seen?.[1])
        : char === ']' && this.#endsList(ahead);
      if (this.done) break;
      at++;
      if (char === '{' || char === '[') this.open.push(char);
      else if (endsValue.test(ahead)) this.#close(char);
      else if (this.open.length > 1 && this.open.at(-1) === (char === '}' ? '{' : '[')) this.open.pop();
    }
    this.unparsed += text.slice(start, at);
    this.recent = before(at);
    return at;
  }

  #startsBlock(before: string, kind: string | undefined): boolean {
    if (before.endsWith(':')) return false;
    // An object cannot follow a comma inside another object: the brace before it is missing.
    if (before.endsWith(',') && this.open.at(-1) === '{') this.open.pop();
    const { isKind, isBlockList } = this.vocabulary;
    return (
      !this.open.length || !!isBlockList?.(lastKey.exec(before)?.[1] ?? '') || !!(kind && isKind?.(kind))
    );
  }

  #endsList(ahead: string): boolean {
    return this.#innermost('[') < 0 && /^.\s*(\}|$)/.test(ahead);
  }

  #close(char: string): void {
    const index = this.#innermost(char === '}' ? '{' : '[');
    if (index >= 0) this.open.length = index;
    this.done = char === '}' && !this.open.length;
  }

  /** Looks only a few brackets back, so that a long run of unmatched ones stays linear. */
  #innermost(opener: string): number {
    const index = this.open.slice(-8).lastIndexOf(opener);
    return index < 0 ? index : index + Math.max(0, this.open.length - 8);
  }
}
