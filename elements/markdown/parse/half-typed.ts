// The end of a text that is still arriving is completed or held back, so that no mark shows and then goes.

import type { MarkedToken, Token } from 'marked';
import { maskFormulas, withoutOpenFormula } from './tex.js';

const marksOnly = /^[\s\d>#*_+=~`|:.)[\]x-]*$/i;
// A fence, a table row, a link definition or a numbered source.
const needsWholeLine = /^[\s\d>*+.)-]*(?:```|~~~|\||\[[^\]]*(?:\]?$|\]:))|^ *\[\d+\] /;

/** Leaves off a last line whose kind is not certain yet. */
export function withoutUncertainLine(text: string): string {
  const lineAt = text.lastIndexOf('\n') + 1;
  const start = text.slice(lineAt, lineAt + 200);
  return marksOnly.test(start) || needsWholeLine.test(start) ? text.slice(0, lineAt) : text;
}

/** A table is sized by its first row, and a fenced formula or diagram is drawn whole. */
export function isUnready(block: Token | undefined): boolean {
  const last = block as MarkedToken | undefined;
  if (last?.type === 'table') return !last.rows.length;
  return (
    last?.type === 'code' && /^(math$|mermaid\b)/.test(last.lang ?? '') && !/\n *(```|~~~)/.test(last.raw)
  );
}

// Marks that may grow, an entity, an address, or a line that is probably the header of a table.
const looseEnd =
  /(?:[*_~`]{1,6}|\\(?:n\\?n?|b(?:e(?:g(?:in?)?)?)?)?|__[a-z]{1,12}_{0,2}|&#?\w{0,31}|【\d{0,3}(?:†[^】]{0,40})?|(?<!\S)!|<[a-z]{0,8}(?: ?\/?)|(?<!\]\()<?\b(?:https?:|www\.)[!-~]{0,500}|(?:^|\n)\|.*)$/i;
// An escape, code, a link that the text ends in, a link's address, or a run of marks.
const syntax =
  /\\.|(`+)(?!`)(?:[^]*?(?<!`)\1(?!`)|([^]*))|(!?)\[([^[\]\n]{0,300})(?:\]?|\](\((?:[^()\n]|\([^()\n]*\)?)*))$|\]\([^\s)]*|(\*+|_+|~~)/g;

/** Closes the code and emphasis that are open at the end of `text`, and hides an unfinished formula or address. */
export function closeOpenSyntax(source: string): string {
  const text = withoutOpenFormula(source);
  const mask = maskFormulas(text);
  let closers = '';
  const shown = text.replace(
    syntax,
    (
      whole,
      fence?: string,
      openCode?: string,
      image?: string,
      label?: string,
      address?: string,
      run?: string,
      at = 0,
    ) => {
      if (mask[at] !== text[at]) return whole;
      if (openCode !== undefined) return whole + fence;
      if (label !== undefined) return address && !image ? label : '';
      const [before = ' ', after = ' '] = [text[at - 1], text[at + whole.length]];
      if (!run || run.length > 3) return whole;
      if (closers.startsWith(run) && before.trim()) closers = closers.slice(run.length);
      else if (/[^\s/.]/.test(after) && !/[a-z\d)/]/i.test(before)) closers = run + closers;
      return whole;
    },
  );
  return shown.trimEnd() + closers;
}

/** The inline source at the very end of a text that is still arriving, as it should be shown. */
export const completed = (text: string): string => closeOpenSyntax(text.replace(looseEnd, ''));
