import type { Message } from './model.js';

/** Text that was cut may end in half a character, which is not valid in a request's JSON. */
export const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD');

/** A model can invent a name that its provider would not take back. */
export const portableToolName = (name: string): string =>
  name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';

/** Text beside tool results is refused by some models, and makes Claude reply with nothing. So a word goes between. */
function separateResults(message: Message): Message[] {
  const results = message.parts.filter(({ type }) => type === 'tool_result');
  const rest = message.parts.filter(({ type }) => type !== 'tool_result');
  if (!results.length || !rest.length) return [message];
  return [
    { role: 'user', parts: results },
    { role: 'assistant', parts: [{ type: 'text', text: 'Done.' }] },
    { role: 'user', parts: rest },
  ];
}

/** A history as the strictest providers take it: roles alternate, nothing is blank, and no text follows a tool call. */
export function alternating(history: Message[]): Message[] {
  const messages: Message[] = [];
  for (const { role, parts: all } of history) {
    const parts = all.filter((part) => part.type !== 'text' || part.text.trim());
    if (parts.every(({ type }) => type === 'reasoning')) continue;
    const last = messages.at(-1);
    if (last?.role === role) last.parts.push(...parts);
    else messages.push({ role, parts });
  }
  for (const { parts } of messages)
    parts.sort((a, b) => Number(a.type === 'tool_call') - Number(b.type === 'tool_call'));
  return messages.flatMap(separateResults);
}
