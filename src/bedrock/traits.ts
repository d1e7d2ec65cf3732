/** What a model takes. It is guessed from the id, and corrected when Bedrock refuses a request. */
export interface Traits {
  /** `whole`: tools work only through plain Converse. */
  tools: 'stream' | 'whole' | 'none';
  /** Without it, Claude holds back each parameter of a tool call until it is whole. */
  fineGrainedStreaming: boolean;
  /** The last place that gets a cache point. The one in `system` covers the tools too. */
  cache: 'messages' | 'system' | 'none';
  /** It takes a system prompt. */
  system: boolean;
  /** A message with tool results may hold nothing else. */
  resultsAlone: boolean;
  /** A tool result may have a `status`. */
  resultStatus: boolean;
  /** Reasoning without a signature is refused. */
  signedReasoning: boolean;
  /** It takes `$defs`, and keywords other than `type`, `properties` and `required` at a schema's root. */
  fullSchemas: boolean;
  maxTokens: number;
}

const cautious: Traits = {
  tools: 'stream',
  fineGrainedStreaming: false,
  cache: 'none',
  system: true,
  resultsAlone: false,
  resultStatus: false,
  signedReasoning: false,
  fullSchemas: false,
  maxTokens: Infinity,
};

/** Every row that matches applies, in order. Old models are the exceptions, so that a new one gets the best. */
const families: [RegExp, Partial<Traits>][] = [
  [
    /claude/,
    {
      fineGrainedStreaming: true,
      cache: 'messages',
      resultStatus: true,
      signedReasoning: true,
      fullSchemas: true,
    },
  ],
  [/claude-(v2|instant|3-(opus|sonnet|haiku|5-sonnet))/, { cache: 'none' }],
  [/nova/, { cache: 'system', resultStatus: true }],
  [/llama|mistral|mixtral|palmyra|writer/, { tools: 'whole', resultsAlone: true }],
  [/deepseek.r1|titan/, { tools: 'whole' }],
];

export function traitsOf(model: string): Traits {
  // The account's own part of an ARN says nothing of the family.
  const name = model.toLowerCase().replace(/^arn:.*\//, '');
  return families.reduce(
    (traits, [family, known]) => (family.test(name) ? { ...traits, ...known } : traits),
    cautious,
  );
}

/** What a refusal shows to be wrong with `traits`, if it is something that another request can do without. */
export function correctionFor(
  error: unknown,
  traits: Traits,
  maxTokens: number,
): Partial<Traits> | undefined {
  if (
    !(error instanceof Error) ||
    (error.name !== 'ValidationException' && error.name !== 'AccessDeniedException')
  )
    return undefined;
  const { message } = error;
  const refusesTools = /support tool use/i.test(message);
  const tokenLimit = Number(/model limit of (\d+)/i.exec(message)?.[1]);
  if (traits.fineGrainedStreaming && /beta flag|anthropic.beta/i.test(message))
    return { fineGrainedStreaming: false };
  if (traits.cache !== 'none' && /prompt caching|cache.?point/i.test(message)) return { cache: 'none' };
  if (refusesTools && /streaming/i.test(message))
    return traits.tools === 'stream' ? { tools: 'whole' } : undefined;
  if (refusesTools && traits.tools !== 'none') return { tools: 'none' };
  if (traits.system && /support system messages/i.test(message)) return { system: false };
  if (tokenLimit < Math.min(maxTokens, traits.maxTokens)) return { maxTokens: tokenLimit };
  return undefined;
}
