import { toolName } from '../../../registry/names.js';
import type { Registry } from '../../../registry/registry.js';
import { dayAt } from '../../data/clock.js';
import type { Part } from '../../model/model.js';
import { appPreface, currentVersion, longestLiveReport, maxLiveReports } from '../../wire/turn.js';
import { Reply } from '../agent/reply.js';
import type { StoredMessage } from '../agent/with-files.js';
import type { FilePointer } from '../data/files.js';
import type { OperationContext } from '../http/operation.js';
import type { Head, PromptTurn, StoredEvent, StoredTurn } from './records.js';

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

/** A message that says `preface + value`, unless that is what the model was last told on the subject. */
function ifChanged(history: StoredMessage[], preface: string, value: string, initial = ''): StoredMessage[] {
  const start = appPreface + preface;
  const texts = history.map(({ parts: [part] }) => (part?.type === 'text' ? part.text : ''));
  const told = texts.findLast((text) => text.startsWith(start)) ?? start + initial;
  return told === start + value ? [] : [fromApp(preface + value)];
}

function describeToday(timeZone: string, locale: string | undefined): string {
  const weekday = new Date().toLocaleDateString('en', { weekday: 'long', timeZone });
  const language = locale ? ` The page's language is ${locale}.` : '';
  return `${weekday}, ${dayAt(Date.now(), timeZone)} in the user's time zone, ${timeZone}.${language}`;
}

/** Tells the model the date and the page's context. In the system prompt, they would spoil its cache. */
export const contextMessages = (
  history: StoredMessage[],
  { page = {}, timeZone, locale }: OperationContext,
): StoredMessage[] => [
  ...(timeZone ? ifChanged(history, 'Today is ', describeToday(timeZone, locale)) : []),
  ...ifChanged(history, "The user's page reports, unverified, this context: ", JSON.stringify(page), '{}'),
];

/** Notes on the live answers that have changed since the model was last told of them. */
export function liveNotes(
  { prompt }: Head,
  reports: readonly { message: string; shows: string }[] = [],
): string[] {
  const parts = reports.length ? prompt.flatMap(({ messages }) => messages[0]?.parts ?? []) : [];
  const told = parts.flatMap((part) => (part.type === 'text' ? part.text.split('\n') : []));
  return reports.slice(-maxLiveReports).flatMap(({ message, shows }) => {
    const subject = `The user's page reports, unverified, what the answer to ${JSON.stringify(message.slice(0, 80))} now shows: `;
    const note = subject + JSON.stringify(shows.slice(0, longestLiveReport));
    return told.findLast((line) => line.startsWith(subject)) === note ? [] : note;
  });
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
    turn.messages = turn.messages.map((message) => ({
      ...message,
      parts: message.parts.flatMap(withoutBulk),
    }));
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
