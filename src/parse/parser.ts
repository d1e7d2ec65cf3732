import { defaultPolicy } from '../../registry/policy.js';
import {
  setFollowsError,
  isContainer,
  setMember,
  setUnfinished,
  WrittenNumber,
  type Json,
  type JsonObject,
} from './json.js';
import { looseKey, looseString } from './loose.js';
import { Skimmer, type Vocabulary } from './skim.js';

/** Text outside any JSON. */
export class Prose {
  text = '';
}

export type Root = Prose | JsonObject | Json[];

export interface ParserOptions extends Vocabulary {
  maxDepth?: number;
  /** Reading stops after this many blocks. */
  maxBlocks?: number;
  /** Told of each string member of an object as soon as it is whole. The object stands under `parentKey`. */
  onString?: (key: string, value: string, parentKey: string | undefined) => void;
}

interface Frame {
  value: JsonObject | Json[];
  key: string;
  /** It is a list of blocks: a syntax error below it costs one of its items. */
  holdsBlocks: boolean;
  /** There was a syntax error inside it, so what follows may belong further out. */
  hadError?: boolean;
  /** It was still open at the end of a chunk, so others may hold on to its value. */
  seen?: boolean;
}

type State = 'prose' | 'value' | 'key' | 'colon' | 'next' | 'string' | 'word' | 'skim';

