/** How often an answer is drawn while the part that is growing is out of view, in milliseconds. */
const unseenInterval = 400;

/** Batches drawing by frame, and draws seldom while nobody could see it. */
export class Frames {
  #frame = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #deadline: ReturnType<typeof setTimeout> | undefined;
  #tail: Element | undefined;
  #seen = true;
  readonly #waiters: (() => void)[] = [];
  readonly #observer = new IntersectionObserver(
    (entries) => {
      const { isIntersecting, boundingClientRect } = entries.at(-1)!;
      this.#seen = isIntersecting || !boundingClientRect.width;
      if (this.#seen && this.#timer) this.#nextFrame();
    },
    { rootMargin: '200px' },
  );

  constructor(private readonly draw: () => void) {}

  /** Resolves after the draw that is due, if one is. */
  get next(): Promise<void> | undefined {
    if (!this.#frame && !this.#timer) return undefined;
    this.demand();
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  /** For more content at the end. A background tab does no work until it is shown. */
  request(): void {
    if (this.#seen) this.#nextFrame();
    else this.#timer ??= setTimeout(() => this.#nextFrame(), unseenInterval);
  }

  /** For a change that someone may be waiting on. It is drawn in a background tab too. */
  demand(): void {
    this.#nextFrame();
    this.#deadline ??= setTimeout(() => this.#run(), 100);
  }

  /** Names the element that is growing, or none when the answer is over. */
  watch(tail: Element | undefined): void {
    if (tail === this.#tail) return;
    this.#observer.disconnect();
    if ((this.#tail = tail)) this.#observer.observe(tail);
    else this.#seen = true;
  }

  cancel(): void {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#timer);
    clearTimeout(this.#deadline);
    this.#frame = 0;
    this.#timer = this.#deadline = undefined;
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  #nextFrame(): void {
    this.#frame ||= requestAnimationFrame(() => this.#run());
  }

  #run(): void {
    this.cancel();
    this.draw();
  }
}
