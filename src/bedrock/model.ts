import {
  BedrockRuntimeClient,
  ConverseCommand,
  ConverseStreamCommand,
  type ConverseStreamOutput,
} from '@aws-sdk/client-bedrock-runtime';
import type { Model, ModelEvent, ModelRequest } from '../server/model.js';
import { asStream, EventMapper } from './events.js';
import { explain } from './explain.js';
import type { BedrockOptions } from './options.js';
import { withQuickStream } from './quick-stream.js';
import { buildRequest } from './request.js';
import { correctionFor, traitsOf, type Traits } from './traits.js';

export interface BedrockModel extends Model {
  /** Rejects, saying what to do, if there is no region or there are no credentials. It calls no model. */
  check(): Promise<void>;
}

/** A Bedrock model for `createHandler`. */
export function bedrock(options: BedrockOptions): BedrockModel {
  const { model, region, baseModel = model } = options;
  if (!model) throw new TypeError('bedrock() needs a model id, such as "us.anthropic.claude-sonnet-5".');
  const client = options.client ?? new BedrockRuntimeClient(region ? { region } : {});
  let known: Traits = { ...traitsOf(baseModel), ...options.traits };

  const send = async (
    request: ModelRequest,
    traits: Traits,
    abortSignal: AbortSignal,
  ): Promise<AsyncIterable<ConverseStreamOutput> | Iterable<ConverseStreamOutput>> => {
    const input = buildRequest(request, options, traits);
    if (traits.tools === 'whole')
      return asStream(await client.send(new ConverseCommand(input), { abortSignal }));
    return (
      (await client.send(withQuickStream(new ConverseStreamCommand(input)), { abortSignal })).stream ?? []
    );
  };

  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    // Each correction gives something up for good, so the attempts come to an end.
    for (let traits = known, started = false; ;) {
      try {
        yield { type: traits.tools === 'whole' ? 'buffering' : 'progress' };
        const mapper = new EventMapper(model, traits);
        for await (const event of await send(request, traits, signal)) {
          started = true;
          for (const mapped of mapper.map(event)) yield mapped;
        }
        return;
      } catch (error) {
        signal.throwIfAborted();
        const correction = !started && correctionFor(error, traits, request.maxTokens);
        if (!correction) throw explain(error, model);
        traits = { ...traits, ...correction };
        known = { ...known, ...correction };
      }
    }
  }

  const check = async (): Promise<void> => {
    try {
      await client.config.region();
      const [preferred] = await client.config.authSchemePreference();
      if (preferred !== 'httpBearerAuth') await client.config.credentials();
    } catch (error) {
      throw explain(error, model);
    }
  };

  return { stream, check };
}
