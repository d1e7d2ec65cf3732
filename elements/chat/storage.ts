import { asSnapshot, type Snapshot } from '../../src/answer/snapshot.js';
import { isWireEvent } from '../../src/wire/events.js';
import { failureEvent } from '../../src/wire/failures.js';

export const chatFormat = 1;

/** One message and its answer, as stored. */
export interface SavedTurn {
  id: string;
  /** Orders the turns. */
  at: number;
  message: string;
  answer: Snapshot;
  stopped: boolean;
}

function parseTurn(text: string | null): SavedTurn[] {
  try {
    const { genui_chat, id, at, message, answer, stopped } = JSON.parse(text!) as Record<string, unknown>;
    const snapshot = asSnapshot(answer);
    if (!genui_chat || typeof id !== 'string' || typeof message !== 'string' || !snapshot) return [];
    const events = snapshot.events.filter(isWireEvent);
    return [{ id, at: Number(at) || 0, message, answer: { ...snapshot, events }, stopped: !!stopped }];
  } catch {
    return [];
  }
}

/**
 * One conversation in Web Storage. Each turn has its own key, so saving costs the same however long the
 * conversation is, a damaged entry costs one turn, and two tabs do not overwrite each other.
 */
export class ChatStorage {
  /** Something could not be stored, because storage is full or blocked. */
  incomplete = false;
  readonly #prefix: string;
  readonly #area: Storage | undefined;
  /** What this tab last stored or read of each turn, oldest first. */
  readonly #known = new Map<string, string>();

  constructor(
    private readonly kind: string | undefined,
    name: string,
  ) {
    this.#prefix = `genui-chat:${name}:`;
    try {
      if (kind !== 'none') this.#area = kind === 'local' ? localStorage : sessionStorage;
    } catch {
      // The browser blocks storage here, as in a sandboxed frame.
    }
  }

  get draft(): string {
    return this.#area?.getItem(`${this.#prefix}draft`) ?? '';
  }

  set draft(text: string) {
    if (!text || !this.#put(`${this.#prefix}draft`, text)) this.#area?.removeItem(`${this.#prefix}draft`);
  }

  load(): SavedTurn[] {
    const keys = this.#keys().filter((key) => !key.endsWith(':draft'));
    const turns = keys.flatMap((key) => parseTurn(this.#area!.getItem(key))).sort((a, b) => a.at - b.at);
    for (const { id } of turns) this.#known.set(this.#prefix + id, this.#area!.getItem(this.#prefix + id)!);
    return turns;
  }

  save(turn: SavedTurn): void {
    const key = this.#prefix + turn.id;
    const text = JSON.stringify({ genui_chat: chatFormat, ...turn });
    if (this.kind === 'none' || this.#known.get(key) === text) return;
    this.#known.set(key, text);
    if (this.#put(key, text)) return;
    this.incomplete = true;
    if (!this.#area || this.#putInPlaceOfOlder(key, text)) return;
    const start = turn.answer.events.filter(({ type }) => type === 'start');
    const answer = { ...turn.answer, events: [...start, failureEvent('too_large')], views: {} };
    this.#put(key, JSON.stringify({ genui_chat: chatFormat, ...turn, answer }));
  }

  clear(): void {
    for (const key of this.#keys()) this.#area!.removeItem(key);
    this.#known.clear();
    this.incomplete = false;
  }

  /** Gives up the oldest turns until `text` fits. If it never does, they are put back. */
  #putInPlaceOfOlder(key: string, text: string): boolean {
    const removed: [string, string][] = [];
    for (const older of this.#known.keys()) {
      if (older === key) break;
      const stored = this.#area!.getItem(older);
      if (!stored) continue;
      removed.push([older, stored]);
      this.#area!.removeItem(older);
      if (this.#put(key, text)) return true;
    }
    for (const entry of removed) this.#put(...entry);
    return false;
  }

  #keys(): string[] {
    return Object.keys(this.#area ?? {}).filter((key) => key.startsWith(this.#prefix));
  }

  #put(key: string, text: string): boolean {
    try {
      this.#area?.setItem(key, text);
      return !!this.#area;
    } catch {
      return false;
    }
  }
}
