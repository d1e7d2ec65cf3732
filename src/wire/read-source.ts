import { createParser } from 'eventsource-parser';
import { defaultPolicy } from '../../registry/policy.js';
import { failureEvent, type FailureCode } from '../failures.js';
import { printJson, type JsonObject } from '../parse/json.js';
import { parseExact } from '../parse/parser.js';
import { isWireEvent, type SourceEvent, type WireEvent } from './events.js';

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

function parseEvent(data: string, ifUnreadable: FailureCode): WireEvent | undefined {
  let event: Record<string, unknown>;
  try {
    event = JSON.parse(data) as typeof event;
    // Python's json.dumps writes an absent value as null.
    for (const key in event) if (event[key] === null) delete event[key];
  } catch {
    return data === '[DONE]' ? { type: 'end' } : data.trim() ? failureEvent(ifUnreadable) : undefined;
  }
  if (!isWireEvent(event)) return undefined;
  if (event.type !== 'data' && (event.type !== 'block' || typeof event.block === 'string')) return event;
  // These carry values for display, and JSON.parse has rounded their numbers.
  const exact = parseExact(data) as JsonObject | undefined;
  if (!exact) return failureEvent('too_large');
  return event.type === 'data'
    ? ({ ...event, rows: exact.rows } as WireEvent)
    : { ...event, block: printJson(exact.block ?? null) };
}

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
  let format: 'wire' | 'json' | 'events' | undefined;
  let head = '';
  let waiting = 0;
  let drained = false;
  let ended = false;
  let failed = false;
  let cancel = (): void => {};

  const send = (event: SourceEvent | undefined): void => {
    if (!event || ended || signal?.aborted) return;
    waiting = 0;
    failed ||= event.type === 'error';
    ended = event.type === 'end';
    emit(event);
  };
  const finish = (failure?: FailureCode): void => {
    if (failure && !failed) send(failureEvent(failure));
    send({ type: 'end' });
  };
  const wire = createParser({
    onEvent: ({ data }) => send(parseEvent(data, drained ? 'disconnected' : 'failed')),
    onComment: () => send({ type: 'heartbeat' }),
  });
  const feed = (text: string): void => {
    if (!format) {
      text = head += text;
      if (mayBeWireStart.test(head) && !drained) return;
      format = wireStart.test(head) ? 'wire' : 'json';
    }
    if (format !== 'wire') return text ? send({ type: 'tool_input', delta: text }) : undefined;
    waiting += text.length;
    wire.feed(text);
    if (waiting > maxLength) finish('too_large');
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
      if (typeof value === 'string') feed(value);
      else if (ArrayBuffer.isView(value)) feed(decoder.decode(value, { stream: true }));
      else {
        format ??= 'events';
        send(value);
      }
    }
    drained = true;
    // The last event may lack its blank line.
    feed(format === 'wire' ? '\n\n' : decoder.decode());
    finish(format === 'wire' ? 'disconnected' : undefined);
  } catch (error) {
    if (!signal?.aborted) onError?.(error);
    finish('disconnected');
  } finally {
    signal?.removeEventListener('abort', cancel);
    cancel();
  }
}
