// What is done to a text before it is read.

/** This many lines, or characters, are drawn until the reader asks for more. Formulas, fences and citations count as lines too. */
const page = { lines: 15_000, length: 400_000 };
const linesPerSign = 3;

/** The length of the first `pages` pages of `text`. */
export function lengthOfPages(text: string, pages: number): number {
  const most = Math.min(text.length, pages * page.length);
  let lines = pages * page.lines;
  if (most * linesPerSign < lines) return most;
  for (const { index, 0: sign } of text.matchAll(/\n|\$(?!\d)|\\[()[\]]|\[\^?\d|^```/gm))
    if (index >= most || (lines -= sign === '\n' ? 1 : linesPerSign) <= 0) return Math.min(index, most);
  return most;
}

// Between words, and not where a sentence or code speaks of it.
const writtenBreak = /[^\s`"'(\\]\\n(\\n[^\s`"']|[-*] |\d+\. |#+ |\|)/;

/** A text that was escaped twice has no line break, only `\n` written out. */
export function unescapeLines(text: string): string {
  if (text.includes('\n') || !writtenBreak.test(text.replace(/(?<!`)`[^`]+(`(?!`)|$)/g, ''))) return text;
  return text.replace(/\\(n(?!abla|eq\b)|["\\])/g, (_, sign: string) => (sign === 'n' ? '\n' : sign));
}
