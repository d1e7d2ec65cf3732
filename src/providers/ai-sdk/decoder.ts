import type { LanguageModelV3Source, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { Calls, type Decoder } from '../../adapters/decoder.js';
import { ReplyText, type Habits } from '../../adapters/reply-text.js';
import type { ModelEvent, Reasoning, Source } from '../../model/model.js';
import { toUsage } from './usage.js';

type Metadata = Record<string, object> | undefined;

function toSource(part: LanguageModelV3Source): Source {
  const quote = part.providerMetadata?.anthropic?.citedText as string | undefined;
  return part.sourceType === 'url'
    ? { title: part.title ?? part.url, url: part.url, quote }
    : { title: part.filename ?? part.title, quote };
}

/** A part's metadata may come in pieces, each under its provider's name. */
function merge(known: Metadata, more: Metadata): Metadata {
  const entries = Object.entries(more ?? {}).map(([provider, fields]) => [
    provider,
    { ...known?.[provider], ...fields },
  ]);
  return more ? { ...known, ...(Object.fromEntries(entries) as Metadata) } : known;
}

/** Decodes the stream of one `doStream` call, of version 2, 3 or 4 of the interface. */
export class PartDecoder implements Decoder<LanguageModelV3StreamPart> {
  readonly #calls = new Calls();
  readonly #replyText: ReplyText;
  readonly #reasoning = new Map<string, { text: string; metadata: Metadata }>();
  /** Set while a piece of text is open. Its citations wait for its end. */
  #text: { metadata: Metadata; sources: Source[] } | undefined;

  /** `model` is the name that its reasoning and metadata are marked with. */
  constructor(
    private readonly model: string,
    private readonly provider: string,
    habits: Habits,
  ) {
    this.#replyText = new ReplyText(habits);
  }

  *decode(part: LanguageModelV3StreamPart): Generator<ModelEvent> {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end': {
        const text = (this.#text ??= { metadata: undefined, sources: [] });
        text.metadata = merge(text.metadata, part.providerMetadata);
        if (part.type === 'text-delta') yield* this.#replyText.write(part.delta);
        if (part.type === 'text-end') yield* this.#closeText();
        return;
      }
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const { text: before = '', metadata: known } = this.#reasoning.get(part.id) ?? {};
        const [text, metadata] = [
          before + ('delta' in part ? part.delta : ''),
          merge(known, part.providerMetadata),
        ];
        if (part.type !== 'reasoning-end') return void this.#reasoning.set(part.id, { text, metadata });
        this.#reasoning.delete(part.id);
        const reasoning: Reasoning = { type: 'reasoning', model: this.model, text };
        return yield metadata
          ? { ...reasoning, providerData: { model: this.model, value: metadata } }
          : reasoning;
      }
      // The provider runs some tools itself, and sends their results too.
      case 'tool-input-start':
        if (!part.providerExecuted) yield* this.#start(part.id, part.toolName);
        return;
      case 'tool-input-delta':
        return yield* this.#calls.input(part.id, part.delta);
      case 'tool-call':
        if (part.providerExecuted) return;
        yield* this.#start(part.toolCallId, part.toolName);
        yield* this.#calls.wholeInput(part.toolCallId, part.input);
        return yield* this.#providerData(part.providerMetadata, part.toolCallId);
      case 'source':
        if (this.#text) this.#text.sources.push(toSource(part));
        else yield { type: 'source', source: toSource(part), cited: false };
        return;
      case 'finish': {
        const { finishReason: reason } = part;
        const { unified, raw } =
          typeof reason === 'string' ? { unified: reason as string, raw: undefined } : reason;
        yield* this.#closeText();
        // A stream that was cut finishes with no word from the provider.
        const word = /^(other|unknown)$/.test(unified) ? raw : unified;
        if (word) yield { type: 'stop', reason: word };
        return yield { type: 'usage', usage: toUsage(part.usage, part.providerMetadata, this.provider) };
      }
      case 'error':
        throw part.error;
    }
  }

  #start(id: string, name: string): ModelEvent[] {
    return [...this.#replyText.flush(), ...this.#calls.start(id, name)];
  }

  *#closeText(): Generator<ModelEvent> {
    const { metadata, sources = [] } = this.#text ?? {};
    this.#text = undefined;
    yield* this.#replyText.flush();
    yield* this.#providerData(metadata);
    for (const source of sources) yield { type: 'source', source, cited: true };
  }

  #providerData(value: Metadata, id?: string): ModelEvent[] {
    return value ? [{ type: 'provider_data', id, data: { model: this.model, value } }] : [];
  }
}
