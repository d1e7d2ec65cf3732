import { toolName } from '../../../registry/names.js';
import type { ScriptedAnswer } from '../../providers/bedrock/stand-in/index.js';
import { demoAnswers, followUps, type DemoAnswer } from './answers.js';

const unmatched: DemoAnswer = {
  ...followUps,
  text: 'The answers here are scripted, and there is none for that message. Try one of these.',
};

export function answerFor(prompt: string): DemoAnswer {
  const words = prompt.normalize('NFKC').toLowerCase();
  const hits = demoAnswers.map(({ keywords }) => words.match(keywords)?.length ?? 0);
  const most = Math.max(...hits);
  // Nearly any prompt may mention products, so on a tie the more particular answer, which comes later, wins.
  return most ? demoAnswers[hits.lastIndexOf(most)]! : unmatched;
}

export function demoScript({ prompt }: { prompt: string }): ScriptedAnswer {
  const { text, input } = answerFor(prompt);
  return { content: [{ text }, { tool: toolName, input }] };
}
