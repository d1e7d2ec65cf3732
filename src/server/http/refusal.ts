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

  /** A chat reads its refusal as it reads any answer. Other operations get the same event as JSON. */
  toResponse(format: 'events' | 'json'): Response {
    const { status, code, headers } = this;
    const event = failureEvent(code);
    if (format === 'json') return Response.json(event, { status, headers });
    const body = encodeEvent(event) + encodeEvent({ type: 'end' });
    return new Response(body, { status, headers: { ...eventStreamHeaders, ...headers } });
  }
}
