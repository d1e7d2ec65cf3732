import type { Attachment } from '../../src/answer/turn.js';
import { isObject, parseJson } from '../../src/parse/json.js';
import { isWireEvent } from '../../src/wire/events.js';
import { failureEvent } from '../../src/wire/failures.js';
import { upgradeTurn } from './cache-format-1.js';
import type { Conversation, PageTurn, PageVersion } from './conversation.js';
import { ownerIn, type Owner } from './identity.js';

export const chatFormat = 2;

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

function areaOf(kind: 'session' | 'local'): Storage | undefined {
  try {
    return kind === 'local' ? localStorage : sessionStorage;
  } catch {
    // The browser blocks storage here, as in a sandboxed frame.
    return undefined;
  }
}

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
  /** Something that no server has could not be stored, because storage is full or blocked. */
  incomplete = false;
  readonly #prefix: string;
  readonly #placeKey: string;
  readonly #area: Storage | undefined;
  /** The tab's own place goes before the one that all tabs share. */
  readonly #placeAreas: Storage[];

  constructor(
    private readonly kind: string | undefined,
    name: string,
  ) {
    this.#prefix = `genui-chat:${name}:`;
    this.#placeKey = `${this.#prefix}place`;
    this.#area = kind === 'none' ? undefined : areaOf(kind === 'local' ? 'local' : 'session');
    this.#placeAreas = [...new Set([this.#area && areaOf('session'), this.#area])].filter((area) => !!area);
    this.#upgrade();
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
    this.incomplete &&= names.length > 0;
  }

  place(owner: Owner): Place | undefined {
    return this.#places().find((place) => place.owner === owner);
  }

  savePlace(owner: Owner | undefined, place: Place): void {
    for (const area of this.#placeAreas)
      put(area, this.#placeKey, { genui_chat: chatFormat, owner, ...place });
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

  /** `change` is given the turn as it is stored, which another tab may have written since this one read it. */
  saveTurn(
    owner: Owner | undefined,
    conversation: Conversation,
    own: PageTurn,
    change?: (stored: PageTurn) => void,
  ): void {
    if (this.kind === 'none') return;
    const { key, id, durable, title } = conversation;
    const name = `${this.#prefix}${key}:${own.id}`;
    const stored = change && this.#read<TurnEntry>(name);
    let turn = own;
    if (isTurnEntry(stored)) change!((turn = stored.turn));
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
    if (put(this.#area, name, entry(durable ? withoutData(maxCachedData) : turn))) return;

    this.incomplete ||= !durable;
    if (!this.#area || this.#putInPlaceOfOlder(name, entry(withoutData(0)))) return;
    const least = withEvents(turn, () => [failureEvent('too_large')]);
    put(this.#area, name, entry(least));
  }

  remove({ key }: Pick<Conversation, 'key'>): void {
    for (const name of this.#keys())
      if (name.startsWith(`${this.#prefix}${key}:`)) this.#area!.removeItem(name);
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
