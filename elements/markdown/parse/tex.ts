// Tells TeX from the prices, ratings and escaped brackets that use the same signs.

export interface Formula {
  /** With its delimiters. */
  raw: string;
  tex: string;
  display: boolean;
}

const delimited =
  /\$\$((?:[^\\$]|\\[^])+)\$\$(?!\$)|\$((?:[^\\$]|\\[^])+)\$(?![\d$])|\\\(((?:[^\\]|\\[^()])+)\\\)|\\\[((?:[^\\]|\\[^[\]])+)\\\]|\\begin\{([a-z]+\*?)\}(?:(?!\\begin\{\5\})[^])+?\\end\{\5\}/y;
const texSign = /\\[a-z]|[\^{=]|\b[a-z]_/i;

// Written with one backslash, these commands reach us as the control characters that JSON reads them as.
const swallowed =
  // eslint-disable-next-line no-control-regex
  /[\f\x08](?=[a-z])|\t(?=(?:imes|heta|ext[a-z]*|au|anh?|op?|ilde|frac|riangle|herefore)(?![a-z]))|\n(?=(?:abla|eq|eg|otin|mid)(?![a-z]))/g;
// In a formula of one line, these cannot be the start of another.
const swallowedInLine = /\n(?=(?:u|e|i|ot)(?![a-z]))/g;
const escapeOf = (control: string): string => JSON.stringify(control).slice(1, -1);

const cjk = /[\u3000-\ud7af\uff00-\uffef]/;
const cjkPunctuation = /[\u3000-\u303f！，：；？]/;

/**
 * Whether `count` words of `tex` stand in a row, outside braces, as they do in a sentence. Chinese and Japanese
 * have no spaces, so any of their words count, except as the terms of an equation: `速度 = 距离 / 时间`.
 */
function hasWords(tex: string, count: number): boolean {
  const bare = tex.replace(/\{[^{}]*\}?/g, '{}');
  const isEquation = /^\D.*[=\\]/.test(bare) && !cjkPunctuation.test(bare);
  if (cjk.test(bare) && !isEquation) return true;
  return new RegExp(`(?:(?:^|[\\s(])\\p{L}{2,}[,.:;)]?){${count}}(?![\\p{L}_^(])`, 'u').test(bare);
}

function isBetweenDollars(tex: string, after: string): boolean {
  if (tex.includes('\n') || !/[\p{L}\p{N}\\]/u.test(tex)) return false;
  if (/^\s|\s$/.test(tex)) return /^ \S.* $/.test(tex) && texSign.test(tex) && !hasWords(tex, 2);
  if (texSign.test(tex)) return !hasWords(tex, 3) && !tex.startsWith('{');
  // `$5 or 10$`, `$HOME/$USER`, `$5 ($)`
  return (
    !hasWords(tex, /^\d/.test(tex) ? 1 : 2) &&
    !/[-+/:,;(]$/.test(tex) &&
    !(/\w\w$/.test(tex) && /\w/.test(after))
  );
}

/** The formula that starts at `at`. `before` is the character before it. */
export function formulaAt(text: string, at: number, before = text[at - 1] ?? ''): Formula | undefined {
  delimited.lastIndex = at;
  const [raw, double, single, round, square, environment] = delimited.exec(text) ?? [];
  if (!raw) return undefined;
  let tex = (double ?? single ?? round ?? square ?? raw).replace(swallowed, escapeOf);
  if (single ?? round) tex = tex.replace(swallowedInLine, escapeOf);
  const isTex = (): boolean => {
    if (raw[0] === '$' && (before === '$' || (single && /[a-z\d]/i.test(before) && !texSign.test(tex))))
      return false;
    if (single) return isBetweenDollars(tex, text[at + raw.length] ?? '');
    if (environment || texSign.test(tex)) return true;
    // `\[1\]` and `\[sic\]` are escaped brackets, and `($$) or ($$)` is two price ratings.
    if (square) return /[-+<>*/]/.test(tex) && !hasWords(tex, 2);
    return /[\p{L}\p{N}]/u.test(tex) && !(round ? hasWords(tex, 2) : /\p{L}{3}|^\)/u.test(tex));
  };
  const display = !single && !round && (!double || !before || before === '\n' || raw.includes('\n'));
  return isTex() ? { raw, tex: tex.trim(), display } : undefined;
}

/** Whether what follows an opening sign, up to the end of a text that is arriving, may yet be a formula. */
function mayBeFormula(rest: string): boolean {
  const [, opener, tex = ''] =
    /^(\$\$|\$|\\[([]|\\begin\{)([^]*)/.exec(rest.replace(swallowed, escapeOf)) ?? [];
  if (!opener || (opener[0] === '$' ? /(?<!\\)\$[^]/ : /(?<!\\)\\[\])]/).test(tex)) return false;
  // The first term of such an equation, before its sign has come.
  if (opener === '$' && /^[\u3040-\ud7af]{1,12} ?$/.test(tex)) return true;
  if (opener === '$')
    return (
      !/\n(?![a-z]{0,4}$)/.test(tex) && !hasWords(tex.replace(/\\\w*/g, '_'), /^[\d ]/.test(tex) ? 1 : 2)
    );
  return texSign.test(tex) || !hasWords(tex, 3);
}

const codeOrSign = /(?<!`)(`+)(?!`)(?:[^]*?(?<!`)\1(?!`))?|\\[^]|\$/g;

/** Each sign outside code that may start a formula, with the formula if it does. */
function* candidates(text: string): Generator<[at: number, formula: Formula | undefined]> {
  if (!/[$\\]/.test(text)) return;
  let end = 0;
  for (const { index, 1: code } of text.matchAll(codeOrSign)) {
    if (code || index < end) continue;
    const formula = formulaAt(text, index);
    end = index + (formula?.raw.length ?? 0);
    yield [index, formula];
  }
}

/** `mask`, which is as long as `text`, with letters where `text` has a formula. */
export function maskFormulas(text: string, mask = text): string {
  let masked = '';
  for (const [at, formula] of candidates(text))
    if (formula) masked += `${mask.slice(masked.length, at)}[${'a'.repeat(formula.raw.length - 2)}]`;
  return masked + mask.slice(masked.length);
}

/** A text that is arriving, without the formula that it may end in. */
export function withoutOpenFormula(text: string): string {
  const signs = [...candidates(text)];
  const unpaired = signs.slice(signs.findLastIndex(([, formula]) => formula) + 1);
  const openers = unpaired.filter(([at]) => /^(\$|\\[([]|\\begin)/.test(text.slice(at, at + 6)));
  return text.slice(0, openers.slice(-8).find(([at]) => mayBeFormula(text.slice(at)))?.[0]);
}

const blockOpener = /^ {0,3}(\$\$(?!\$)|\\\[|\\begin\{[a-z]+\*?\})(.*)/;

/** The lines of the displayed formula that `source` starts with. One that is not closed ends at a blank line. */
export function formulaLines(source: string): string | undefined {
  const [line, opener = '', rest = ''] = blockOpener.exec(source) ?? [];
  const closer = opener === '$$' ? opener : opener === '\\[' ? '\\]' : opener.replace('begin', 'end');
  if (!line || (rest.trim() && !texSign.test(opener + rest) && !rest.includes(closer))) return undefined;
  const blank = source.search(/\n *(\n|$)|$/);
  const closed = source.slice(0, blank).indexOf(closer, line.length - rest.length);
  const lineEnd = closed < 0 ? -1 : source.indexOf('\n', closed);
  return source.slice(0, lineEnd < 0 ? blank : lineEnd);
}
