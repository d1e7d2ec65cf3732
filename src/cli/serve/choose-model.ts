import type { Model } from '../../model/model.js';

export interface ModelChoice {
  model?: string | undefined;
  baseUrl?: string | undefined;
  region?: string | undefined;
}

/** The model that the flags name, if any. It rejects, saying what to do, if that cannot be called. */
export async function chooseModel({ model, baseUrl, region }: ModelChoice): Promise<Model | undefined> {
  if (baseUrl && !model)
    throw new Error("With a base URL, name one of that server's models too, in --model or GENUI_MODEL.");
  if (!model) return undefined;
  if (baseUrl) {
    const { openAiCompatible } = await import('../../providers/openai-compatible.js');
    return openAiCompatible(baseUrl, model, process.env.GENUI_API_KEY?.trim() || undefined);
  }
  const chosen = (await import('../../providers/bedrock/index.js')).bedrock({ model, region });
  await chosen.check();
  return chosen;
}
