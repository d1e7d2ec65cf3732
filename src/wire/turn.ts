import { type EventOf, type WireEvent, stoppedReason } from './events.js';
import type { SheetSummary } from './sheets.js';

/** What the reader did to one answer. */
export interface ReaderInput {
  /** As in a snapshot. */
  views?: Record<string, unknown> | undefined;
  values?: Record<string, unknown> | undefined;
  /** The blocks that actions put in it. */
  results?: EventOf<'block'>[] | undefined;
}

/** A file that the server keeps for the reader. */
export interface Attachment {
  id: string;
  name: string;
  /** Its media type. */
  type: string;
  size: number;
  /** What was read of a CSV, TSV or XLSX file. */
  sheets?: SheetSummary[] | undefined;
}

export type Rating = 'good' | 'bad';

export const maxCommentLength = 2000;

/** One answer to a message. Retry adds another. */
export interface Version<Event = WireEvent> extends ReaderInput {
  id: string;
  message: string;
  attachments?: Attachment[] | undefined;
  rating?: Rating | undefined;
  state: 'running' | 'whole' | 'stopped' | 'failed';
  /** How much it holds: characters of text and input. */
  length: number;
  /** Absent where they must be fetched, as they are many or still coming. */
  events?: Event[] | undefined;
}

/** What began a turn, if not a typed message: a form that replies, or the result of an action. */
export type TurnOrigin = 'form' | 'action';

/** Starts what the model is told in the user's turn but not in their words. */
export const appPreface = '[From the app, not typed by the user]\n';

/** One message of a conversation, with its answers. The server and the chat hold it in the same shape. */
export interface Turn<V extends Version<unknown> = Version> {
  /** The message's id. */
  id: string;
  at: number;
  /** With `action`, its message is empty. */
  origin?: TurnOrigin | undefined;
  /** Its place in the server's conversation, if it has one. */
  index?: number | undefined;
  /** What the keys of its actions derive from. */
  scope: string;
  versions: V[];
  /** The id of the version that the reader sees and the model remembers. */
  current: string;
  /** The state of each action that was pressed, in any version. */
  actions: Record<string, unknown>;
}

const maxVersions = 20;

/** A message tells what this many of the latest live answers show, each in at most this many characters. */
export const maxLiveReports = 3;
export const longestLiveReport = 3000;

export const currentVersion = <V extends Version<unknown>>({ versions, current }: Turn<V>): V =>
  versions.find(({ id }) => id === current) ?? versions[0]!;

/**
 * The `edit` for the start of a new answer to `message` in `turn`. Answers to one message share a mark, and so their
 * forms. The first message has none.
 */
export function editMark({ versions }: Turn<Version<{ type: string }>>, message: string): string | undefined {
  const startOf = ({ events }: Version<{ type: string }>): EventOf<'start'> | undefined =>
    events?.find((event): event is EventOf<'start'> => event.type === 'start');
  const started = versions.filter(startOf);
  const same = started.find((version) => version.message === message);
  return same ? startOf(same)!.edit : started.at(-1)?.id;
}

/** How an answer with these events turned out. */
export function outcomeOf(events: readonly { type: string }[]): Pick<Version, 'state' | 'length'> {
  const all = events as WireEvent[];
  const sizeOf = (event: WireEvent): number =>
    'delta' in event ? event.delta.trim().length : +(event.type === 'block');
  const stopped = all.some((event) => event.type === 'end' && event.stop_reason === stoppedReason);
  return {
    state: stopped ? 'stopped' : all.some(({ type }) => type === 'error') ? 'failed' : 'whole',
    length: all.reduce((sum, event) => sum + sizeOf(event), 0),
  };
}

/**
 * Call it when `version` has ended. It becomes the current one if it is whole, or if it has more than a current one
 * that is not. So does the latest, if it answers an edit or if the reader stopped it while reading it.
 */
export function settleVersion<V extends Version<unknown>>(turn: Turn<V>, version: V): void {
  const shown = currentVersion(turn);
  const isChosen = version.message !== shown.message || (version.state === 'stopped' && version.length > 0);
  const isBetter = version.state === 'whole' || (shown.state !== 'whole' && version.length >= shown.length);
  if (isBetter || (isChosen && version === turn.versions.at(-1))) turn.current = version.id;
  if (turn.versions.length > maxVersions)
    turn.versions.splice(
      turn.versions.findIndex(({ id }) => id !== turn.current),
      1,
    );
}

/** Adds `more` to what is known. Each tab sends only what it changed, so none undoes another's work. */
export function mergeInput(input: ReaderInput, more: ReaderInput): void {
  if (more.views) input.views = { ...input.views, ...more.views };
  if (more.values) input.values = { ...input.values, ...more.values };
  const replaced = new Set(more.results?.map(({ id }) => id));
  if (more.results)
    input.results = [...(input.results ?? []).filter(({ id }) => !replaced.has(id)), ...more.results];
}
