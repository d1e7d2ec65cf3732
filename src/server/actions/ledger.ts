import { paramsText } from '../../../registry/canonical.js';
import type { ActionCall, Outcome, Recorded } from '../../actions/protocol.js';
import type { Store } from '../stores/store.js';

const minute = 60_000;
/** How long a key is remembered. A repeatable action makes a new key for each press, so its time is short. */
const retention = { once: 24 * 60 * minute, repeatable: 10 * minute };
const confirmationTtl = 5 * minute;
/** A run that has reported nothing after this long has lost its process. */
const longestRun = 5 * minute;
/** How long a duplicate request waits for the first one's result. */
const longestWait = 10_000;
const longestPause = 500;

/** Any record may hold a result of `small` characters, and a few of each client's may hold one of `large`. */
const resultLength = { small: 1000, large: 64_000 };
const largeResultsPerClient = 25;

interface Entry {
  fingerprint: string;
  started: number;
  outcome?: Recorded;
}

async function sha256(parts: unknown[]): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(parts)));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** What the store holds about one press of a button: whether it was confirmed, and whether it has run. */
export class Ledger {
  private constructor(
    private readonly store: Store,
    /** Stands for the owner, the type and the key. */
    readonly id: string,
    private readonly fingerprint: string,
    readonly retention: number,
  ) {}

  static async open(store: Store, owner: string, call: ActionCall, repeatable: boolean): Promise<Ledger> {
    const [id, fingerprint] = await Promise.all([
      sha256([owner, call.type, call.key]),
      sha256([paramsText(call.params)]),
    ]);
    return new Ledger(store, id, fingerprint, repeatable ? retention.repeatable : retention.once);
  }

  /** What became of this key, whatever its params were. */
  async peek(): Promise<Recorded | undefined> {
    const entry = await this.#read();
    return entry && this.#outcomeOf(entry);
  }

  /** The outcome of an earlier request with this key. If that is still running, it is waited for. */
  async replay(): Promise<Outcome | undefined> {
    const deadline = Date.now() + longestWait;
    let entry = await this.#read();
    if (!entry) return undefined;
    for (let pause = 20; entry; pause = Math.min(pause * 2, longestPause)) {
      if (entry.fingerprint !== this.fingerprint) return { status: 'conflict' };
      const outcome = this.#outcomeOf(entry);
      if (outcome.status !== 'pending' || Date.now() > deadline) return outcome;
      await new Promise((resolve) => setTimeout(resolve, pause));
      entry = await this.#read();
    }
    return { status: 'failed' };
  }

  /** Resolves to true for exactly one request. The claim outlives a crash, so a lost run is never repeated. */
  claim(): Promise<boolean> {
    return this.store.add(`action:${this.id}`, this.#entry(), this.retention);
  }

  /** Counts a run against `client`, for as long as its record is kept, and resolves to the count. */
  countFor(client: string, what = 'records'): Promise<number> {
    return this.store.increment(`rate:${what}:${this.retention}:${client}`, this.retention);
  }

  /** Past the client's share, a record keeps only that the action ran and the start of its message. */
  async record(outcome: Recorded, client: string): Promise<void> {
    const { length } = JSON.stringify(outcome);
    const fits =
      length <= resultLength.small ||
      (length <= resultLength.large &&
        (await this.countFor(client, 'large-records')) <= largeResultsPerClient);
    const message = outcome.status === 'done' ? outcome.message : undefined;
    const brief = {
      status: outcome.status,
      message: message && message.length > 150 ? `${message.slice(0, 150)}…` : message,
    };
    await this.store.set(`action:${this.id}`, this.#entry(fits ? outcome : brief), this.retention);
  }

  release(): Promise<void> {
    return this.store.delete(`action:${this.id}`);
  }

  /** A token that is good for this owner, type, key, params and target, and for nothing else. */
  async issueConfirmation(target: string): Promise<string> {
    const token = crypto.randomUUID();
    await this.store.set(await this.#confirmationKey(token, target), '1', confirmationTtl);
    return token;
  }

  async isConfirmed(token: string, target: string): Promise<boolean> {
    return !!(await this.store.get(await this.#confirmationKey(token, target)));
  }

  async #confirmationKey(token: string, target: string): Promise<string> {
    return `confirmation:${await sha256([token, this.id, this.fingerprint, target])}`;
  }

  #entry(outcome?: Recorded): string {
    return JSON.stringify({ fingerprint: this.fingerprint, started: Date.now(), outcome } satisfies Entry);
  }

  async #read(): Promise<Entry | undefined> {
    const text = await this.store.get(`action:${this.id}`);
    return text ? (JSON.parse(text) as Entry) : undefined;
  }

  #outcomeOf({ outcome, started }: Entry): Recorded {
    return outcome ?? { status: Date.now() - started > longestRun ? 'unknown' : 'pending' };
  }
}
