import { limits } from './limits.js';
import { Absence, blank, inputUse, fail, unchecked, waiting, type Outcome, type Result } from './outcome.js';
import type { Runtime, Value } from './values.js';

/**
 * What an expression can ask of its answer: a `name`, a function as `name()`, a data set as `sets.name`, and
 * the entries of `context`.
 */
export type Lookup = (key: string) => Outcome;

export const context = {
  locale: '@locale',
  timeZone: '@zone',
  today: '@today',
  isSetsTaken: '@sets',
} as const;

/** Starts the key of a query or a lookup. Its JSON text follows. */
export const requestPrefix = '?';

export const localeOf = (run: Runtime): string => run.read(context.locale) as string;

/** Nothing stands for this machine's zone. */
export const timeZoneOf = (run: Runtime): string | undefined =>
  run.read(context.timeZone) as string | undefined;

/** Steps are counted up in batches. An expression that takes less than one batch always finishes. */
const batch = 1024;

/** The work that one answer's expressions may still do. */
export class Budget {
  steps: number = limits.steps;
  /** Set when work was put off because the time was up. */
  interrupted = false;
  /** Set once some expression of this pass waits for a server. */
  awaitsReply = false;
  #deadline = Infinity;
  #progressed = false;

  refill(): void {
    this.steps = limits.steps;
  }

  /** Work stops after `milliseconds`, and what is unfinished waits for the next slice. */
  startSlice(milliseconds: number): void {
    this.#deadline = performance.now() + milliseconds;
    this.interrupted = this.#progressed = false;
  }

  /** Some work is done, and will not be done again in the next slice. */
  progress(): void {
    this.#progressed = true;
  }

  /** Work that had a whole slice to itself will never finish, so it is given up. */
  checkTime(): void {
    if (this.#deadline === Infinity || performance.now() < this.#deadline) return;
    const hopeless = !this.#progressed && !this.interrupted;
    this.interrupted = true;
    throw hopeless ? unchecked : waiting;
  }
}

/** One evaluation: what it has read, and what it has cost. */
export class Run implements Runtime {
  inputUse = 0;
  calls = 0;
  depth = 0;
  nullsMet = 0;
  readonly reads = new Map<string, Outcome>();
  #unpaid = 0;
  #allowance: number;

  constructor(
    private readonly lookup: Lookup,
    private readonly budget: Budget,
  ) {
    this.#allowance = budget.steps / 2;
  }

  /** Does `work`, and gives what came of it. It never throws. */
  attempt<T>(work: (run: Run) => T): Outcome<T> {
    try {
      const value = work(this);
      return { value, inputUse: this.inputUse, requests: this.#requests() };
    } catch (error) {
      // The engine's own errors, such as for `toFixed(200)`, say what is wrong well enough.
      if (!(error instanceof Absence)) return new Absence('failed', (error as Error).message);
      if (error.kind !== 'no-value') return error;
      return this.inputUse & inputUse.emptySeen ? blank : new Absence('failed', error.message);
    } finally {
      this.budget.steps -= Math.min(this.#unpaid, batch);
    }
  }

  spend(steps: number): void {
    if ((this.#unpaid += steps) > batch) this.#pay();
  }

  weigh(value: Value): void {
    if (typeof value === 'string' && value.length > 32) this.spend(value.length >> 4);
  }

  read(key: string, tested = false): Value {
    let outcome = this.reads.get(key);
    if (!outcome) this.reads.set(key, (outcome = this.lookup(key)));
    if (outcome instanceof Absence) throw outcome;
    this.inputUse |= tested
      ? outcome.inputUse & ~(inputUse.emptyAsNull | inputUse.emptyAsText)
      : outcome.inputUse;
    return outcome.value;
  }

  isEmptyInput(value: Value): boolean {
    const bit = value === null ? inputUse.emptyAsNull : value === '' ? inputUse.emptyAsText : 0;
    if (!(this.inputUse & bit)) return false;
    this.inputUse |= inputUse.emptyNeeded | inputUse.emptySeen;
    return true;
  }

  awaitsReply(error: unknown): boolean {
    return error === waiting && this.budget.awaitsReply && !this.budget.interrupted;
  }

  lookAhead(work: () => unknown): void {
    const { calls, depth } = this;
    try {
      work();
    } catch {
      // Whatever is wrong shows when the work is done in earnest.
      Object.assign(this, { calls, depth });
    }
  }

  #requests(): Set<string> | undefined {
    let requests: Set<string> | undefined;
    for (const outcome of this.reads.values())
      for (const text of (outcome as Result).requests ?? []) (requests ??= new Set()).add(text);
    return requests;
  }

  #pay(): void {
    const steps = this.#unpaid;
    this.#unpaid = 0;
    if (!((this.#allowance -= steps) >= 0 && steps <= this.budget.steps)) fail('It takes too many steps.');
    this.budget.steps -= steps;
    this.budget.checkTime();
  }
}
