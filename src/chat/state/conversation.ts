import { randomId } from '../../actions/keys.js';
import { readState } from '../../actions/state.js';
import { currentVersion, mergeInput, type ReaderInput, type Turn, type Version } from '../../wire/turn.js';

export interface SavedInput extends ReaderInput {
  actions?: Record<string, unknown> | undefined;
}

export interface PageVersion extends Version {
  /** `events` lacks a large data set, which the server has. */
  partial?: boolean | undefined;
  /** While it is running: the id of the last of `events`. */
  position?: number | undefined;
  /** What the reader did that the server has not confirmed. */
  unsaved?: SavedInput | undefined;
  /** A retry or an edit that no back end is known to have. It is the turn's last version, and never `current`. */
  unsent?: boolean | undefined;
}

export interface PageTurn extends Turn<PageVersion> {
  /** No back end is known to have its message. */
  unsent?: boolean | undefined;
}

/** What the page knows of one conversation. */
export interface Conversation {
  /** Names it in the cache. */
  key: string;
  /** What the back end calls it. */
  id?: string | undefined;
  /** Whether the server keeps it. Absent until its first answer starts. */
  durable?: boolean | undefined;
  /** Set if the reader has renamed it. */
  title?: string | undefined;
  /** The server's count of changes, as of the last read. */
  revision?: number | undefined;
  turns: PageTurn[];
}

export const newConversation = (): Conversation => ({ key: randomId(), turns: [] });

export const failureOf = ({ events }: PageVersion): string | undefined =>
  events?.find((event) => event.type === 'error')?.code;

export const hasBlocks = ({ events = [] }: PageVersion): boolean =>
  events.some(({ type }) => type === 'tool_input' || type === 'block');

export const hasUnsent = (turn: PageTurn): boolean => !!(turn.unsent || turn.versions.at(-1)!.unsent);

/** The version whose message is on show: an edit that is being answered or was not sent, or else the current one. */
export function shownVersion(turn: PageTurn): PageVersion {
  const [current, last] = [currentVersion(turn), turn.versions.at(-1)!];
  return last.message !== current.message && (last.unsent || last.state === 'running') ? last : current;
}

/** The versions whose answers are on show. During a retry, the earlier answer stays above the new one. */
export function shownAnswers(turn: PageTurn): PageVersion[] {
  const [shown, last] = [shownVersion(turn), turn.versions.at(-1)!];
  if (last === shown || last.state !== 'running') return [shown];
  return shown.length ? [shown, last] : [last];
}

/** The versions that the reader can step between. An empty one counts only if its message would be lost without it. */
export function selectableVersions({ versions, current }: PageTurn): PageVersion[] {
  const ended = versions.filter(
    ({ id, state, unsent }) => id === current || (state !== 'running' && !unsent),
  );
  const answered = ended.filter(({ id, length }) => id === current || length);
  const isOnlyOne = (version: PageVersion): boolean =>
    version === [...ended, ...answered].findLast(({ message }) => message === version.message);
  return ended.filter((version) => answered.includes(version) || isOnlyOne(version));
}

/** Adds what the reader did. The receipt of an action that runs once is never taken back. */
export function applyInput(turn: PageTurn, version: PageVersion, input: SavedInput = {}): void {
  mergeInput(version, input);
  const receipts = Object.entries(turn.actions).filter(([, value]) => {
    const state = readState(value);
    return state?.cause === 'done' && !state.repeatable;
  });
  turn.actions = { ...turn.actions, ...input.actions, ...Object.fromEntries(receipts) };
}

/** As `applyInput`, and notes that the server has yet to get it, if one keeps the conversation. */
export function recordInput(
  { durable }: Conversation,
  turn: PageTurn,
  version: PageVersion,
  input: SavedInput,
): void {
  applyInput(turn, version, input);
  if (durable === false) return;
  const unsaved = (version.unsaved = { ...version.unsaved });
  mergeInput(unsaved, input);
  if (input.actions) unsaved.actions = { ...unsaved.actions, ...input.actions };
}