// A backslash after the brace means JSON inside a quoted string, which is decoded once it is whole.
const jsonStart = /\{\s{0,200}("|$)|\[\s{0,200}(?:\{([^\\]|$)|$)/g;
const stringStop = /["\\]/g;
const wordStop = /[^\w.+-]/g;
const number = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const words = new Map<string, Json>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
// eslint-disable-next-line no-control-regex
const validRun = /(?:\\["\\/bfnrt]|\\u[\da-fA-F]{4}|[^"\\\0-\x1f]){1,4096}/y;
// The words after a quote, up to the next quote, and the character after that. It may not have come yet.
const quotation = /[^\s,:\]}"][^"{}\n]{0,300}(?=$|" ?$|" ?(.|\n))/y;
// Likewise after a digit, where the quote may be an inch mark.
const afterInchMark = /( ?[^\s,:\]}"][^"{}\n]{0,300}| ?)(?=$|" ?$|" ?(.|\n))/y;
const beforeQuotation = /^[ (*\n\x80-\uffff]?$/;
const unfinishedEscape = /^\\(u[\da-f]{0,3})?$/i;

const startsLoosely = (state: State, char: string): boolean =>
  state === 'key' ? /['\w]/.test(char) : state === 'value' && char === "'";

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

/**
 * Reads JSON as it arrives, in time linear in its length, and grows `roots` in place. It never throws:
 * a syntax error ends the block that it is in. How the text is cut into chunks makes no difference.
 */
export class Parser {
  readonly roots: Root[] = [];
  /** Slips that were read as meant, such as a trailing comma. */
  repairs = 0;
  errors = 0;
  /** Reading stopped at `maxDepth` or `maxBlocks`. */
  stopped = false;

  readonly #stack: Frame[] = [];
  #state: State = 'prose';
  #text = '';
  #at = 0;
  #last = false;
  #token = '';
  #inKey = false;
  #afterComma = false;
  /** The quote that has just ended a string may have opened a quotation inside it. */
  #mayBeQuoting = false;
  #quoting = false;
  #skimmer?: Skimmer;
  #damaged?: JsonObject;
  #blocks = 0;

  // A lost quote shows only some way on, so the latest scalar member stays open to being read again.
  // It starts at #mark, after any part of it that came in earlier chunks.
  #mark = 0;
  #earlier = '';
  #stored = false;

  constructor(private readonly options: ParserOptions = {}) {}

  /** True while an object or array is still open. */
  get midValue(): boolean {
    return this.#stack.length > 0 || this.#state === 'skim';
  }

  write(chunk: string): void {
    if (this.stopped) return;
    this.#text += chunk;
    while (this.#at < this.#text.length && !this.stopped && this.#step());

    if (this.#state === 'prose' || this.#state === 'skim') this.#forget();
    this.#earlier += this.#text.slice(this.#mark, this.#at);
    this.#text = this.#text.slice(this.#at);
    this.#at = this.#mark = 0;

    const top = this.#stack.at(-1);
    const arriving = this.#state === 'string' && !this.#inKey && !Array.isArray(top?.value);
    for (const frame of this.#stack) {
      const partial = arriving && frame === top ? { key: frame.key, text: this.#token } : undefined;
      setUnfinished(frame.value, { open: true, partial });
      frame.seen = true;
    }
  }

  end(): void {
    this.#last = true;
    this.write('');
  }

  /** Returns false when it needs more text. */
  #step(): boolean {
    switch (this.#state) {
      case 'prose':
        return this.#readProse();
      case 'string':
        return this.#readString();
      case 'word':
        return this.#readWord();
      case 'skim':
        return this.#skim();
      default:
        if (this.#mayBeQuoting)
          return /\d/.test(this.#token.slice(-1)) ? this.#readInchMark() : this.#readQuotation();
        if (startsLoosely(this.#state, this.#text[this.#at]!)) return this.#readLoosely();
        this.#readPunctuation(this.#text[this.#at]!);
        return true;
    }
  }

  #readProse(): boolean {
    jsonStart.lastIndex = this.#at;
    const match = jsonStart.exec(this.#text);
    const stop = match?.index ?? this.#text.length;
    if (stop > this.#at) {
      if (!(this.roots.at(-1) instanceof Prose)) this.roots.push(new Prose());
      (this.roots.at(-1) as Prose).text += this.#text.slice(this.#at, stop);
      this.#at = stop;
    }
    if (!match?.[1] && !match?.[2]) return false;
    this.#open(this.#text[stop] === '{' ? {} : []);
    return true;
  }

  #readPunctuation(char: string): void {
    if (char <= ' ') return void this.#at++;
    const state = this.#state;
    const { value, holdsBlocks } = this.#stack.at(-1)!;
    const inArray = Array.isArray(value);

    if (state === 'colon') return char === ':' ? this.#advance('value') : this.#fail();
    if (char === ',' && (state === 'next' || holdsBlocks)) {
      this.#advance(inArray ? 'value' : 'key');
      this.#afterComma = true;
    } else if (char === (inArray ? ']' : '}') && (inArray || state !== 'value')) {
      if (this.#afterComma) this.repairs++;
      this.#at++;
      this.#close();
    } else if (char === '}' && holdsBlocks) {
      // The list's own bracket is missing, or this brace is one too many. No block is hurt either way.
      this.#countError();
      this.#close();
    } else if ((char === '{' || char === '[') && (state === 'value' || holdsBlocks)) {
      if (state === 'next') this.repairs++;
      this.#open(char === '{' ? {} : []);
    } else if (state !== 'next' && (char === '"' || (state === 'value' && /[\w-]/.test(char)))) {
      if (state === 'key' || inArray) this.#forget();
      this.#token = char === '"' ? '' : char;
      this.#inKey = state === 'key';
      this.#advance(char === '"' ? 'string' : 'word');
    } else {
      // A misplaced bracket casts no doubt on the value before it.
      if (this.#stored && '{}[]'.includes(char)) this.#forget();
      this.#fail();
    }
  }

  /** Reads a key or a string that is written as in JavaScript. */
  #readLoosely(): boolean {
    const isKey = this.#state === 'key';
    const token = (isKey ? looseKey : looseString)(this.#text, this.#at);
    if (token === 'incomplete' && !this.#last) return false;
    if (typeof token === 'string') {
      this.#fail();
      return true;
    }
    const frame = this.#stack.at(-1)!;
    if (isKey || Array.isArray(frame.value)) this.#forget();
    this.repairs++;
    this.#at += token.length;
    this.#afterComma = false;
    if (isKey) {
      frame.key = token.value;
      this.#state = 'colon';
    } else this.#store(token.value);
    return true;
  }

  #readString(): boolean {
    const text = this.#text;
    const stop = search(stringStop, text, this.#at);
    this.#token += text.slice(this.#at, stop);
    this.#at = stop;
    if (text[stop] === '\\') return this.#readEscape();
    if (stop === text.length) return false;
    this.#at++;
    if (this.#quoting) {
      this.#token += '"';
      this.#quoting = false;
    } else if (this.#inKey) {
      this.#stack.at(-1)!.key = this.#token;
      this.#state = 'colon';
    } else {
      this.#store(this.#token);
      this.#mayBeQuoting = true;
    }
    return true;
  }

  /** Takes a string up again if its quotes were left unescaped, as in `"Read "The Salt Road" first"`. */
  #readQuotation(): boolean {
    const [words, next] = this.#lookAhead(quotation);
    const opens = words && beforeQuotation.test(this.#token.slice(-1));
    if (opens && !next && !this.#last) return false;
    this.#mayBeQuoting = false;
    this.#quoting = !!opens && !!next && next !== ':';
    if (this.#quoting) this.#reopenString();
    return true;
  }

  /** Likewise for an inch mark, as in `"27" monitor"` or `"Monitor, 27""`. */
  #readInchMark(): boolean {
    const [, words, next] = this.#lookAhead(afterInchMark);
    if (words !== undefined && !next && !this.#last) return false;
    this.#mayBeQuoting = false;
    if (next && (words!.trim() ? next !== ':' : /[,\]}\n]/.test(next))) this.#reopenString();
    return true;
  }

  /** Matches the text after a string, unless that string cannot be taken back. */
  #lookAhead(pattern: RegExp): (string | undefined)[] {
    const inArray = Array.isArray(this.#stack.at(-1)!.value);
    // In a row, a quote after a comma starts the next cell. Any other list may be on show already.
    const inPlace = !inArray || (Array.isArray(this.#stack.at(-2)?.value) && !this.#token.endsWith(', '));
    pattern.lastIndex = this.#at;
    return (inPlace && pattern.exec(this.#text)) || [];
  }

  #reopenString(): void {
    const { value, key } = this.#stack.at(-1)!;
    if (Array.isArray(value)) value.pop();
    else delete value[key];
    this.repairs++;
    this.#token += '"';
    this.#stored = false;
    this.#state = 'string';
  }

  #readEscape(): boolean {
    validRun.lastIndex = this.#at;
    const [run] = validRun.exec(this.#text) ?? [];
    const bad = this.#text.slice(this.#at, this.#at + 2);
    if (!run && unfinishedEscape.test(this.#text.slice(this.#at, this.#at + 6))) return false;
    if (!run) this.repairs++;
    this.#token += run ? (JSON.parse(`"${run}"`) as string) : bad.replace("\\'", "'");
    this.#at += (run ?? bad).length;
    return true;
  }

  #readWord(): boolean {
    const stop = search(wordStop, this.#text, this.#at);
    const word = (this.#token += this.#text.slice(this.#at, stop));
    this.#at = stop;
    if (stop === this.#text.length) return false;
    if (number.test(word)) this.#store(String(+word) === word ? +word : new WrittenNumber(word));
    else if (words.has(word)) this.#store(words.get(word)!);
    else this.#fail();
    return true;
  }

  #advance(state: State): void {
    this.#at++;
    this.#state = state;
    this.#afterComma = false;
  }

  #forget(): void {
    this.#mark = this.#at;
    this.#earlier = '';
    this.#stored = false;
  }

  #store(value: Json): void {
    const frame = this.#stack.at(-1);
    if (!frame || frame.holdsBlocks) this.stopped ||= ++this.#blocks > (this.options.maxBlocks ?? Infinity);
    if (!frame) this.roots.push(value as Root);
    else if (Array.isArray(frame.value)) frame.value.push(value);
    else {
      setMember(frame.value, frame.key, value);
      if (typeof value === 'string') this.options.onString?.(frame.key, value, this.#stack.at(-2)?.key);
    }
    this.#stored = !isContainer(value);
    this.#state = 'next';
  }

  #open(value: JsonObject | Json[]): void {
    const parent = this.#stack.at(-1);
    this.stopped ||= this.#stack.length >= (this.options.maxDepth ?? defaultPolicy.maxJsonDepth);
    if (this.stopped) return;
    const list = Array.isArray(value);
    const holdsBlocks = list && (!parent || parent.holdsBlocks || !!this.options.isBlockList?.(parent.key));
    if (parent?.hadError) setFollowsError(value);
    this.#store(value);
    this.#stack.push({ value, key: '', holdsBlocks });
    this.#advance(list ? 'value' : 'key');
    this.#forget();
  }

  #close(): void {
    const { value, seen } = this.#stack.pop()!;
    const parent = this.#stack.at(-1)?.value;
    if (seen) setUnfinished(value, undefined);
    // An array that grew by pushing keeps room to spare, which would triple the memory that a row takes.
    else if (Array.isArray(value) && Array.isArray(parent)) parent[parent.length - 1] = value.slice();
    this.#resume('next');
  }

  #resume(state: State): void {
    this.#state = this.#stack.length ? state : 'prose';
    this.#afterComma = false;
    this.#forget();
  }

  #countError(): void {
    this.errors++;
    for (const frame of this.#stack) frame.hadError = true;
  }

  /** Abandons the innermost block, and skims from its last doubtful member to its end. */
  #fail(): void {
    this.#countError();
    const top = this.#stack.at(-1)!;
    if (this.#stored) {
      if (Array.isArray(top.value)) top.value.pop();
      else delete top.value[top.key];
    }
    const lost = this.#stack.splice(this.#stack.findLastIndex((frame) => frame.holdsBlocks) + 1);
    for (const { value } of lost) setUnfinished(value, { open: false });
    this.#damaged = (lost[0]?.value ?? {}) as JsonObject;
    if (!lost.length) this.#store(this.#damaged);
    setUnfinished(this.#damaged, { open: true, unparsed: '' });

    const open = lost.map(({ value }) => (Array.isArray(value) ? '[' : '{'));
    this.#skimmer = new Skimmer(open, this.#afterComma && this.#mark === this.#at ? ',' : '', this.options);
    this.#text = this.#earlier + this.#text;
    this.#at = this.#mark;
    this.#forget();
    this.#state = 'skim';
  }

  #skim(): boolean {
    const skimmer = this.#skimmer!;
    this.#at = skimmer.read(this.#text, this.#at, this.#last);
    setUnfinished(this.#damaged!, { open: !skimmer.done, unparsed: skimmer.unparsed });
    if (skimmer.done) this.#resume('value');
    return skimmer.done;
  }
}

/** The value of text that is exactly JSON, with numbers as written; otherwise nothing. */
export function parseExact(text: string): Json | undefined {
  const parser = new Parser();
  parser.write(`{"":${text}}`);
  const [root, ...rest] = parser.roots as JsonObject[];
  const clean = !parser.errors && !parser.repairs && !parser.midValue && !rest.length;
  return clean && Object.keys(root!).length === 1 ? root![''] : undefined;
}
