/** A guardrail is billed by the thousand characters, so blocks wait until there are about this many. */
const batchLength = 600;
/** The depth of the list of blocks, inside the envelope. */
const blockDepth = 2;

/** Collects the input of a `generateUI` call, and gives it up in runs of whole blocks. */
export class HeldInput {
  #text = '';
  #depth = 0;
  #state: 'outside' | 'string' | 'escape' = 'outside';

  write(delta: string): string {
    let end = 0;
    for (let at = 0; at < delta.length; at++) {
      const char = delta[at]!;
      if (this.#state === 'escape') this.#state = 'string';
      else if (char === '"') this.#state = this.#state === 'string' ? 'outside' : 'string';
      else if (this.#state === 'string') this.#state = char === '\\' ? 'escape' : 'string';
      else if ('{['.includes(char)) this.#depth++;
      else if ('}]'.includes(char) && --this.#depth <= blockDepth) end = at + 1;
    }
    const whole = end && this.#text.length + end >= batchLength ? this.flush() + delta.slice(0, end) : '';
    this.#text += whole ? delta.slice(end) : delta;
    return whole;
  }

  flush(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

// A string, which may be cut, or anything else that is not punctuation: a number, or the words of broken JSON.
const token = /"((?:[^"\\]+|\\[^]?)*)("?)|[^"{}[\],:\s][^"{}[\],:]*/g;
const escape = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** `json` with each key and value, as a reader would see it, passed through `change`. It need not be valid. */
export function mapTexts(json: string, change: (text: string) => string): string {
  return json.replace(token, (written, quoted: string | undefined, closingQuote: string) => {
    const text = quoted?.replace(escape, (one) => JSON.parse(`"${one}"`) as string) ?? written.trim();
    const changed = change(text);
    if (changed === text) return written;
    return JSON.stringify(changed).slice(0, quoted !== undefined && !closingQuote ? -1 : undefined);
  });
}
