import { eventResponse, type EventResponseOptions } from '../wire/event-response.js';
import { readSource, type Source } from '../wire/read-source.js';

export interface ResponseOptions extends EventResponseOptions {
  onError?: ((cause: unknown) => void) | undefined;
}

/** A wire-protocol response with heartbeats and a closing `end`. A reader who leaves cancels `events`. */
export function toResponse(events: Source | Promise<Source>, options: ResponseOptions = {}): Response {
  return eventResponse(
    ({ emit, signal, drained }) =>
      readSource(events, (event) => emit(event), { signal, drained, onError: options.onError }),
    options,
  );
}
