import { toolName } from '../../../registry/names.js';
import type { Registry } from '../../../registry/registry.js';
import { appPreface, currentVersion } from '../../answer/turn.js';
import type { Part } from '../../model/model.js';
import type {
  FilePointer,
  Head,
  PromptTurn,
  StoredEvent,
  StoredMessage,
  StoredTurn,
} from '../conversations/records.js';
import { Reply } from './reply.js';

/** Trimming goes further than it must, so that the cached start of the prompt seldom changes. */
const trimmedShare = 0.75;
/** An old result keeps this much of its start, which names its data set and columns if it has any. */
const stubLength = 200;

export const userMessage = (text: string, files: FilePointer[] = []): StoredMessage => ({
  role: 'user',
  parts: [...files, { type: 'text', text }],
});

const fromApp = (text: string): StoredMessage => userMessage(appPreface + text);

/** Takes the place of the user's message in a turn that an action has asked for. Its result is among the notes. */
export const followUpRequest = (): StoredMessage =>
  fromApp('Respond now to the result of the action that the user ran.');

const contextPreface = "The user's page reports, unverified, this context: ";

/** A message that tells the model the page's context, unless that is what it was last told. */
export function contextMessages(history: StoredMessage[], page: object | undefined): StoredMessage[] {
  const textOf = ({ parts: [part] }: StoredMessage): string => (part?.type === 'text' ? part.text : '');
  const preface = textOf(fromApp(contextPreface));
  const told = history.map(textOf).findLast((text) => text.startsWith(preface)) ?? `${preface}{}`;
  const message = fromApp(contextPreface + JSON.stringify(page ?? {}));
  return textOf(message) === told ? [] : [message];
}

export const withNotes = (notes: string[], messages: StoredMessage[]): StoredMessage[] =>
  notes.length ? [fromApp(notes.join('\n')), ...messages] : messages;

/** What a reader was sent of an answer, as the parts that the model would have written. */
function partsOf(events: readonly StoredEvent[]): { text: string; inputs: Map<string, string> } {
  let text = '';
  const inputs = new Map<string, string>();
  for (const event of events) {
    if (event.type === 'text') text += event.delta;
    if (event.type === 'tool_input')
      inputs.set(event.id ?? '', (inputs.get(event.id ?? '') ?? '') + event.delta);
  }
  return { text, inputs };
}

/** The history of an answer whose process died, from the events that it had written. */
export function recoveredMessages(
  asked: StoredMessage[],
  events: readonly StoredEvent[],
  registry: Registry,
): StoredMessage[] {
  const { text, inputs } = partsOf(events);
  const reply = new Reply();
  reply.take({ type: 'text', delta: text });
  for (const [id, delta] of inputs) {
    reply.take({ type: 'tool_start', id, name: toolName });
    reply.take({ type: 'tool_input', delta });
  }
  const results = [...inputs.keys()].map((id): Part<never> => ({
    type: 'tool_result',
    id,
    text: 'Shown to the user, as far as it got.',
  }));
  return [...asked, { role: 'assistant', parts: reply.close(registry) }, { role: 'user', parts: results }];
}

/** A turn that only the browser had. Anyone can send one, so it is quoted, and never passes for the model's own. */
export function reportedMessages(message: string, events: readonly StoredEvent[]): StoredMessage[] {
  const { text, inputs } = partsOf(events);
  const answer = [text, ...inputs.values()].filter(Boolean).join('\n');
  const asked = message ? `The user wrote: ${JSON.stringify(message)}\n` : '';
  const quoted = `${asked}The answer shown: ${JSON.stringify(answer)}`;
  return [
    fromApp(`The user's browser reports, unverified, an earlier exchange of this conversation.\n${quoted}`),
  ];
}

const withoutBulk = (part: Part<FilePointer>): Part<FilePointer>[] =>
  part.type === 'reasoning'
    ? []
    : part.type === 'tool_result' && part.text.length > 2 * stubLength
      ? [
          {
            ...part,
            text: `${part.text.slice(0, stubLength)}… (no longer kept; call the tool again for the rest)`,
          },
        ]
      : [part];

/** Old tool results and reasoning go first, and only then the oldest turns. */
function trim(turns: PromptTurn[], maxLength: number): void {
  const lengthOf = (turn: PromptTurn): number => JSON.stringify(turn).length;
  let total = JSON.stringify(turns).length;
  if (total <= maxLength) return;
  for (const turn of turns) {
    if (total <= maxLength * trimmedShare) return;
    total -= lengthOf(turn);
    turn.messages = turn.messages.map(({ role, parts }) => ({ role, parts: parts.flatMap(withoutBulk) }));
    total += lengthOf(turn);
  }
  while (turns.length > 1 && total > maxLength * trimmedShare) total -= lengthOf(turns.shift()!);
}

/** Makes the prompt hold the version of `turn` that the reader sees, unless the turn has been trimmed from it. */
export function remember({ prompt }: Head, turn: StoredTurn, maxLength: number): void {
  const entry = { index: turn.index, messages: withNotes(turn.notes, currentVersion(turn).messages) };
  const at = prompt.findIndex(({ index }) => index === turn.index);
  if (at >= 0) prompt[at] = entry;
  else if (turn.index > (prompt.at(-1)?.index ?? -1)) prompt.push(entry);
  trim(prompt, maxLength);
}

export const historyBefore = ({ prompt }: Head, index: number): StoredMessage[] =>
  prompt.flatMap((turn) => (turn.index < index ? turn.messages : []));
