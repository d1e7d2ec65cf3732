const openings = ['<thinking>', '<reasoning>'];
/** Open models begin their reply with this one. Later on, it is being talked about. */
const firstOpenings = [...openings, '<think>'];

/** How many characters at the end of `text` could be the start of one of `tags`. */
function pendingLength(text: string, tags: string[]): number {
  const start = text.lastIndexOf('<');
  return start >= 0 && tags.some((tag) => tag.startsWith(text.slice(start))) ? text.length - start : 0;
}

function firstTag(text: string, tags: string[]): [at: number, tag: string] | undefined {
  const found = tags.map((tag): [number, string] => [text.indexOf(tag), tag]);
  return found.filter(([at]) => at >= 0).sort(([a], [b]) => a - b)[0];
}

/** Removes the reasoning that some models write between tags in ordinary text, however the text is cut. */
export class ThinkingFilter {
  /** The tag that ends the section that is being removed. */
  #closing: string | undefined;
  #held = '';
  #lastShown = '';
  #begun = false;

  write(delta: string): string {
    let text = this.#held + delta;
    let shown = '';
    for (;;) {
      const isFirst = !this.#begun && /^\s*(<|$)/.test(text);
      const tags = this.#closing ? [this.#closing] : isFirst ? firstOpenings : openings;
      const [end, tag] = firstTag(text, tags) ?? [text.length - pendingLength(text, tags)];
      if (!this.#closing) shown += text.slice(0, end);
      this.#begun ||= /\S/.test(shown);
      this.#lastShown = shown.at(-1) ?? this.#lastShown;
      if (!tag) {
        this.#held = text.slice(end);
        return shown;
      }
      // In a code span the tag is being talked about, and the rest of the answer must not vanish.
      if (!this.#closing && this.#lastShown === '`') shown += tag;
      else this.#closing = this.#closing ? undefined : tag.replace('<', '</');
      text = text.slice(end + tag.length);
    }
  }

  /** What was held back and turned out not to be a tag. */
  flush(): string {
    const held = this.#closing ? '' : this.#held;
    this.#held = '';
    return held;
  }
}
