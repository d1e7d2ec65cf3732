// Keys and strings as JavaScript writes them. Each is read only once its end is in sight, so that a stray
// apostrophe cannot swallow the blocks after it.
import { parseJson } from './json.js';

/** `length` is the number of characters that it takes in the text. */
export type LooseToken = { value: string; length: number } | 'incomplete' | 'invalid';

const maxStringLength = 2048;
const key = /(?:([a-z_]\w{0,63})|'([\w -]{0,64})(?:'|$))(?= {0,8}(:|$))/iy;
// A closing quote has the end of the value after it, unlike an apostrophe. A JSON key shows that there is none.
const stringEnd = /[^\\]'\s{0,64}[,\]}]|":/;

/** A key that is bare or in single quotes. */
export function looseKey(text: string, at: number): LooseToken {
  key.lastIndex = at;
  const [written, bare, quoted, colon] = key.exec(text) ?? [];
  if (!written) return 'invalid';
  return colon ? { value: bare ?? quoted!, length: written.length } : 'incomplete';
}

/** A string in single quotes. */
export function looseString(text: string, at: number): LooseToken {
  const ahead = text.slice(at, at + maxStringLength);
  const end = stringEnd.exec(ahead);
  if (!end) return ahead.length < maxStringLength ? 'incomplete' : 'invalid';
  const asJson = ahead
    .slice(1, end.index + 1)
    .replace(/\\.|["\n]/g, (sign) =>
      sign === "\\'" ? "'" : sign[1] ? sign : JSON.stringify(sign).slice(1, -1),
    );
  const value = end[0] === '":' ? undefined : parseJson(`"${asJson}"`);
  return typeof value === 'string' ? { value, length: end.index + 2 } : 'invalid';
}
