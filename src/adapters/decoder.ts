import { AnswerError, type ModelEvent } from '../model/model.js';
import { isWireEvent } from '../wire/events.js';
import type { FailureCode } from '../wire/failures.js';

/** Turns the events of one provider's stream into model events. It throws an `AnswerError` for an error event. */
export interface Decoder<Event> {
  decode(event: Event): Iterable<ModelEvent>;
  /** For the `[DONE]` line of the formats that send one. */
  done?(): Iterable<ModelEvent>;
}

const busyStatus = /^(429|529)$/;
const busyWords = /overloaded|rate.?limit|too.?many.?requests|slow.?down|throttl|resource.?exhausted/i;

/** OpenAI answers 429 for an account with no credit too, and waiting does not help that. */
export function isOutOfCredit(cause: unknown): boolean {
  const { type, code, message, responseBody, error } = Object(cause) as Record<string, unknown>;
  return [type, code, message, responseBody, Object(error).code].join().includes('insufficient_quota');
}

/** A provider's error, thrown or sent in its stream, as the failure that it is for a reader. */
export function providerError(cause: unknown, otherwise: FailureCode = 'failed'): AnswerError {
  if (cause instanceof AnswerError) return cause;
  const {
    name,
    type,
    code,
    status,
    statusCode,
    message = cause,
    error,
  } = Object(cause) as Record<string, unknown>;
  const busy =
    [status, statusCode, code].some((number) => busyStatus.test(`${number}`)) ||
    busyWords.test([name, type, code, status, message, Object(error).type].join());
  return new AnswerError(isOutOfCredit(cause) ? 'unavailable' : busy ? 'busy' : otherwise, String(message), {
    cause,
  });
}

export const textEvents = (delta: unknown): ModelEvent[] =>
  typeof delta === 'string' && delta ? [{ type: 'text', delta }] : [];

/** A wire event that the back end sent inside the format, such as `data` or `reserve`. */
export const wireEvents = (event: unknown): ModelEvent[] =>
  isWireEvent(event) ? [{ type: 'wire', event }] : [];

/** Tool calls, for the formats that may send a call's input in pieces, whole, or both. */
export class Calls {
  readonly #streamed = new Map<string, boolean>();

  has(id: string): boolean {
    return this.#streamed.has(id);
  }

  start(id: string, name: string | undefined): ModelEvent[] {
    if (!name || this.has(id)) return [];
    this.#streamed.set(id, false);
    return [{ type: 'tool_start', id, name }];
  }

  input(id: string | undefined, delta: unknown): ModelEvent[] {
    if (id === undefined || !this.has(id) || typeof delta !== 'string' || !delta) return [];
    this.#streamed.set(id, true);
    return [{ type: 'tool_input', id, delta }];
  }

  /** A call's finished input, which counts only if none came in pieces. */
  wholeInput(id: string | undefined, input: unknown): ModelEvent[] {
    if (id === undefined || this.#streamed.get(id) !== false) return [];
    return this.input(id, typeof input === 'string' ? input : JSON.stringify(input));
  }

  forget(): void {
    this.#streamed.clear();
  }
}
