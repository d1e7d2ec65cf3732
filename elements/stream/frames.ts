/** How often an answer is drawn while the part that is growing is out of view, in milliseconds. */
const unseenInterval = 400;
/** A frame costs the browser more as an answer gets taller, so the wait between draws grows with its height. */
const pixelsPerMillisecond = 120;
const frameLength = 1000 / 60;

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
      const seen = isIntersecting || !boundingClientRect.width;
      if (seen && !this.#seen && this.#timer) this.#nextFrame();
      this.#seen = seen;
    },
    { rootMargin: '200px' },
  );

  constructor(private readonly draw: () => void) {}

  /** Brings the draw that is due forward, if one is, and resolves after it. */
  flush(): Promise<void> | undefined {
    if (!this.#frame && !this.#timer) return undefined;
    this.demand();
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  /**
   * For more content at the end of an answer of this `height`, which it lacks before its first draw. That draw
   * and those that have waited are the largest, so they run apart from the frame that lays them out.
   * A background tab does no work until it is shown.
   */
  request(height: number | undefined): void {
    const wait = Math.min(unseenInterval, this.#seen ? (height ?? 0) / pixelsPerMillisecond : Infinity);
    if (height !== undefined && wait < frameLength) this.#nextFrame();
    else this.#timer ??= setTimeout(() => (document.hidden ? this.#nextFrame() : this.#run()), wait);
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
