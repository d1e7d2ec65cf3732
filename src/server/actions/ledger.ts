import { paramsText } from '../../../registry/schema/canonical.js';
import { Backoff } from '../../timing/backoff.js';
import type { ActionCall, Outcome, Params, Recorded } from '../../wire/action-protocol.js';
import { readJson, sha256 } from '../stores/json.js';
import { leaseTtl, takeLease } from '../stores/lease.js';
import { persist } from '../stores/retry.js';
import type { Store } from '../stores/store.js';
import { RecordIndex } from './record-index.js';

const minute = 60_000;
/** How long a key is remembered. A repeatable action makes a new key for each press, so its time is short. */
export const retention = { once: 24 * 60 * minute, repeatable: 10 * minute };
/** Two servers' clocks may differ by this much, and a store may be first used this long after an answer was made. */
const leeway = minute;
const confirmationTtl = 5 * minute;
/** A run of format 1 has no lease. One that has reported nothing after this long has lost its process. */
const longestUnleasedRun = 5 * minute;
/** How long a duplicate request waits for the first one's result. */
const longestWait = 10_000;
/** Any record may hold a result of `small` characters, and a few of each client's may hold one of `large`. */
const resultLength = { small: 1000, large: 64_000 };
const largeResultsPerClient = 25;
const briefMessageLength = 150;

type Expired = { status: 'expired' };

/** Its key and its first three fields are those of format 1, so that each release bars the other's second run. */
interface Entry {
  fingerprint: string;
  started: number;
  outcome?: Recorded | undefined;
  /** Tells whose claim this is. Its holder keeps a lease for as long as it runs. */
  claim?: string;
  sent?: Params | undefined;
}

/** Notes when the store was first used, unless that is known, and resolves to that time. */
export async function storeCreated(store: Store): Promise<number> {
  const century = 100 * 365 * 24 * 60 * minute;
  const now = Date.now();
  return (await store.add('store-created', `${now}`, century))
    ? now
    : Number(await store.get('store-created'));
}

/** Strips a user's records of what was sent and what came back. Each still bars a second run. */
export async function eraseActionRecords(store: Store, user: string): Promise<void> {
  for await (const id of new RecordIndex(store, `user:${user}`).ids()) {
    const entry = await readJson<Entry>(store, `action:${id}`);
    if (!entry) continue;
    const stripped = {
      ...entry,
      sent: undefined,
      outcome: entry.outcome && { status: entry.outcome.status },
    };
    await store.set(`action:${id}`, JSON.stringify(stripped), retention.once);
  }
}

/** What the store holds about one press of a button: whether it was confirmed, and whether it has run. */
export class Ledger {
  readonly #claim = crypto.randomUUID();

  private constructor(
    private readonly store: Store,
    private readonly owner: string,
    private readonly call: ActionCall,
    /** Stands for the owner, the type and the key. */
    readonly id: string,
    private readonly fingerprint: string,
    readonly retention: number,
  ) {}

  static async open(store: Store, owner: string, call: ActionCall, repeatable: boolean): Promise<Ledger> {
    const [id, fingerprint] = await Promise.all([
      sha256(JSON.stringify([owner, call.type, call.key])),
      sha256(JSON.stringify([paramsText(call.params)])),
    ]);
    return new Ledger(
      store,
      owner,
      call,
      id,
      fingerprint,
      repeatable ? retention.repeatable : retention.once,
    );
  }

  /** What became of this key, whatever its params were. */
  async peek(): Promise<Recorded | Expired | undefined> {
    // In this order, a request that moves from the gates to its run is seen at one or the other.
    const atGates = this.call.age && (await this.store.get(`action-at-gates:${this.id}`));
    const entry = await this.#read();
    if (entry) return this.#outcomeOf(entry);
    return atGates ? { status: 'pending' } : this.#forgotten(this.retention);
  }

  /** The outcome of an earlier request with this key. If that is still running, it is waited for. */
  async replay(): Promise<Outcome | undefined> {
    const deadline = Date.now() + longestWait;
    let entry = await this.#read();
    if (!entry)
      return (this.call.age ?? 0) >= this.retention ? { status: 'expired' } : this.#forgotten(Infinity);
    const backoff = new Backoff({ first: 20, longest: 500 });
    while (entry) {
      if (entry.fingerprint !== this.fingerprint) return { status: 'conflict', sent: entry.sent };
      const outcome = await this.#outcomeOf(entry);
      if (outcome.status !== 'pending' || Date.now() > deadline) return outcome;
      await backoff.wait();
      entry = await this.#read();
    }
    return { status: 'failed' };
  }

