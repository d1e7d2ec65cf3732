import { encodeEvent, type SourceEvent } from '../wire/events.js';
import { defaultLimits } from './limits.js';

export const eventStreamHeaders = {
  'content-type': 'text/event-stream; charset=utf-8',
  // These stop compression middleware and nginx from holding events back.
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
} as const;

export type Emit = (event: SourceEvent) => void;

export interface EventResponseOptions {
  /** The request's signal. Some runtimes abort it without cancelling the body. */
  signal?: AbortSignal | undefined;
  heartbeatInterval?: number | undefined;
}

const encoder = new TextEncoder();
const afterThisTurn: (task: () => void) => unknown = globalThis.setImmediate ?? setTimeout;

/** A wire-protocol response that carries what `produce` emits. Its signal aborts when the reader leaves. */
export function eventResponse(
  produce: (emit: Emit, signal: AbortSignal) => Promise<void>,
  { signal, heartbeatInterval = defaultLimits.heartbeatInterval }: EventResponseOptions = {},
): Response {
  const reader = new AbortController();
  const leave = (): void => reader.abort();
  let cancelled = false;

  const run = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    let pending = '';
    const flush = (): void => {
      if (pending && !cancelled) controller.enqueue(encoder.encode(pending));
      pending = '';
    };
    // One write for each turn of the event loop: the further a busy server falls behind, the less a token costs.
    const emit: Emit = (event) => {
      if (!pending) afterThisTurn(flush);
      pending += encodeEvent(event);
    };
    const heartbeat = setInterval(emit, heartbeatInterval, { type: 'heartbeat' });
    signal?.addEventListener('abort', leave);
    if (signal?.aborted) leave();
    try {
      await produce(emit, reader.signal);
    } finally {
      clearInterval(heartbeat);
      flush();
      signal?.removeEventListener('abort', leave);
    }
    if (!cancelled) controller.close();
  };

  const body = new ReadableStream<Uint8Array>({
    start: (controller) => void run(controller).catch((error: unknown) => controller.error(error)),
    cancel: () => {
      cancelled = true;
      leave();
    },
  });
  return new Response(body, { headers: eventStreamHeaders });
}
