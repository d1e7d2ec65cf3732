import {
  currentVersion,
  mergeInput,
  outcomeOf,
  settleVersion,
  type ReaderInput,
  type Turn,
  type Version,
} from '../../src/answer/turn.js';
import type { WireEvent } from '../../src/wire/events.js';
import { failureEvent } from '../../src/wire/failures.js';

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
  /** The server keeps it, and this is a copy. Otherwise the cache is all there is. */
  durable?: boolean | undefined;
  /** Set if the reader has renamed one that only the cache has. */
  title?: string | undefined;
  /** The server's count of changes, as of the last reading. */
  revision?: number | undefined;
  turns: PageTurn[];
}

export const failureOf = ({ events }: PageVersion): string | undefined =>
  events?.find((event) => event.type === 'error')?.code;

export function addInput(input: SavedInput, more: SavedInput): SavedInput {
  mergeInput(input, more);
  if (more.actions) input.actions = { ...input.actions, ...more.actions };
  return input;
}

export function applyInput(turn: PageTurn, version: PageVersion, input: SavedInput = {}): void {
  mergeInput(version, input);
  turn.actions = { ...turn.actions, ...input.actions };
}

/** Ends a version with these last events. */
export function endVersion(turn: PageTurn, version: PageVersion, ...closing: WireEvent[]): void {
  const events = [...(version.events ?? []), ...closing];
  Object.assign(version, { events }, outcomeOf(events));
  settleVersion(turn, version);
}

/** For an answer that nobody can give the rest of. */
export const cutVersion = (turn: PageTurn, version: PageVersion): void =>
  endVersion(turn, version, failureEvent('disconnected'), { type: 'end' });

const inputOf = ({ views, values, results }: ReaderInput, { actions }: Turn): string =>
  JSON.stringify([views ?? {}, values ?? {}, results ?? [], actions]);

/** A version keeps its identity, and so its element, unless the server has something else for it. */
function mergeTurn(
  local: PageTurn,
  remote: PageTurn,
  isArriving: (version: PageVersion) => boolean,
): PageTurn {
  const pairs = remote.versions.map(
    (theirs) => [theirs, local.versions.find(({ id }) => id === theirs.id)] as const,
  );
  for (const [theirs, ours] of pairs) {
    applyInput(remote, theirs, (theirs.unsaved = ours?.unsaved));
    // Another tab may have sent the same form first, with other values.
    if (ours) ours.message = theirs.message;
  }
  const versions = pairs.map(([theirs, ours]) => {
    if (!ours || isArriving(ours)) return ours ?? theirs;
    const sameAnswer =
      ours.state === 'whole' || (ours.state === theirs.state && ours.length === theirs.length);
    if (!sameAnswer || !ours.events) return theirs;
    const { views, values, results, rating } = theirs;
    ours.rating = rating;
    return inputOf(ours, local) === inputOf(theirs, remote) ? ours : { ...ours, views, values, results };
  });
  return Object.assign(local, remote, { versions, unsent: false });
}

/** Takes in the last of the server's turns. One that only the page has stays before the turn that followed it. */
export function mergeTurns(
  conversation: Conversation,
  remote: PageTurn[],
  isArriving: (version: PageVersion) => boolean,
): void {
  const ids = new Set(remote.map(({ id }) => id));
  const first = remote[0]?.index ?? 0;
  const isEarlier = ({ index, id }: PageTurn): boolean =>
    index !== undefined && index < first && !ids.has(id);
  // With a gap before the run, the earlier turns are fetched again when the reader scrolls to them.
  const joins = conversation.turns.some((turn) => isEarlier(turn) && turn.index === first - 1);
  const earlier: PageTurn[] = [];
  const known = new Map<string, { turn: PageTurn; before: PageTurn[] }>();
  const own: PageTurn[] = [];
  for (const turn of conversation.turns) {
    if (ids.has(turn.id)) known.set(turn.id, { turn, before: own.splice(0) });
    else if (isEarlier(turn)) earlier.push(...own.splice(0), ...(joins ? [turn] : []));
    else own.push(Object.assign(turn, { index: undefined }));
  }
  // If the two share no turn, the server began afresh after losing these.
  if (!known.size && !earlier.length)
    earlier.push(...own.splice(0, own.findLastIndex(({ unsent }) => !unsent) + 1));
  const merged = remote.flatMap((theirs) => {
    const { turn, before = [] } = known.get(theirs.id) ?? {};
    return [...before, turn ? mergeTurn(turn, theirs, isArriving) : theirs];
  });
  conversation.turns = [...earlier, ...merged, ...own];
}

/** As many of the last of `turns` as fit in `maxBytes` of JSON, for a server that lacks them. */
export function transcriptOf(turns: readonly PageTurn[], maxBytes: number): object[] {
  const reported: object[] = [];
  for (const turn of turns.toReversed()) {
    const { id: answer, message, events = [], views, values, results } = currentVersion(turn);
    const { id, at, origin, scope, actions } = turn;
    const whole = { id, at, origin, scope, message, answer, events, views, values, results, actions };
    const smaller = { ...whole, events: events.filter(({ type }) => type !== 'data') };
    const least = { id, at, origin, scope, message, answer, actions, events: [failureEvent('too_large')] };
    const bytesOf = (form: object): number => new Blob([JSON.stringify(form)]).size + 1;
    const fitting = [whole, smaller, least].find(
      (form) => bytesOf(form) <= (form === whole ? maxBytes / 4 : maxBytes),
    );
    if (!fitting) break;
    maxBytes -= bytesOf(fitting);
    reported.unshift(fitting);
  }
  return reported;
}
