import { AnswerError } from '../../model/model.js';
import { eventStreamHeaders } from '../../wire/event-response.js';
import { encodeEvent } from '../../wire/events.js';
import { failureEvent, type FailureCode } from '../../wire/failures.js';

/** A request that is turned away before any work is done. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: FailureCode,
    readonly headers: Record<string, string> = {},
  ) {
    super(`Refused with HTTP ${status}.`);
  }
}

export const malformed = (): Refusal => new Refusal(400, 'failed');

/** A chat reads its refusal as it reads any answer. Other operations get the same event as JSON. */
export function refusalResponse(error: unknown, format: 'events' | 'json'): Response {
  const refusal = error instanceof Refusal ? error : new Refusal(503, 'unavailable');
  const { status, headers } = refusal;
  const event =
    error instanceof AnswerError ? failureEvent(error.code, error.message) : failureEvent(refusal.code);
  if (format === 'json') return Response.json(event, { status, headers });
  const body = encodeEvent(event) + encodeEvent({ type: 'end' });
  return new Response(body, { status, headers: { ...eventStreamHeaders, ...headers } });
}
