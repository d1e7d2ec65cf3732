import { AnswerError } from '../../model/model.js';
import type { Limits } from '../http/limits.js';

/** Aborts an answer when it is stopped, its model falls silent or its time is up. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #stallTimeout: number;
  readonly #deadline: ReturnType<typeof setTimeout>;
  #stall: ReturnType<typeof setTimeout> | undefined;
  #lastLife = 0;

  constructor(stop: AbortSignal, { stallTimeout, answerTimeout }: Limits) {
    this.#stallTimeout = stallTimeout;
    this.#deadline = setTimeout(
      () => this.#fail(`An answer took more than ${answerTimeout} ms (limits.answerTimeout).`),
      answerTimeout,
    );
    stop.addEventListener('abort', () => this.stop(stop.reason));
    if (stop.aborted) this.stop(stop.reason);
  }

  /** From now, silence counts. It is called for each token, so it notes the time and leaves the timer be. */
  feed(): void {
    this.#lastLife = Date.now();
    if (!this.#stall && !this.signal.aborted)
      this.#stall = setTimeout(() => this.#check(), this.#stallTimeout);
  }

  /** Until the next `feed()`, silence is expected. */
  rest(): void {
    clearTimeout(this.#stall);
    this.#stall = undefined;
  }

  /** Also closes whatever is still open upstream. */
  stop(reason?: unknown): void {
    this.rest();
    clearTimeout(this.#deadline);
    this.#controller.abort(reason);
  }

  #check(): void {
    const left = this.#lastLife + this.#stallTimeout - Date.now();
    if (left > 0) this.#stall = setTimeout(() => this.#check(), left);
    else this.#fail(`The model was silent for ${this.#stallTimeout} ms (limits.stallTimeout).`);
  }

  #fail(message: string): void {
    this.stop(new AnswerError('stalled', message));
  }
}
