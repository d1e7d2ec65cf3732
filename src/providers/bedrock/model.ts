import type { BedrockRuntimeClient, ConverseStreamOutput } from '@aws-sdk/client-bedrock-runtime';
import { ConverseDecoder } from '../../adapters/bedrock.js';
import { mediaTypes } from '../../model/files.js';
import type { Model, ModelEvent, ModelRequest } from '../../model/model.js';
import { explain } from './explain.js';
import { Guard } from './guardrail.js';
import { documentsIn } from './history.js';
import type { BedrockOptions } from './options.js';
import { buildRequest, type ConverseInput } from './request.js';
import { loadSdk, type Sdk } from './sdk.js';
import { correctionFor, traitsOf, type Traits } from './traits.js';
import { asStream } from './whole-response.js';

export interface BedrockModel extends Model {
  /** Rejects, saying what to do, if there is no region or there are no credentials. It calls no model. */
  check(): Promise<void>;
}

/** A Bedrock model for `createHandler`. */
export function bedrock(options: BedrockOptions): BedrockModel {
  const { model, region, guardrail, baseModel = model } = options;
  if (!model) throw new TypeError('bedrock() needs a model id, such as "us.anthropic.claude-sonnet-5".');
  let known: Traits = { ...traitsOf(baseModel), ...options.traits };
  let connection: Promise<{ sdk: Sdk; client: BedrockRuntimeClient }> | undefined;
  const connect = (): NonNullable<typeof connection> =>
    (connection ??= loadSdk().then((sdk) => ({
      sdk,
      client: options.client ?? new sdk.BedrockRuntimeClient(region ? { region } : {}),
    })));

  const send = async (
    input: ConverseInput,
    traits: Traits,
    abortSignal: AbortSignal,
  ): Promise<AsyncIterable<ConverseStreamOutput> | Iterable<ConverseStreamOutput>> => {
    const { sdk, client } = await connect();
    if (traits.tools === 'whole')
      return asStream(await client.send(new sdk.ConverseCommand(input), { abortSignal }));
    return (await client.send(new sdk.ConverseStreamCommand(input), { abortSignal })).stream ?? [];
  };

  async function* converse(
    request: ModelRequest,
    signal: AbortSignal,
    guard?: Guard,
  ): AsyncGenerator<ModelEvent> {
    // Each correction gives something up, so the attempts come to an end.
    for (let traits = known, started = false; ;) {
      try {
        yield { type: traits.tools === 'whole' ? 'buffering' : 'progress' };
        const { input, binding } = buildRequest(request, options, traits);
        const decoder = new ConverseDecoder({
          stamp: { model, binding },
          documents: documentsIn(request.messages).map(({ name }) => name),
          buffersInput: !traits.fineGrainedStreaming,
        });
        for await (const event of await send(input, traits, signal)) {
          started = true;
          guard?.readTrace(event);
          for (const decoded of decoder.decode(event)) yield decoded;
        }
        return;
      } catch (error) {
        signal.throwIfAborted();
        const correction = !started && correctionFor(error, traits, request.maxTokens);
        if (!correction) throw explain(error, model);
        traits = { ...traits, ...correction };
        // Reasoning that is refused is a fault of one conversation, and not of the model.
        known = { ...known, ...correction, reasoning: known.reasoning };
      }
    }
  }

  function stream(request: ModelRequest, abortSignal: AbortSignal): AsyncIterable<ModelEvent> {
    if (!guardrail) return converse(request, abortSignal);
    const { guardrailIdentifier, guardrailVersion } = guardrail;
    const guard = new Guard(async (text) => {
      const { sdk, client } = await connect();
      const input = { guardrailIdentifier, guardrailVersion, content: [{ text: { text } }] };
      return client
        .send(new sdk.ApplyGuardrailCommand({ ...input, source: 'OUTPUT' }), { abortSignal })
        .catch((error: unknown) => Promise.reject(explain(error, model)));
    });
    return guard.filter(converse(request, abortSignal, guard));
  }

  const check = async (): Promise<void> => {
    try {
      const { config } = (await connect()).client;
      await config.region();
      const [preferred] = await config.authSchemePreference();
      if (preferred !== 'httpBearerAuth') await config.credentials();
    } catch (error) {
      throw explain(error, model);
    }
  };

  return { provider: 'aws.bedrock', id: model, fileTypes: Object.values(mediaTypes), stream, check };
}
