// The syntax that models use beyond GitHub Flavored Markdown's own, as extensions of marked.

import type { Lexer, MarkedOptions, Token, TokenizerExtensionFunction } from 'marked';
import { citationAt } from './citation.js';
import type { References } from './references.js';
import { formulaAt, formulaLines, type Formula } from './tex.js';

export type ExtensionToken =
  | ({ type: 'formula' } & Formula)
  /** `[1]`, `[1, 2]`, `【1】` or `[^name]`. */
  | { type: 'citation'; raw: string }
  /** Lines that are read as one paragraph, whatever they start with. */
  | { type: 'lines'; raw: string; tokens: Token[] }
  /** A footnote, a numbered source, or a definition that nothing uses. */
  | { type: 'note'; raw: string; label?: string; tokens: Token[] };

const note = /^ {0,3}\[(\^[^\]\s]{1,40}|\d{1,3})\](?::| (?=.*https?:\/\/)) *(\S.*(?:\n {2,}\S.*)*)/;

/** Whether a block of ours starts here. It may interrupt a paragraph. */
export const startsOwnBlock = (source: string): boolean => note.test(source) || !!formulaLines(source);

const displayedFormula: TokenizerExtensionFunction = function (source) {
  const raw = formulaLines(source);
  return raw ? { type: 'lines', raw, tokens: this.lexer.inline(raw.trim()) } : undefined;
};

const noteOrUnusedDefinition: TokenizerExtensionFunction = function (source) {
  if (!/^ {0,3}\[/.test(source)) return undefined;
  const { references, options } = this.lexer as Lexer & { references: References };
  const definition = options.tokenizer!.def(source);
  const [raw, label, text = ''] = note.exec(source) ?? [];
  if (raw && label) {
    references.notes.set(label, text);
    // `[the docs][1]` is a link too.
    if (definition && label[0] !== '^') this.lexer.tokens.links[label] ??= definition;
    references.provisional = true;
    return { type: 'note', raw, label, tokens: this.lexer.inline(text.replace(/\n +/g, ' ')) };
  }
  if (!definition || references.mentions(definition.tag)) return undefined;
  return { type: 'note', raw: definition.raw, tokens: this.lexer.inline(definition.raw) };
};

const formula: TokenizerExtensionFunction = (source, tokens) => {
  if (source[0] !== '$' && source[0] !== '\\') return undefined;
  const found = formulaAt(source, 0, tokens.at(-1)?.raw.at(-1) ?? '');
  return found && { type: 'formula', ...found };
};

const cited: TokenizerExtensionFunction = function (source, tokens) {
  if ((source[0] !== '[' && source[0] !== '【') || this.lexer.state.inLink) return undefined;
  const raw = citationAt(source, tokens.at(-1)?.raw.slice(-40) ?? '');
  return raw ? { type: 'citation', raw } : undefined;
};

export const extensions: NonNullable<MarkedOptions['extensions']> = {
  renderers: {},
  childTokens: {},
  block: [displayedFormula, noteOrUnusedDefinition],
  inline: [formula, cited],
  startInline: [(source) => source.search(/[$【]/)],
};
