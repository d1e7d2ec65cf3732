import type { ApplyGuardrailRequest } from '@aws-sdk/client-bedrock-runtime';
import { tokensOf, type RequestBody, type ScriptedAnswer } from './script.js';

/** What the stand-in's guardrail does to text, in Converse and in ApplyGuardrail. */
export interface ScriptedGuardrail {
  block?: RegExp | undefined;
  /** Each match becomes `{NAME}`. */
  mask?: RegExp | undefined;
}

const blockedMessage = 'Sorry, the model cannot answer this.';

/** The texts as a reader may get them, and the assessment if the guardrail intervened. */
function judge(
  texts: string[],
  { block, mask }: ScriptedGuardrail = {},
): { texts: string[]; blocked: boolean; assessment?: object } {
  const firstMatch = (pattern?: RegExp): string | undefined =>
    pattern && texts.join('\n').match(pattern)?.[0];
  const [blocked, masked] = [firstMatch(block), firstMatch(mask)];
  if (blocked) {
    const assessment = { wordPolicy: { customWords: [{ match: blocked, action: 'BLOCKED' }] } };
    return { texts: [blockedMessage], blocked: true, assessment };
  }
  if (!masked) return { texts, blocked: false };
  const everywhere = new RegExp(mask!, `${mask!.flags.replace('g', '')}g`);
  const piiEntities = [{ match: masked, type: 'NAME', action: 'ANONYMIZED' }];
  return {
    texts: texts.map((text) => text.replace(everywhere, '{NAME}')),
    blocked: false,
    assessment: { sensitiveInformationPolicy: { piiEntities } },
  };
}

/** The body of an ApplyGuardrail response. */
export function applyGuardrail(
  { content = [] }: ApplyGuardrailRequest,
  guardrail?: ScriptedGuardrail,
): object {
  const { texts, assessment } = judge(
    content.map(({ text }) => text?.text ?? ''),
    guardrail,
  );
  return assessment
    ? { action: 'GUARDRAIL_INTERVENED', outputs: texts.map((text) => ({ text })), assessments: [assessment] }
    : { action: 'NONE', outputs: [], assessments: [{}] };
}

/** `answer` as Converse gives it under a guardrail, which reads its text and never its tool input. */
export function guardAnswer(
  answer: ScriptedAnswer,
  { guardrailConfig }: RequestBody,
  guardrail?: ScriptedGuardrail,
): ScriptedAnswer {
  if (!guardrailConfig || !guardrail) return answer;
  const written = answer.content.flatMap((step) =>
    'text' in step ? [[...tokensOf(step.text)].join('')] : [],
  );
  // In `async` mode the text has gone before it is judged.
  const late = guardrailConfig.streamProcessingMode === 'async';
  const { texts, blocked, assessment } = judge(written, guardrail);
  const sent = late ? written : texts;
  const content =
    blocked && !late
      ? [{ text: blockedMessage }]
      : answer.content.map((step) => ('text' in step ? { text: sent.shift()! } : step));
  if (!assessment) return { ...answer, content };
  const trace = {
    guardrail: { outputAssessments: { [guardrailConfig.guardrailIdentifier!]: [assessment] } },
  };
  return {
    content,
    stopReason: 'guardrail_intervened',
    ...(guardrailConfig.trace?.startsWith('enabled') && { trace }),
  };
}
