const openings = ['<thinking>', '<reasoning>'];
/** Open models begin their reply with one of these two. Later on, it is being talked about. */
const firstOpenings = [...openings, '<think>', '[THINK]'];
/** Some prompt templates write `<think>` themselves, and leave the model only this. */
const loneClosing = '</think>';

/** How many characters at the end of `text` could be the start of one of `tags`. */
function pendingLength(text: string, tags: string[]): number {
  const start = Math.max(text.lastIndexOf('<'), text.lastIndexOf('['));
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
  #backticks = 0;
  #mayBeReasoning = true;

  /** The text to show. With `wasReasoning`, all that was returned before it has turned out to be reasoning. */
  write(delta: string): { text: string; wasReasoning: boolean } {
    let text = this.#held + delta;
    let shown = '';
    let wasReasoning = false;
    for (;;) {
      const tags = this.#tagsFor(text);
      const [end, tag] = firstTag(text, tags) ?? [text.length - pendingLength(text, tags)];
      if (!this.#closing) shown += this.#show(text.slice(0, end));
      if (!tag) {
        this.#held = text.slice(end);
        return { text: shown, wasReasoning };
      }
      if (this.#closing) this.#closing = undefined;
      else if (this.#isQuoted(tag)) shown += this.#show(tag);
      else if (tag === loneClosing) [shown, wasReasoning] = ['', true];
      else this.#closing = `${tag[0]}/${tag.slice(1)}`;
      this.#mayBeReasoning = false;
      text = text.slice(end + tag.length);
    }
  }

  /** What was held back and turned out not to be a tag. */
  flush(): string {
    const held = this.#closing ? '' : this.#held;
    this.#held = '';
    this.#mayBeReasoning = false;
    return held;
  }

  #tagsFor(text: string): string[] {
    if (this.#closing) return [this.#closing];
    const isFirst = !this.#begun && /^\s*([<[]|$)/.test(text);
    return [...(isFirst ? firstOpenings : openings), ...(this.#mayBeReasoning ? [loneClosing] : [])];
  }

  #show(text: string): string {
    this.#begun ||= /\S/.test(text);
    this.#lastShown = text.at(-1) ?? this.#lastShown;
    if (this.#mayBeReasoning) this.#backticks += text.split('`').length - 1;
    return text;
  }

  /** A tag in code, or a closing one in the middle of a sentence, is being talked about. The answer must not vanish. */
  #isQuoted(tag: string): boolean {
    if (tag === loneClosing) return this.#backticks % 2 === 1 || !/^[\n.!?。]?$/.test(this.#lastShown);
    return this.#lastShown === '`' || (this.#begun && !openings.includes(tag));
  }
}
