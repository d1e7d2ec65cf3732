const opening = '<thinking>';
const closing = '</thinking>';

/** How many characters at the end of `text` could be the start of `tag`. */
function pendingLength(text: string, tag: string): number {
  const start = text.lastIndexOf('<');
  return start >= 0 && tag.startsWith(text.slice(start)) ? text.length - start : 0;
}

/** Removes the `<thinking>` sections that some models write in ordinary text, however the text is cut. */
export class ThinkingFilter {
  #inside = false;
  #held = '';
  #lastShown = '';

  write(delta: string): string {
    let text = this.#held + delta;
    let shown = '';
    for (;;) {
      const tag = this.#inside ? closing : opening;
      const at = text.indexOf(tag);
      const end = at < 0 ? text.length - pendingLength(text, tag) : at;
      if (!this.#inside) shown += text.slice(0, end);
      if (at < 0) {
        this.#held = text.slice(end);
        this.#lastShown = shown.at(-1) ?? this.#lastShown;
        return shown;
      }
      // In a code span the tag is being talked about, and the rest of the answer must not vanish.
      if (!this.#inside && (shown.at(-1) ?? this.#lastShown) === '`') shown += tag;
      else this.#inside = !this.#inside;
      text = text.slice(at + tag.length);
    }
  }

  /** What was held back and turned out not to be a tag. */
  flush(): string {
    const held = this.#inside ? '' : this.#held;
    this.#held = '';
    return held;
  }
}
