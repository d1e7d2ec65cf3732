import { digest, randomId } from '../actions/keys.js';
import { isObject, parseJson } from '../parse/json.js';
import { isWireEvent, type EventOf } from '../wire/events.js';
import { failureEvent } from '../wire/failures.js';
import type { Attachment } from '../wire/turn.js';
import { conversationMark } from './migrations/conversation-marks.js';
import { upgradeTurn } from './migrations/format-1.js';
import type { StorageAreas } from './page.js';
import type { Conversation, PageTurn, PageVersion } from './state/conversation.js';
import { anyone, type Owner } from './state/state.js';

const chatFormat = 2;

/** A data set longer than this is not cached if the server has it. */
const maxCachedData = 20_000;

/** `owner` is absent from what was written before the server could be asked. */
type Owned<Content> = Content & { genui_chat: number; owner?: Owner | undefined };
type TurnEntry = Owned<Omit<Conversation, 'turns' | 'revision'> & { turn: PageTurn }>;

/** Where a tab is: its conversation, and what is typed and not sent. */
export interface Place {
  key: string;
  draft: string;
  attachments?: Attachment[] | undefined;
}

export const ownerIn = ({ user, owner, conversation }: Omit<EventOf<'start'>, 'type'>): Owner =>
  user ?? (owner ? conversationMark(conversation, owner) : anyone);

function put(area: Storage | undefined, key: string, value: object): boolean {
  try {
    area?.setItem(key, JSON.stringify(value));
    return !!area;
  } catch {
    return false;
  }
}

const isVersion = (version: PageVersion): boolean =>
  isObject(version) &&
  typeof version.message === 'string' &&
  (!version.events || (Array.isArray(version.events) && version.events.every(isWireEvent)));

const isTurnEntry = (entry: TurnEntry | undefined): entry is TurnEntry =>
  !!entry?.genui_chat &&
  Array.isArray(entry.turn?.versions) &&
  entry.turn.versions.length > 0 &&
  entry.turn.versions.every(isVersion);

function withEvents(
  turn: PageTurn,
  change: (events: NonNullable<PageVersion['events']>) => PageVersion['events'],
): PageTurn {
  const versions = turn.versions.map((version) => {
    const events = version.events && change(version.events);
    const isSame = version.events?.every((event, at) => event === events![at]) ?? true;
    return isSame ? version : { ...version, events, partial: true };
  });
  return { ...turn, versions };
}

/**
 * A chat's conversations in Web Storage. Each turn has its own key and names its owner, so saving costs the same
 * however long a conversation is, a damaged entry costs one turn, and a tab writes only what it changed.
 */
export class Cache {
  readonly #prefix: string;
  readonly #placeKey: string;
  readonly #area: Storage | undefined;
  /** The tab's own place goes before the one that all tabs share. */
  readonly #placeAreas: Storage[];
  /** Holds a random mark of the last sign-out, for tabs that were not there to hear of it. */
  readonly #resetKey: string;
  #lastReset: string | undefined;

  constructor(
    name: string,
    private readonly storage: StorageAreas | undefined,
  ) {
    this.#prefix = `genui-chat:${name}:`;
    this.#placeKey = `${this.#prefix}place`;
    this.#resetKey = `genui-reset:${digest(name)}`;
    this.#area = storage?.[storage.kind];
    this.#placeAreas = [...new Set([this.#area && storage?.session, this.#area])].filter((area) => !!area);
    this.#lastReset = this.#read<Owned<Place> & { reset?: string }>(this.#placeKey, storage?.session)?.reset;
    if (this.wasResetElsewhere()) this.eraseTab();
    this.#upgrade();
  }

