import type { GenuiStream } from '../../elements/stream/stream.js';

// A common rule of thumb for English and JSON.
const charactersPerToken = 4;

/** Feeds a text to a `<genui-stream>`, at a pace or up to any point. */
export class Player {
  text = '';
  /** How many characters the stream has been given. */
  position = 0;
  tokensPerSecond = 100;
  #source: ReadableStreamDefaultController<string> | undefined;
  #frame = 0;

  constructor(
    /** Puts a new, empty stream on the page. */
    private readonly newStream: () => GenuiStream,
    private readonly moved: () => void,
  ) {}

  get playing(): boolean {
    return !!this.#frame;
  }

  /** Starts again with `text`, drawn up to `position`. */
  load(text: string, position = text.length): void {
    this.text = text;
    this.position = 0;
    const source = new ReadableStream<string>({
      start: (controller) => void (this.#source = controller),
      // The stream stops reading at a wire `end` event, or at a limit.
      cancel: () => void (this.#source === controller && (this.#source = undefined)),
    });
    const controller = this.#source;
    void this.newStream().consume(source);
    this.seek(position);
  }

  /** An answer cannot be unread, so going back draws it afresh. */
  seek(position: number): void {
    position = Math.min(position, this.text.length);
    if (position < this.position) return this.load(this.text, position);
    if (position > this.position) this.#source?.enqueue(this.text.slice(this.position, position));
    this.position = position;
    if (position < this.text.length) return this.moved();
    this.#source?.close();
    this.#source = undefined;
    this.pause();
  }

  play(): void {
    if (this.position === this.text.length) this.load(this.text, 0);
    let last = performance.now();
    let due = 0;
    const step = (): void => {
      const now = performance.now();
      due += ((now - last) / 1000) * this.tokensPerSecond * charactersPerToken;
      last = now;
      this.#frame = requestAnimationFrame(step);
      this.seek(this.position + Math.floor(due));
      due %= 1;
    };
    step();
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.moved();
  }
}
