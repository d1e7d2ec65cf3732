import { defaultPolicy } from '../../registry/policy.js';
import { failureEvent, type FailureCode } from '../failures.js';
import { createDecoder, type Decoder } from './decode.js';
import type { SourceEvent } from './events.js';

export type Chunk = string | Uint8Array | SourceEvent;

/** An answer on its way: its plain JSON, the wire protocol, or events that an adapter made. */
export type Source = Response | ReadableStream<Chunk> | AsyncIterable<Chunk>;

export interface ReadOptions {
  signal?: AbortSignal | undefined;
  /** The longest event to wait for, in characters. */
  maxLength?: number | undefined;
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

function iterate(source: Exclude<Source, Response>): {
  next(): Promise<IteratorResult<Chunk>>;
  cancel(): unknown;
} {
  if ('getReader' in source) {
    const reader = source.getReader();
    return { next: () => reader.read() as Promise<IteratorResult<Chunk>>, cancel: () => reader.cancel() };
  }
  const iterator = source[Symbol.asyncIterator]();
  return { next: () => iterator.next(), cancel: () => iterator.return?.() };
}

/**
 * Calls `emit` for each event of `source`. The last is always `end`, after an `error` if the source was cut,
 * unless `signal` aborts first. It never rejects.
 */
export async function readSource(
  pending: Source | Promise<Source>,
  emit: (event: SourceEvent) => void,
  { signal, onError, maxLength = defaultPolicy.maxLength }: ReadOptions = {},
): Promise<void> {
  /** The start of the text, until it shows which format this is. */
  let head: string | undefined = '';
  let wire: Decoder | undefined;
  let ended = false;
  let failed = false;
  let cancel = (): void => {};

  const send = (event: SourceEvent): void => {
    if (ended || signal?.aborted) return;
    failed ||= event.type === 'error';
    ended = event.type === 'end';
    emit(event);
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
    const body = 'ok' in source ? (source.body ?? new Blob().stream()) : source;
    const chunks = iterate(body);
    cancel = () => void Promise.resolve(chunks.cancel()).catch(() => {});
    signal?.addEventListener('abort', cancel);
    if ('ok' in source && !source.ok && !source.headers.get('content-type')?.includes('event-stream')) {
      onError?.(new Error(`The request for the answer got HTTP ${source.status}.`));
      return finish(failureByStatus[source.status] ?? 'unavailable');
    }
    const decoder = new TextDecoder();
    while (!ended && !signal?.aborted) {
      const { done, value } = await chunks.next();
      if (done) break;
      const chunk = ArrayBuffer.isView(value) ? decoder.decode(value, { stream: true }) : value;
      if (typeof chunk === 'string') feed(chunk);
      else send(chunk);
    }
    feed(decoder.decode(), true);
    finish(wire && 'disconnected');
  } catch (error) {
    if (!signal?.aborted) onError?.(error);
    finish('disconnected');
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
