import { isWireEvent, type WireEvent } from '../../wire/events.js';
import type { BodyOf } from '../../wire/operations.js';
import { mergeInput, outcomeOf, settleVersion } from '../../wire/turn.js';
import { reportedMessages } from '../conversations/model-history.js';
import {
  findVersion,
  type StoredEvent,
  type StoredTurn,
  type StoredVersion,
} from '../conversations/records.js';
import type { SavedInput } from '../conversations/transaction.js';

/** A turn that the page has and the server lacks. Nothing in it is trusted. */
type ReportedTurn = NonNullable<BodyOf<'chat'>['transcript']>[number];

/** A stored event with a `key` stands for what the store holds there, which a page must never name. */
const pageEvents = (events: readonly unknown[]): WireEvent[] =>
  events.filter(isWireEvent).filter((event) => !('key' in event));

export function readerInput({
  views,
  values,
  actions,
  results,
}: ReportedTurn | BodyOf<'save_input'>): SavedInput {
  return {
    views,
    values,
    actions,
    results: results && pageEvents(results).filter((event) => event.type === 'block'),
  };
}

export function fromReport(report: ReportedTurn, conversation: string, index: number): StoredTurn {
  const { id, at = Date.now(), origin, message, scope, answer, actions = {} } = report;
  const given = pageEvents(report.events);
  const { edit, time_zone, locale } = given.find((event) => event.type === 'start') ?? {};
  const events: StoredEvent[] = [
    { type: 'start', id: answer, conversation, turn: index, scope, at, edit, time_zone, locale },
    ...given.filter(({ type }) => type !== 'start' && type !== 'end'),
    given.find(({ type }) => type === 'end') ?? { type: 'end' },
  ];
  const refused = events.some((event) => event.type === 'error' && event.code === 'blocked');
  const messages = refused ? [] : reportedMessages(message, events);
  const version: StoredVersion = { id: answer, message, ...outcomeOf(events), events, messages, parts: [] };
  mergeInput(version, readerInput(report));
  return { id, at, origin, index, scope, versions: [version], current: answer, actions, notes: [] };
}

/** The end of an answer can reach its reader and not the store, if that is down or the process is killed. */
export const isShorter = ({ state, length }: StoredVersion, shownLength: number): boolean =>
  state !== 'whole' && length < shownLength;

/** Takes the page's word for an answer of which it has more. Returns whether it had. */
export function completeFromReport(turn: StoredTurn, report: ReportedTurn, conversation: string): boolean {
  const [reported] = fromReport(report, conversation, turn.index).versions as [StoredVersion];
  const version = findVersion(turn, reported.id);
  if (!version || !isShorter(version, reported.length)) return false;
  settleVersion(turn, Object.assign(version, reported, { parts: version.parts, message: version.message }));
  return true;
}
