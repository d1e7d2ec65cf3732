import { defaultPolicy } from '../../registry/policy.js';
import { chunksOf, type Chunked } from './chunks.js';
import { createDecoder, type Decoder } from './decode.js';
import type { SourceEvent } from './events.js';
import { failureEvent, type FailureCode } from './failures.js';

export type Chunk = string | Uint8Array | SourceEvent;

/** An answer on its way: its plain JSON, the wire protocol, or events that an adapter made. */
export type Source = Chunked<Chunk>;

export interface ReadOptions {
  signal?: AbortSignal | undefined;
  /** The longest event to wait for, in characters. */
  maxLength?: number | undefined;
  /** While it gives a promise, no more is read. */
  drained?: (() => Promise<void> | undefined) | undefined;
  /** Gets the cause when the source fails. */
  onError?: ((cause: unknown) => void) | undefined;
}

const wireStart = /^\s*(data|event|id|retry)?:/;
const mayBeWireStart = /^\s{0,64}[a-z]{0,5}$/;
const failureByStatus: Record<number, FailureCode> = {
  401: 'forbidden',
  403: 'forbidden',
  413: 'message_too_long',
  429: 'busy',
};

/**
 * Calls `emit` for each event of `source`, with its id if it has one. The last is always `end`, after an `error` if the source was cut,
 * unless `signal` aborts first. It never rejects.
 */
export async function readSource(
  pending: Source | Promise<Source>,
  emit: (event: SourceEvent, id?: string) => void,
  { signal, onError, drained, maxLength = defaultPolicy.maxLength }: ReadOptions = {},
): Promise<void> {
  /** The start of the text, until it shows which format this is. */
  let head: string | undefined = '';
  let wire: Decoder | undefined;
  let ended = false;
  let failed = false;
  let cancel = (): void => {};

  const send = (event: SourceEvent, id?: string): void => {
    if (ended || signal?.aborted) return;
    failed ||= event.type === 'error';
    ended = event.type === 'end';
    emit(event, id);
  };
  const finish = (failure?: FailureCode): void => {
    if (failure && !failed) send(failureEvent(failure));
    send({ type: 'end' });
  };
  const feed = (text: string, last = false): void => {
    if (head !== undefined) {
      text = head += text;
      if (mayBeWireStart.test(text) && !last) return;
      head = undefined;
      if (wireStart.test(text)) wire = createDecoder(send, maxLength);
    }
    if (wire) wire(text, last);
    else if (text) send({ type: 'tool_input', delta: text });
  };

  try {
    const source = await pending;
    const chunks = chunksOf(source);
    cancel = chunks.cancel;
    signal?.addEventListener('abort', cancel);
    if ('ok' in source && !source.ok && !source.headers.get('content-type')?.includes('event-stream')) {
      onError?.(new Error(`The request for the answer got HTTP ${source.status}.`));
      return finish(failureByStatus[source.status] ?? 'unavailable');
    }
    while (!ended && !signal?.aborted) {
      const chunk = await chunks.next();
      if (chunk === undefined) break;
      if (typeof chunk === 'string') feed(chunk);
      else send(chunk);
      if (drained) await drained();
    }
    feed('', true);
    finish(wire && 'disconnected');
  } catch (error) {
    if (!signal?.aborted) onError?.(error);
    finish('disconnected');
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
