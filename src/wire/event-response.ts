import { afterThisTurn } from '../timing/next-task.js';
import { encodeEvent, type SourceEvent } from './events.js';

export const eventStreamHeaders = {
  'content-type': 'text/event-stream; charset=utf-8',
  // These stop compression middleware and nginx from holding events back.
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
} as const;

/** A large event may be given as the bytes of its JSON, in pieces. They are sent without a copy. */
export type Emit = (event: SourceEvent | Uint8Array[], id?: number) => void;

/** What a producer writes a response with. */
export interface EventWriter {
  emit: Emit;
  /** Aborts when the reader has left, or has stopped reading. */
  signal: AbortSignal;
  /** A promise while the reader is far behind. It resolves when the reader has caught up or left. */
  drained(): Promise<void> | undefined;
}

export interface EventResponseOptions {
  /** The request's signal. Some runtimes abort it without cancelling the body. */
  signal?: AbortSignal | undefined;
  heartbeatInterval?: number | undefined;
  /** How long written events may lie unread before the response is dropped. */
  writeTimeout?: number | undefined;
}

const encoder = new TextEncoder();
/** Bytes in one chunk. A socket then never holds much, and a reader who has stopped is noticed. */
const chunkLength = 64 * 1024;

/** A wire-protocol response that carries what `produce` emits. */
export function eventResponse(
  produce: (writer: EventWriter) => Promise<void>,
  { signal, heartbeatInterval = 10_000, writeTimeout = 60_000 }: EventResponseOptions = {},
): Response {
  const reader = new AbortController();
  const leave = (): void => reader.abort();
  let controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  /** What has yet to be sent: first `bytes`, then `text`. */
  let bytes: Uint8Array[] = [];
  let text = '';
  let produced = false;
  let deadline: ReturnType<typeof setTimeout> | undefined;
  let caughtUp: (() => void) | undefined;

  const close = (): void => {
    clearTimeout(deadline);
    [controller, bytes, text] = [undefined, [], ''];
    leave();
    caughtUp?.();
  };

  const isIdle = (): boolean => !bytes.length && !text;
  const encodeText = (): void => {
    if (text) bytes.push(encoder.encode(text));
    text = '';
  };

  const flush = (): void => {
    while (controller && !isIdle() && controller.desiredSize! > 0) {
      if (!bytes.length) encodeText();
      const piece = bytes.shift()!;
      if (piece.length > chunkLength) bytes.unshift(piece.subarray(chunkLength));
      controller.enqueue(piece.subarray(0, chunkLength));
    }
    if (!controller) return;
    if (!isIdle()) {
      deadline ??= setTimeout(() => {
        controller?.error(new Error('The reader stopped reading.'));
        close();
      }, writeTimeout);
      return;
    }
    caughtUp?.();
    if (!produced) return;
    controller.close();
    close();
  };

  // One write for each turn of the event loop: the further a busy server falls behind, the less a token costs.
  const emit: Emit = (event, id) => {
    if (!controller) return;
    if (isIdle()) afterThisTurn(flush);
    if (Array.isArray(event)) {
      text += 'data: ';
      encodeText();
      bytes.push(...event);
      text = '\n';
    } else text += encodeEvent(event).slice(0, -1);
    // The id comes last, so that a reader who looks for lines that start an event with `data:` finds them.
    text += id === undefined ? '\n' : `id: ${id}\n\n`;
  };
  const drained = (): Promise<void> | undefined =>
    bytes.length || text.length > chunkLength ? new Promise((resolve) => (caughtUp = resolve)) : undefined;

  const run = async (): Promise<void> => {
    const heartbeat = setInterval(() => isIdle() && emit({ type: 'heartbeat' }), heartbeatInterval);
    signal?.addEventListener('abort', leave);
    if (signal?.aborted) leave();
    try {
      await produce({ emit, signal: reader.signal, drained });
      produced = true;
      flush();
    } catch (error) {
      controller?.error(error);
      close();
    } finally {
      clearInterval(heartbeat);
      signal?.removeEventListener('abort', leave);
    }
  };

  const body = new ReadableStream<Uint8Array>(
    {
      start(given) {
        controller = given;
        void run();
      },
      pull() {
        clearTimeout(deadline);
        deadline = undefined;
        flush();
      },
      cancel: close,
    },
    new ByteLengthQueuingStrategy({ highWaterMark: chunkLength }),
  );
  return new Response(body, { headers: eventStreamHeaders });
}
