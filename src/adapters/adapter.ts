import { createParser } from 'eventsource-parser';
import { defaultPolicy } from '../../registry/policy.js';
import type { SourceEvent } from '../wire/events.js';
import { Output, type AdapterOptions } from './output.js';

/** Server-sent events as bytes or text, or the event objects that a provider's SDK yields. */
export type ProviderStream = Response | ReadableStream<unknown> | AsyncIterable<unknown>;

export type Adapter = (
  source: ProviderStream | PromiseLike<ProviderStream>,
  options?: AdapterOptions,
) => ReadableStream<SourceEvent>;

/** Takes one stream's events. `done` is called for the `[DONE]` line of the formats that send one. */
export interface Mapping<Event> {
  event(event: Event): void;
  done?(): void;
}

interface Chunks {
  read(): Promise<{ done?: boolean; value?: unknown }>;
  cancel(): unknown;
}

async function open(pending: ProviderStream | PromiseLike<ProviderStream>): Promise<Chunks> {
  const source = await pending;
  if ('ok' in source && !source.ok) {
    const error = new Error(`The provider answered HTTP ${source.status}. ${await source.text()}`);
    throw Object.assign(error, { status: source.status });
  }
  const body = 'ok' in source ? (source.body ?? new Blob().stream()) : source;
  if ('getReader' in body) return body.getReader();
  const iterator = body[Symbol.asyncIterator]();
  return { read: () => iterator.next(), cancel: () => iterator.return?.() };
}

/**
 * Gives a mapping everything else that an adapter needs. The result is a stream and not a generator,
 * since a generator cannot be cancelled while it waits for a silent provider.
 */
export function defineAdapter<Event>(createMapping: (output: Output) => Mapping<Event>): Adapter {
  return (source, options = {}) => {
    const output = new Output(options);
    const mapping = createMapping(output);
    const decoder = new TextDecoder();
    const opening = open(source);
    let opened = false;
    let waiting = 0;
    const parser = createParser({
      onEvent: ({ data }) => {
        waiting = 0;
        if (data === '[DONE]') mapping.done?.();
        else if (data.trim()) mapping.event(JSON.parse(data) as Event);
      },
      onComment: () => (waiting = 0),
    });
    const release = (): void => void opening.then((chunks) => chunks.cancel()).catch(() => {});
    // Reported by the first read, which may come much later.
    opening.catch(() => {});

    const readChunk = async (): Promise<void> => {
      const chunks = await opening;
      opened = true;
      const { done, value } = await chunks.read();
      if (done) {
        // The last event may lack its blank line.
        parser.feed('\n\n');
        return output.fail(new Error('The stream ended before its last event.'), 'disconnected');
      }
      if (typeof value !== 'string' && !ArrayBuffer.isView(value)) return mapping.event(value as Event);
      const text = typeof value === 'string' ? value : decoder.decode(value, { stream: true });
      waiting += text.length;
      parser.feed(text);
      if (waiting > defaultPolicy.maxLength) output.fail(new Error('An event is too long.'), 'too_large');
    };

    return new ReadableStream<SourceEvent>({
      async pull(controller) {
        await readChunk().catch((error) => output.fail(error, opened ? 'disconnected' : 'unavailable'));
        const events = output.events.splice(0);
        // Reasoning and other tools show nothing, but the page must not take them for silence.
        for (const event of events.length ? events : [{ type: 'heartbeat' } as const])
          controller.enqueue(event);
        if (!output.ended) return;
        controller.close();
        release();
      },
      cancel() {
        output.ended = true;
        release();
      },
    });
  };
}
