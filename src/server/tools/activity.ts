import type { EventOf } from '../../wire/events.js';

const maxTextLength = 200;
/** Progress goes out no more often than this, in milliseconds. */
const progressInterval = 250;

const clip = (text: unknown): string | undefined =>
  text == null ? undefined : String(text).slice(0, maxTextLength);

/** Tells the reader of one piece of work, from its start to its end. */
export class Activity {
  readonly #event: EventOf<'activity'>;
  #progress: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #ended = false;

  constructor(
    id: string,
    label: string | undefined,
    private readonly emit: (event: EventOf<'activity'>) => void,
  ) {
    this.#event = { type: 'activity', id, label: clip(label) };
    emit(this.#event);
  }

  progress(text: string): void {
    this.#progress = clip(text);
    if (!this.#timer && !this.#ended) this.#send();
  }

  end(state: 'done' | 'failed'): void {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.emit({ ...this.#event, state });
  }

  #send(): void {
    const progress = this.#progress;
    this.emit({ ...this.#event, progress });
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (this.#progress !== progress) this.#send();
    }, progressInterval);
  }
}
