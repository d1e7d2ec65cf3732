import { defaultRegistry } from '../../registry/blocks/index.js';
import type { WireEvent } from '../wire/events.js';
import { Answer, type AnswerOptions } from './answer.js';

/** Reads a whole answer: JSON text in any accepted shape, or a list of wire events. */
export async function readAnswer(
  input: string | Iterable<WireEvent>,
  { registry = defaultRegistry, ...options }: AnswerOptions = {},
): Promise<Answer> {
  const answer = new Answer(registry, options);
  for (const event of typeof input === 'string' ? [{ type: 'tool_input', delta: input } as const] : input)
    answer.push(event);
  if (!answer.final) answer.push({ type: 'end' });
  await answer.load();
  return answer;
}
