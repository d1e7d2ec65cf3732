/** How far from the end still counts as the end, in pixels. Zoom makes scroll positions fractional. */
const slack = 4;

/** An answer, and the turn whose message stands above it. */
export type AnswerStart = { turn: Element; answer: Element };

/** Keeps a log at its end while an answer arrives, until the answer's start reaches the top or the reader scrolls. */
export class Follower {
  /** There is more below what the reader sees. */
  behind = false;
  #atEnd = true;
  #top = 0;
  #arriving: object | undefined;
  #start: AnswerStart | undefined;

  constructor(
    private readonly log: HTMLElement,
    private readonly content: HTMLElement,
    private readonly changed: () => void,
  ) {
    log.addEventListener('scroll', () => this.#locate());
    const observer = new ResizeObserver((entries) =>
      this.#resized(entries.some(({ target }) => target === log)),
    );
    observer.observe(log);
    observer.observe(content);
  }

  /** Goes to the end, and stays there until `arrival` has been laid out. It resolves to false to stop at once. */
  async follow(arrival: Promise<boolean>, start?: AnswerStart): Promise<void> {
    this.#start = start;
    this.#arriving = arrival;
    this.content.style.minHeight = '';
    this.#toEnd();
    if (await arrival) for (let frames = 2; frames--;) await new Promise(requestAnimationFrame);
    // Later growth is the reader's own doing, such as opening a disclosure, and must not move the log.
    if (this.#arriving === arrival) this.#arriving = this.#start = undefined;
  }

  /** Keeps `anchor` where it is on the screen until `work`, which adds content above it, is done. */
  async holdWhile(anchor: Element, work: () => Promise<unknown>): Promise<void> {
    const offset = (): number =>
      anchor.getBoundingClientRect().top - this.content.getBoundingClientRect().top;
    let last = offset();
    const correct = (): void => {
      this.log.scrollTop += offset() - last;
      last = offset();
    };
    const observer = new ResizeObserver(correct);
    // The browser's own anchoring would correct the same movement again, and Safari has none.
    this.log.style.overflowAnchor = 'none';
    observer.observe(this.content);
    await work();
    for (let frames = 2; frames--;) await new Promise(requestAnimationFrame);
    observer.disconnect();
    this.log.style.overflowAnchor = '';
  }

  /** For the reader, who has asked for the end. */
  catchUp(): void {
    this.#start = undefined;
    this.#toEnd();
  }

  #toEnd(): void {
    const { log } = this;
    const limit = this.#limit();
    this.#atEnd = log.scrollHeight - log.clientHeight <= limit + slack;
    if (!this.#atEnd) this.#start = undefined;
    log.scrollTop = this.#atEnd ? log.scrollHeight : limit;
    this.#top = log.scrollTop;
    this.#locate();
  }

  /** The position at which the answer starts near the top, below as much of its message as is worth the room. */
  #limit(): number {
    const { log } = this;
    const { turn, answer } = this.#start ?? {};
    if (!turn || !answer?.isConnected) return Infinity;
    const topOf = (element: Element): number =>
      element.getBoundingClientRect().top - log.getBoundingClientRect().top;
    return log.scrollTop + Math.max(0, topOf(turn) - 12, topOf(answer) - log.clientHeight / 4);
  }

  #resized(viewChanged: boolean): void {
    const { content } = this;
    // The reader may have scrolled in this very frame, before its event. A new size moves the position too.
    if (!viewChanged) this.#locate();
    else if (!this.#arriving) content.style.minHeight = '';
    // If the commit made the log shorter, the browser would pull all of it down to fill the gap.
    if (this.#arriving) content.style.minHeight = getComputedStyle(content).height;
    if (this.#atEnd && (this.#arriving || viewChanged)) this.#toEnd();
    else this.#locate();
  }

  #locate(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.log;
    const below = scrollHeight - clientHeight - scrollTop;
    // While the end runs away, a reader who scrolls down to where it just was means to follow it.
    if (below <= (scrollTop > this.#top && this.#arriving ? 12 * slack : slack)) this.#atEnd = true;
    else if (scrollTop < this.#top || !this.#arriving) this.#atEnd = false;
    this.#top = scrollTop;
    if (this.behind === this.#atEnd) {
      this.behind = !this.#atEnd;
      this.changed();
    }
  }
}
