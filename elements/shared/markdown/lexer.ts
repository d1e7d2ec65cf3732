import { Hooks, Lexer, Tokenizer, type Links, type Token, type Tokens, type TokensList } from 'marked';
import { pieceLength } from './prose.js';

/** Anything nested deeper than this is text. */
const maxDepth = 12;
/** Each mark that finds no partner costs a search, so after this many in a paragraph the rest are text. */
const maxUnpaired = 50;
// A few characters can stand for a long address or a row of empty cells, so both are bounded.
const maxReferenced = 4 * pieceLength;
const maxColumns = 40;
/** marked reads the rest of a quote again at each line that lacks its `>`. After this many, a new quote starts. */
const maxLazyLines = 4;
const lazyLineOrEnd = /\n(?=( {0,3}>.*\n(?! {0,3}>) *\S)| *$)/gm;

const cjk = /[\u2e80-\ud7af\uff00-\uffef]/;
// Hidden from the rules for emphasis: punctuation that would undo `**注意：**正文`, and the stars of `2*3*4`.
const masked = /[^\w\s*](?=\*+[\u2e80-\ud7af])|[\u3000-\u303f\uff00-\uffef](?=\*)|(?<=\d)\*+(?=\d)/g;

class ProseHooks extends Hooks {
  override emStrongMask(text: string): string {
    return text.replace(masked, (marks) => 'a'.repeat(marks.length));
  }
}

/** GFM, but for the places where it would damage what a model wrote. */
class ProseTokenizer extends Tokenizer {
  unpaired = 0;
  #referenced = 0;

  /** HTML is text, but for `<br>`. */
  override html(): undefined {}
  override tag(source: string): Tokens.Tag | undefined {
    return /^<br ?\/?>/i.test(source) ? super.tag(source) : undefined;
  }

  /** `[Note]: important` would vanish. */
  override def(source: string): Tokens.Def | undefined {
    return /^ {0,3}\[[^^\]\n][^\]\n]*\]: *\S*[/:#]/.test(source)
      ? super.def(source.split('\n', 1)[0]!)
      : undefined;
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    if (!/^ {0,3}>/.test(source)) return undefined;
    let count = 0;
    for (const { index, 1: lazy } of source.matchAll(lazyLineOrEnd))
      if (!lazy || ++count === maxLazyLines) return super.blockquote(source.slice(0, index + 1));
    return super.blockquote(source);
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

  /** Chinese prose puts no space after an address. */
  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    return link && super.url(link.raw.split(/\*\*|[\u3000-\u303f\uff00-\uffef]/)[0]!);
  }

  /** Cells past the last column would be dropped. Here they stay, inside it. */
  override table(source: string): Tokens.Table | undefined {
    if (source.split('\n', 1)[0]!.split('|').length > maxColumns + 2) return undefined;
    const table = super.table(source);
    const rows = table?.raw.split('\n').slice(2) ?? [];
    for (const [at, row] of rows.entries()) {
      const cells = row
        .trim()
        .replace(/^\||(?<!\\)\|$/g, '')
        .split(/(?<!\\)\|/);
      const surplus = cells.slice(table!.header.length).join('|').trim();
      if (surplus) this.lexer.inline(` | ${surplus}`, table!.rows[at]?.at(-1)!.tokens);
    }
    return table;
  }
}

/** Bounds the depth of nesting, and the length of the text that is searched for a closing mark. */
export class ProseLexer extends Lexer {
  #depth = 0;

  constructor() {
    super({ gfm: true, tokenizer: new ProseTokenizer(), hooks: new ProseHooks() });
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    return this.#nested(source, tokens, () => super.blockTokens(source, tokens, clipped)) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (!this.#depth) (this.options.tokenizer as ProseTokenizer).unpaired = 0;
    return this.#nested(source, tokens, () => {
      for (let at = 0; at < source.length; at += pieceLength)
        super.inlineTokens(source.slice(at, at + pieceLength), tokens);
    });
  }

  #nested(source: string, tokens: Token[], lex: () => void): Token[] {
    if (++this.#depth > maxDepth) tokens.push({ type: 'text', raw: source, text: source });
    else lex();
    this.#depth--;
    return tokens;
  }
}

/** The top-level blocks of `source`, with their inline content unread. */
export function blocksOf(source: string): Token[] {
  return new ProseLexer().blockTokens(source).filter(({ type }) => type !== 'space');
}
