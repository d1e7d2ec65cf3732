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
  /** A tool result may have a `status`. */
  resultStatus: boolean;
  /** Its signed reasoning is sent back. */
  reasoning: boolean;
  /** `greedy`: temperature 0 and topK 1 unless you set them. `none`: it refuses such settings, so they are left out. */
  sampling: 'given' | 'greedy' | 'none';
  /** It takes `$defs`, and keywords other than `type`, `properties` and `required` at a schema's root. */
  fullSchemas: boolean;
  /** It cites the documents that it is given. Claude sees a PDF's pictures only then. */
  citations: boolean;
  maxTokens: number;
}

const cautious: Traits = {
  tools: 'stream',
  fineGrainedStreaming: false,
  cache: 'none',
  system: true,
  resultStatus: false,
  reasoning: true,
  sampling: 'given',
  fullSchemas: false,
  citations: false,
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
      fullSchemas: true,
      citations: true,
    },
  ],
  [/claude-(v2|instant|3-(opus|sonnet|haiku|5-sonnet))/, { cache: 'none' }],
  [/nova/, { cache: 'system', resultStatus: true, sampling: 'greedy' }],
  [/nova-(micro|lite|pro)/, { maxTokens: 10_000 }],
  [/llama|mistral|mixtral|palmyra|writer|deepseek.r1|titan/, { tools: 'whole' }],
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
  if (traits.citations && /citation/i.test(message)) return { citations: false };
  if (traits.system && /support system messages/i.test(message)) return { system: false };
  if (traits.reasoning && /bound to a different conversation|reasoning content|`signature`/i.test(message))
    return { reasoning: false };
  if (
    traits.sampling !== 'none' &&
    /(temperature|top_?[pk])\W.*(deprecated|not (supported|permitted))/i.test(message)
  )
    return { sampling: 'none' };
  if (tokenLimit < Math.min(maxTokens, traits.maxTokens)) return { maxTokens: tokenLimit };
  return undefined;
}
