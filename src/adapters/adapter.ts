import { createParser } from 'eventsource-parser';
import { toolName } from '../../registry/names.js';
import { defaultPolicy } from '../../registry/policy.js';
import { AnswerError, type ModelEvent } from '../model/model.js';
import { emptyAnswer, stopFailure } from '../model/stop-reasons.js';
import { chunksOf, type Chunked, type Chunks } from '../wire/chunks.js';
import type { SourceEvent } from '../wire/events.js';
import { failureEvent } from '../wire/failures.js';
import { providerError, type Decoder } from './decoder.js';
import { WireMapper } from './wire-mapper.js';

/** Server-sent events as bytes or text, or the event objects that a provider's SDK yields. */
export type ProviderStream = Chunked<unknown>;

export interface AdapterOptions {
  /** The name under which the model was given the tool. Calls of other tools are left out. */
  tool?: string | undefined;
  /** Gets the provider's own account of a failure. The reader gets a plain sentence. */
  onError?: ((cause: unknown) => void) | undefined;
}

export type Adapter = (
  source: ProviderStream | PromiseLike<ProviderStream>,
  options?: AdapterOptions,
) => ReadableStream<SourceEvent>;

async function open(pending: ProviderStream | PromiseLike<ProviderStream>): Promise<Chunks<unknown>> {
  const source = await pending;
  if (!('ok' in source) || source.ok) return chunksOf(source);
  const error = new Error(`The provider answered HTTP ${source.status}. ${await source.text()}`);
  throw Object.assign(error, { status: source.status });
}

/** One provider's stream on its way to the wire. */
class Translation<Event> {
  readonly events: SourceEvent[] = [];
  ended = false;
  readonly #mapper: WireMapper;
  #calledTool = false;
  /** Characters of the unfinished server-sent event. */
  #waiting = 0;
  readonly #parser = createParser({
    onEvent: ({ data }) => {
      this.#waiting = 0;
      if (data === '[DONE]') this.#take(this.decoder.done?.() ?? []);
      else if (data.trim()) this.#take(this.decoder.decode(JSON.parse(data) as Event));
    },
    onComment: () => (this.#waiting = 0),
  });

  constructor(
    private readonly decoder: Decoder<Event>,
    private readonly options: AdapterOptions,
  ) {
    this.#mapper = new WireMapper(options.tool ?? toolName);
  }

  /** Takes a chunk, or nothing at the end of the source. */
  read(chunk: unknown): void {
    if (chunk === undefined) {
      // The last event may lack its blank line.
      this.#parser.feed('\n\n');
      this.end(stopFailure(undefined));
    } else if (typeof chunk === 'string') {
      this.#waiting += chunk.length;
      this.#parser.feed(chunk);
      if (this.#waiting > defaultPolicy.maxLength)
        this.end(new AnswerError('too_large', 'An event is too long.'));
    } else this.#take(this.decoder.decode(chunk as Event));
  }

  end(failure: AnswerError | undefined, reason?: string): void {
    if (this.ended) return;
    this.ended = true;
    if (failure) this.events.push(failureEvent(failure.code));
    this.events.push(reason ? { type: 'end', stop_reason: reason } : { type: 'end' });
    if (failure) this.options.onError?.(failure.cause ?? failure);
  }

  #take(events: Iterable<ModelEvent>): void {
    for (const event of events) {
      if (this.ended) return;
      this.#calledTool ||= event.type === 'tool_start';
      const shown = this.#mapper.map(event);
      if (shown?.type === 'end') this.end(undefined, shown.stop_reason);
      else if (shown) this.events.push(shown);
      if (event.type !== 'stop') continue;
      const empty = !this.#mapper.hasContent && !this.#calledTool;
      this.end(stopFailure(event.reason) ?? (empty ? emptyAnswer() : undefined), event.reason);
    }
  }
}

/**
 * Makes an adapter from a format's decoder. The result is a stream and not a generator, since a generator cannot
 * be cancelled while it waits for a silent provider.
 */
export function defineAdapter<Event>(createDecoder: (tool: string) => Decoder<Event>): Adapter {
  return (source, options = {}) => {
    const translation = new Translation(createDecoder(options.tool ?? toolName), options);
    const opening = open(source).catch((error: unknown) => providerError(error, 'unavailable'));
    const release = (): void => void opening.then((chunks) => chunks instanceof Error || chunks.cancel());

    return new ReadableStream<SourceEvent>({
      async pull(controller) {
        try {
          const chunks = await opening;
          if (chunks instanceof Error) throw chunks;
          translation.read(await chunks.next());
        } catch (error) {
          translation.end(providerError(error, 'disconnected'));
        }
        const events = translation.events.splice(0);
        // Reasoning and other tools show nothing, but the page must not take them for silence.
        for (const event of events.length ? events : [{ type: 'heartbeat' } as const])
          controller.enqueue(event);
        if (!translation.ended) return;
        controller.close();
        release();
      },
      cancel() {
        translation.ended = true;
        release();
      },
    });
  };
}