  /** For a sign-out. Erases all that this tab can reach, and leaves the others a mark. */
  reset(): void {
    this.keepOnly([]);
    put(this.storage?.local, this.#resetKey, { mark: randomId() });
  }

  /** Until `eraseTab`, nothing is then written: it would be the last reader's. */
  wasResetElsewhere(): boolean {
    return (this.#resetMark() ?? this.#lastReset) !== this.#lastReset;
  }

  /** Erases what only this tab has, after a sign-out in any tab. */
  eraseTab(): void {
    const area = this.storage?.session;
    for (const key of area ? this.#keys(area) : []) area!.removeItem(key);
    this.#lastReset = this.#resetMark();
  }

  /** The owner of each entry, that of the tab's place first. */
  owners(): (Owner | undefined)[] {
    return [
      ...new Set([...this.#places(), ...this.#turns().map(([, entry]) => entry)].map(({ owner }) => owner)),
    ];
  }

  /** Erases all that is not known by one of these names, and gives the rest the first. */
  keepOnly(names: readonly (Owner | undefined)[]): void {
    for (const area of this.#placeAreas) {
      for (const key of this.#keys(area)) {
        const entry = this.#read<Owned<object>>(key, area);
        if (!entry || !names.includes(entry.owner)) area.removeItem(key);
        else if (entry.owner !== names[0]) put(area, key, { ...entry, owner: names[0] });
      }
    }
  }

  place(owner: Owner): Place | undefined {
    return this.#places().find((place) => place.owner === owner);
  }

  savePlace(owner: Owner | undefined, place: Place): void {
    for (const area of this.wasResetElsewhere() ? [] : this.#placeAreas)
      put(area, this.#placeKey, { genui_chat: chatFormat, owner, reset: this.#lastReset, ...place });
  }

  conversations(owner: Owner): Conversation[] {
    const all = new Map<string, Conversation>();
    const entries = this.#turns().flatMap(([, entry]) => (entry.owner === owner ? [entry] : []));
    for (const { key, id, durable, title, turn } of entries.sort((a, b) => a.turn.at - b.turn.at)) {
      const { turns = [], ...earlier }: Partial<Conversation> = all.get(key) ?? {};
      turns.push(turn);
      all.set(key, {
        key,
        id: id ?? earlier.id,
        durable: durable ?? earlier.durable,
        title: title ?? earlier.title,
        turns,
      });
    }
    return [...all.values()];
  }

  /** One turn as it is stored, which may be by another tab. */
  turn(owner: Owner | undefined, { key }: Conversation, id: string): PageTurn | undefined {
    const entry = this.#read<TurnEntry>(`${this.#prefix}${key}:${id}`);
    return isTurnEntry(entry) && entry.owner === owner ? entry.turn : undefined;
  }

  /** Returns false if storage is full or blocked. Older turns may then have made room for it. */
  saveTurn(owner: Owner | undefined, { key, id, durable, title }: Conversation, turn: PageTurn): boolean {
    if (!this.storage || this.wasResetElsewhere()) return true;
    const name = `${this.#prefix}${key}:${turn.id}`;
    const entry = (turn: PageTurn): TurnEntry => ({
      genui_chat: chatFormat,
      owner,
      key,
      id,
      durable,
      title,
      turn,
    });
    const withoutData = (most: number): PageTurn =>
      withEvents(turn, (events) =>
        events.filter((event) => event.type !== 'data' || JSON.stringify(event).length <= most),
      );
    if (put(this.#area, name, entry(durable ? withoutData(maxCachedData) : turn))) return true;
    if (this.#area && !this.#putInPlaceOfOlder(name, entry(withoutData(0))))
      put(this.#area, name, entry(withEvents(turn, () => [failureEvent('too_large')])));
    return false;
  }

  /** Removes one turn, or by default the whole conversation. */
  remove({ key }: Conversation, turn?: PageTurn): void {
    const prefix = `${this.#prefix}${key}:`;
    for (const name of this.#keys())
      if (turn ? name === prefix + turn.id : name.startsWith(prefix)) this.#area!.removeItem(name);
  }

  #resetMark(): string | undefined {
    const area = this.storage?.local;
    return area && this.#read<{ mark: string }>(this.#resetKey, area)?.mark;
  }

  /** Gives up the oldest turns until `entry` fits, those that a server has first. If it never does, they are put back. */
  #putInPlaceOfOlder(name: string, entry: TurnEntry): boolean {
    const rank = ({ durable, key }: TurnEntry): number => (durable ? 0 : 2) + Number(key === entry.key);
    const others = this.#turns().filter(([other]) => other !== name);
    others.sort(([, a], [, b]) => rank(a) - rank(b) || a.turn.at - b.turn.at);
    for (let removed = 0; !put(this.#area, name, entry); removed++) {
      if (removed === others.length) {
        for (const [other, older] of others) put(this.#area, other, older);
        return false;
      }
      this.#area!.removeItem(others[removed]![0]);
    }
    return true;
  }

  /** Rewrites the one conversation of format 1. */
  #upgrade(): void {
    const area = this.#area;
    const draftKey = `${this.#prefix}draft`;
    const old = this.#keys().flatMap((name) => {
      const upgraded = name.slice(this.#prefix.length).includes(':')
        ? undefined
        : upgradeTurn(this.#read(name));
      return upgraded ? [{ name, ...upgraded }] : [];
    });
    const draft = area?.getItem(draftKey) ?? '';
    if (!area || (!old.length && !draft)) return;
    const start = old.sort((a, b) => a.turn.at - b.turn.at).findLast((one) => one.start?.conversation)?.start;
    const owner = ownerIn(start ?? {});
    const conversation = { key: start?.conversation ?? 'format-1', id: start?.conversation, turns: [] };
    for (const { name, turn } of old) {
      area.removeItem(name);
      this.saveTurn(owner, conversation, turn);
    }
    area.removeItem(draftKey);
    this.savePlace(owner, { key: conversation.key, draft });
  }

  #places(): Owned<Place>[] {
    const places = this.#placeAreas.map((area) => this.#read<Owned<Place>>(this.#placeKey, area));
    return places.filter((place) => typeof place?.draft === 'string') as Owned<Place>[];
  }

  #turns(): [name: string, entry: TurnEntry][] {
    return this.#keys().flatMap((name) => {
      const entry = this.#read<TurnEntry>(name);
      return isTurnEntry(entry) ? [[name, entry] as [string, TurnEntry]] : [];
    });
  }

  #keys(area = this.#area): string[] {
    return Object.keys(area ?? {}).filter((key) => key.startsWith(this.#prefix));
  }

  #read<Entry>(key: string, area = this.#area): Entry | undefined {
    const entry = parseJson(area?.getItem(key) ?? '');
    return isObject(entry) ? (entry as Entry) : undefined;
  }
}
