import { AnswerError } from '../../model/model.js';
import type { Limits } from '../http/limits.js';

/** Aborts an answer when it is stopped, its model falls silent or its time is up. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;
  readonly #stallTimeout: number;
  readonly #deadline: ReturnType<typeof setTimeout>;
  #stallTimer: ReturnType<typeof setTimeout> | undefined;
  #lastEventAt = 0;

  constructor(
    private readonly stop: AbortSignal,
    { stallTimeout, answerTimeout }: Limits,
  ) {
    this.#stallTimeout = stallTimeout;
    this.#deadline = setTimeout(
      () => this.#fail(`An answer took more than ${answerTimeout} ms (limits.answerTimeout).`),
      answerTimeout,
    );
    stop.addEventListener('abort', () => this.abort(stop.reason));
    if (stop.aborted) this.abort(stop.reason);
  }

  /** True if `error` only comes of the reader having pressed Stop. */
  isStop(error: unknown): boolean {
    return this.stop.aborted && !(error instanceof AnswerError);
  }

  /** It is called for each token, so it only notes the time while the timer runs. */
  resetStallTimer(): void {
    this.#lastEventAt = Date.now();
    if (!this.#stallTimer && !this.signal.aborted)
      this.#stallTimer = setTimeout(() => this.#check(), this.#stallTimeout);
  }

  pauseStallTimer(): void {
    clearTimeout(this.#stallTimer);
    this.#stallTimer = undefined;
  }

  /** Also closes whatever is still open upstream. */
  abort(reason?: unknown): void {
    this.pauseStallTimer();
    clearTimeout(this.#deadline);
    this.#controller.abort(reason);
  }

  #check(): void {
    const left = this.#lastEventAt + this.#stallTimeout - Date.now();
    if (left > 0) this.#stallTimer = setTimeout(() => this.#check(), left);
    else this.#fail(`The model was silent for ${this.#stallTimeout} ms (limits.stallTimeout).`);
  }

  #fail(message: string): void {
    this.abort(new AnswerError('stalled', message));
  }
}
