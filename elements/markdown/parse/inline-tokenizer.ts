import { Hooks, type Links, type Token, type Tokenizer, type Tokens } from 'marked';
import { BlockTokenizer } from './block-tokenizer.js';
import { pieceLength } from './plain-text.js';
import { maskFormulas } from './tex.js';

/** Each mark that finds no partner costs a search, so after this many in a paragraph the rest are text. */
const maxUnpaired = 50;
/** A few characters can stand for a long address, so the total is bounded. */
const maxReferenced = 4 * pieceLength;

const cjk = /[\u2e80-\ud7af\uff00-\uffef]/;

/** What the rules for emphasis do not see. */
const notEmphasis = new RegExp(
  [
    // Punctuation that would undo `**注意：**正文`
    /[^\w\s*](?=\*+[\u2e80-\ud7af])|[\u3000-\u303f\uff00-\uffef](?=\*)/,
    // Products and powers: `l*w*h`, `(a+b)*(c+d)`, `x**2`
    /(?<=[a-zA-Z\d)²³α-ω])\*(?=[a-zA-Z\dα-ω])|(?<=\))\*(?=\()|(?<=[a-zA-Z\d)])\*\*(?=\d)|(?<=\b[a-z])\*\*(?=[a-z]\b)/,
    // `10**n`, unless the stars close a bold that is open, as in `**10**x`
    /(?<=[\d)])(?=\*\*(?:[a-z(]|-\w))(?<!(?:^|\W)\*\*[^\s*][^*]{0,80})\*\*/,
    // Patterns of paths: `src/**/*.ts`
    /(?<=\/)\*+(?=\/|\.\w)|(?<!\S)\*\*(?=\/\*)/,
    // Python's names: `shop/__init__.py`, `x.__len__()`, `__main__`
    /(?<=\/|\w\.)__\w{1,40}__|__\w{1,40}__(?=\.\w|[(/])|__(?:init|main|name|all|file|doc|dict|class|str|repr|call|eq|hash|len|iter|next|enter|exit|slots|future|pycache|version|proto|tests|[gs]et(?:item|attr))__/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** The start of a Windows path, or of anything else that has had a backslash of its own. */
const inPath = /(\b[A-Z]:|%\w+%|(^|\s)(~|\.\.?)|\\\w\S*( [A-Z(]\S*){0,2})$/;

/** What the lexer is in the middle of. */
export interface Run {
  source: string;
  tokens: Token[];
}

export class ProseHooks extends Hooks {
  constructor(private readonly runs: Run[]) {
    super();
  }

  override emStrongMask = (mask: string): string =>
    /[*_~]/.test(mask)
      ? maskFormulas(this.runs.at(-1)!.source, mask).replace(notEmphasis, (marks) => 'a'.repeat(marks.length))
      : mask;
}

/** GFM's inline syntax, but for the places where it would damage what a model wrote. */
export class ProseTokenizer extends BlockTokenizer {
  unpaired = 0;
  #referenced = 0;

  constructor(private readonly runs: Run[]) {
    super();
  }

  /** HTML is text, but for `<br>`. */
  override tag(source: string): Tokens.Tag | undefined {
    return /^<br ?\/?>/i.test(source) ? super.tag(source) : undefined;
  }

  /** `C:\Users\sam\.config` and `\\server\share` keep every backslash. */
  override escape(source: string): Tokens.Escape | undefined {
    const escape = super.escape(source);
    if (!escape) return undefined;
    const last = this.runs.at(-1)!.tokens.at(-1);
    const literal =
      escape.text === '\\'
        ? /^\\\\[\w.-]+\\\w/.test(source) && !/\S$/.test(last?.raw ?? '')
        : /^\\[._$][\w.-]+\\\w/.test(source) || (last?.type === 'text' && inPath.test(last.raw.slice(-100)));
    return literal ? { ...escape, text: escape.raw } : escape;
  }

  override reflink(source: string, links: Links): ReturnType<Tokenizer['reflink']> {
    const token = this.#referenced < maxReferenced ? super.reflink(source, links) : undefined;
    if (token && token.type !== 'text') this.#referenced += token.href.length + (token.title?.length ?? 0);
    return token;
  }

  /** `~5 to ~10` is not struck out. */
  override del(source: string, mask: string, before?: string): Tokens.Del | undefined {
    return source.startsWith('~~') ? super.del(source, mask, before) : undefined;
  }

  override emStrong(source: string, mask: string, before = ''): Tokens.Em | Tokens.Strong | undefined {
    const [mark] = source;
    if ((mark !== '*' && mark !== '_') || mask[mask.length - source.length] !== mark) return undefined;
    const besideCjk = mark === '*' && cjk.test(before + source.slice(0, 3));
    const token =
      this.unpaired < maxUnpaired ? super.emStrong(source, mask, besideCjk ? '' : before) : undefined;
    if (!token && /^[*_]+[^\s*_]/.test(source)) this.unpaired++;
    return token;
  }

  /** Chinese, Japanese and Korean put no space after an address. A path of their words follows a sign. */
  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    const end = /\*\*|[\u3000-\u303f\uff00-\uffef]|(?<=[a-z\d])[\u2e80-\ud7af]/i;
    return link && super.url(link.raw.split(end)[0]!);
  }
}