  /** Runs `task`. Meanwhile a check finds the press pending, and does not take it for one that never arrived. */
  async atGates<Result>(task: () => Promise<Result>): Promise<Result> {
    const release = await takeLease(this.store, `action-at-gates:${this.id}`);
    return task().finally(release);
  }

  /**
   * Runs `task` for exactly one request, and resolves to nothing for the others. The claim outlives a crash, so a
   * lost run is never repeated.
   */
  async claim<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    // Only a user can be erased.
    if (this.owner.startsWith('user:'))
      await new RecordIndex(this.store, this.owner).add(this.id, this.retention);
    const release = await takeLease(this.store, `action-running:${this.#claim}`);
    try {
      const claimed = await this.store
        .add(`action:${this.id}`, this.#entry(), this.retention)
        .catch((error) => {
          // A write that timed out may land all the same, and would bar a run that never began.
          persist(() => this.release()).catch(() => {});
          throw error;
        });
      return claimed ? await task() : undefined;
    } finally {
      await release();
    }
  }

  /** Counts a run against `client`, for as long as its record is kept, and resolves to the count. */
  countFor(client: string, what = 'records'): Promise<number> {
    return this.store.increment(`rate:${what}:${this.retention}:${client}`, this.retention);
  }

  /** Past the client's share, a record keeps only that the action ran and the start of its message. */
  async record(outcome: Recorded, client: string): Promise<void> {
    const { length } = JSON.stringify([outcome, this.#sent]);
    const fits =
      length <= resultLength.small ||
      (length <= resultLength.large &&
        (await this.countFor(client, 'large-records')) <= largeResultsPerClient);
    const entry = fits ? this.#entry(outcome, Infinity) : this.#entry(briefly(outcome));
    await this.store.set(`action:${this.id}`, entry, this.retention);
  }

  /** Frees the key, if this request holds it. */
  async release(): Promise<void> {
    const key = `action:${this.id}`;
    const held = await this.store.get(key);
    // Fenced, since a delete that timed out may land after another request has claimed the key.
    if (held && (JSON.parse(held) as Entry).claim === this.#claim)
      await this.store.delete(key, { key, token: held });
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

  get #sent(): Params | undefined {
    return this.call.open && (this.call.params as Params);
  }

  /** A press that is older than the store, or than `longest`, may have run and left no record. */
  async #forgotten(longest: number): Promise<Recorded | Expired | undefined> {
    const { age } = this.call;
    const forgotten =
      age && age > 0 && (age >= longest || Date.now() - age < (await storeCreated(this.store)));
    if (forgotten) return { status: 'unknown' };
    return (await this.#predatesRecords()) ? { status: 'expired' } : undefined;
  }

  /** A page that remembers no presses says when its answer was made. A press since then may have lost its record. */
  async #predatesRecords(): Promise<boolean> {
    const { answered_at: at } = this.call;
    if (at === undefined || this.retention !== retention.once) return false;
    return at < Date.now() - this.retention + leeway || at < (await storeCreated(this.store)) - leeway;
  }

  async #confirmationKey(token: string, target: string): Promise<string> {
    return `confirmation:${await sha256(JSON.stringify([token, this.id, this.fingerprint, target]))}`;
  }

  #entry(outcome?: Recorded, room = resultLength.small): string {
    const sent = JSON.stringify(this.#sent ?? '').length <= room ? this.#sent : undefined;
    const { fingerprint } = this;
    return JSON.stringify({
      fingerprint,
      started: Date.now(),
      outcome,
      claim: this.#claim,
      sent,
    } satisfies Entry);
  }

  #read(): Promise<Entry | undefined> {
    return readJson(this.store, `action:${this.id}`);
  }

  async #outcomeOf({ outcome, started, claim, sent }: Entry): Promise<Recorded> {
    if (outcome) return { ...outcome, sent };
    const running =
      Date.now() - started < (claim ? leaseTtl : longestUnleasedRun) ||
      (claim && (await this.store.get(`action-running:${claim}`)));
    // A run that has just ended has left its outcome and given up its lease.
    return {
      ...(running ? { status: 'pending' } : ((await this.#read())?.outcome ?? { status: 'unknown' })),
      sent,
    };
  }
}

function briefly(outcome: Recorded): Recorded {
  const { message = '', followUp } = outcome.status === 'done' ? outcome : {};
  const clipped = message.length > briefMessageLength ? `${message.slice(0, briefMessageLength)}…` : message;
  return { status: outcome.status, message: clipped || undefined, followUp } as Recorded;
}
