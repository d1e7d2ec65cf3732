/** How far from the end still counts as the end, in pixels. Zoom makes scroll positions fractional. */
const slack = 4;

export async function laidOut(): Promise<void> {
  for (let frames = 2; frames--;) await new Promise(requestAnimationFrame);
}

/** Keeps a log at its end while an answer arrives, until the answer's start reaches the top or the reader scrolls. */
export class Scroller {
  /** There is more below what the reader sees. */
  isBehind = false;
  #isAtEnd = true;
  #lastTop = 0;
  #arrival: object | undefined;
  /** The turn whose answer's start the log must not pass by itself. */
  #turn: Element | undefined;
  #holds = 0;

  constructor(
    private readonly log: HTMLElement,
    private readonly content: HTMLElement,
    private readonly onChange: () => void,
    onNearTop: () => unknown,
  ) {
    log.addEventListener('scroll', () => {
      this.#fitRoom();
      if (this.isBehind && log.scrollTop < 200) onNearTop();
    });
    const observer = new ResizeObserver((entries) =>
      this.#onResize(entries.some(({ target }) => target === log)),
    );
    observer.observe(log);
    observer.observe(content);
  }

  /** Goes to the end, and stays there until `arrival` has been laid out. It resolves to false to stop at once. */
  async follow(arrival: Promise<unknown>, turn?: Element): Promise<void> {
    this.#arrival = arrival;
    this.#turn = turn;
    this.content.style.minHeight = '';
    this.#toEnd();
    if ((await arrival) !== false) await laidOut();
    // Later growth is the reader's own doing, such as opening a disclosure, and must not move the log.
    if (this.#arrival === arrival) this.#arrival = this.#turn = undefined;
    this.#fitRoom();
  }

  /** For the reader, who has asked for the end. */
  catchUp(): void {
    this.#turn = undefined;
    if (!this.#arrival) this.content.style.minHeight = '';
    this.#toEnd();
  }

  /** Keeps an edge of `anchor` where it is on the screen until `change`, which alters what is above it, is done. */
  async hold(anchor: Element, edge: 'top' | 'bottom', change: () => Promise<unknown>): Promise<void> {
    const { log, content } = this;
    const offset = (): number => anchor.getBoundingClientRect()[edge] - content.getBoundingClientRect().top;
    let [lastOffset, wanted] = [offset(), log.scrollTop];
    let reached = wanted;
    const correct = (): void => {
      // A reader may scroll while turns are added above. But while an answer is replaced, the log is shorter for a
      // moment, and the browser's cutting the position short would be taken for that.
      if (edge === 'top') wanted += log.scrollTop - reached;
      log.scrollTop = wanted += offset() - lastOffset;
      [lastOffset, reached] = [offset(), log.scrollTop];
    };
    const observer = new ResizeObserver(correct);
    this.#arrival = this.#turn = undefined;
    content.style.minHeight = '';
    // The browser's own anchoring would correct the same movement again, and Safari has none.
    log.style.overflowAnchor = 'none';
    this.#holds++;
    observer.observe(content);
    await change();
    await laidOut();
    observer.disconnect();
    if (!--this.#holds) log.style.overflowAnchor = '';
  }

  #toEnd(): void {
    const { log } = this;
    const end = this.content.hidden ? 0 : log.scrollHeight - log.clientHeight;
    const limit = this.#limit();
    this.#isAtEnd = end <= limit + slack;
    log.scrollTop = this.#isAtEnd ? end && log.scrollHeight : limit;
    this.#lastTop = log.scrollTop;
    this.#locate();
  }

  /** The position at which the answer starts near the top, below as much of its message as is worth the room. */
  #limit(): number {
    const { log } = this;
    const answer = this.#turn?.lastElementChild;
    if (!answer?.isConnected) return Infinity;
    const topOf = (element: Element): number =>
      element.getBoundingClientRect().top - log.getBoundingClientRect().top;
    return log.scrollTop + Math.max(topOf(this.#turn!) - 12, topOf(answer) - log.clientHeight / 4);
  }

  #onResize(viewChanged: boolean): void {
    // The reader may have scrolled in this very frame, before its event. A new size moves the position too.
    if (!viewChanged) this.#locate();
    else requestAnimationFrame(() => this.#arrival ?? (this.content.style.minHeight = ''));
    // The commit may make the log shorter. Here no size may change, so `#fitRoom` has to wait.
    if (this.#arrival) this.content.style.minHeight = getComputedStyle(this.content).height;
    if (this.#isAtEnd && (this.#arrival || viewChanged)) this.#toEnd();
    else this.#locate();
  }

  /** Keeps only as much room as stops the browser from pulling what is in view down, were the log to shrink. */
  #fitRoom(): void {
    const { log, content } = this;
    const room = parseFloat(this.#arrival ? getComputedStyle(content).height : content.style.minHeight);
    if (room) content.style.minHeight = `${Math.min(room, Math.ceil(log.scrollTop + log.clientHeight))}px`;
    this.#locate();
  }

  #locate(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.log;
    const below = scrollHeight - clientHeight - scrollTop;
    const wentDown = scrollTop > this.#lastTop && !!this.#arrival;
    // While the end runs away, a reader who scrolls down to where it just was means to follow it.
    if (below <= (wentDown ? 12 * slack : slack)) this.#isAtEnd = true;
    else if (scrollTop < this.#lastTop || !this.#arrival) this.#isAtEnd = false;
    if (wentDown && scrollTop > this.#limit() + 2 * slack) this.#turn = undefined;
    this.#lastTop = scrollTop;
    if (this.isBehind !== this.#isAtEnd) return;
    this.isBehind = !this.#isAtEnd;
    this.onChange();
  }
}
