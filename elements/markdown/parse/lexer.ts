import { Lexer, type Token, type TokensList } from 'marked';
import { extensions } from './extensions.js';
import { ProseHooks, ProseTokenizer, type Run } from './inline-tokenizer.js';
import { pieceLength } from './plain-text.js';
import { References } from './references.js';

/** Anything nested deeper than this is text. */
const maxDepth = 12;

/** Bounds the depth of nesting, and the length of the text that is searched for a closing mark. */
export class ProseLexer extends Lexer {
  readonly #runs: Run[];

  constructor(readonly references = new References()) {
    const runs: Run[] = [];
    super({ gfm: true, extensions, tokenizer: new ProseTokenizer(runs), hooks: new ProseHooks(runs) });
    this.#runs = runs;
    this.tokens.links = references.links;
  }

  override blockTokens(source: string, tokens: Token[] = [], clipped?: boolean): TokensList {
    this.#nested({ source, tokens }, () => super.blockTokens(source, tokens, clipped));
    return tokens as TokensList;
  }

  override inlineTokens(whole: string, tokens: Token[] = []): Token[] {
    if (!this.#runs.length) (this.options.tokenizer as ProseTokenizer).unpaired = 0;
    for (let at = 0; at < whole.length; at += pieceLength) {
      const source = whole.slice(at, at + pieceLength);
      this.#nested({ source, tokens }, () => super.inlineTokens(source, tokens));
    }
    return tokens;
  }

  #nested(run: Run, lex: () => void): void {
    if (this.#runs.push(run) > maxDepth) run.tokens.push({ type: 'text', raw: run.source, text: run.source });
    else lex();
    this.#runs.pop();
  }
}

/** The top-level blocks of `source`, with their inline content unread. */
export function blocksOf(source: string): Token[] {
  return new ProseLexer().blockTokens(source).filter(({ type }) => type !== 'space');
}
