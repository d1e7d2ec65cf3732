import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { imagesAndText } from '../model/files.js';
import type { Model } from '../model/model.js';
import { explain } from './ai-sdk/explain.js';
import { fromLanguageModel } from './ai-sdk/model.js';

/** Takes the address as people copy it: with no scheme, with no path, or with the endpoint's own. */
function toBaseUrl(address: string): URL {
  const whole = address.includes('://') ? address.trim() : `http://${address.trim()}`;
  if (!/^https?:/i.test(whole) || !URL.canParse(whole))
    throw new Error('The base URL must be an address such as http://localhost:11434/v1.');
  const url = new URL(whole);
  if (url.username || url.password) throw new Error('Put the key in GENUI_API_KEY, and not in the base URL.');
  url.pathname = url.pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1';
  return url;
}

/** A model on a server that speaks OpenAI's Chat Completions. It rejects, saying what to do, if that is out of reach. */
export async function openAiCompatible(
  address: string,
  model: string,
  apiKey: string | undefined,
): Promise<Model> {
  const { origin, pathname, searchParams } = toBaseUrl(address);
  const baseURL = origin + pathname;
  // Any response will do: not every server lists its models, or does so for every key.
  await fetch(`${baseURL}/models`, { signal: AbortSignal.timeout(10_000) }).then(
    ({ body }) => body?.cancel(),
    (error: unknown) => Promise.reject(explain(error, `${baseURL} cannot be reached`)),
  );
  const queryParams = searchParams.size ? Object.fromEntries(searchParams) : undefined;
  const provider = createOpenAICompatible({
    name: 'openai-compatible',
    baseURL,
    queryParams,
    apiKey,
    includeUsage: true,
  });
  return { ...fromLanguageModel(provider.chatModel(model), { slow: true }), fileTypes: imagesAndText };
}
