import { compile, type Program } from './language/compile.js';
import { limits } from './language/limits.js';
import { Absence, isSameOutcome, waiting, type Outcome } from './language/outcome.js';
import { Budget, Run, type Lookup } from './language/run.js';
import type { Value } from './language/values.js';

interface Memo {
  outcome: Outcome<unknown>;
  reads: ReadonlyMap<string, Outcome>;
  /** The last outcome that was not a wait. */
  settled: Outcome<unknown> | undefined;
}

/** Runs one answer's expressions within its budget. Work is done again only when something that it read has changed. */
export class Evaluator {
  readonly budget = new Budget();
  readonly #programs = new Map<string, Program | Absence>();
  readonly #bySource = new Map<string, Memo>();
  readonly #byNode = new WeakMap<object, Memo>();
  #sourceLength = 0;

  constructor(private readonly lookup: Lookup) {}

  program(source: string): Program | Absence {
    let program = this.#programs.get(source);
    if (!program) {
      this.#sourceLength += Math.min(source.length, limits.source);
      if (this.#sourceLength > limits.totalSource)
        return new Absence('failed', 'The answer has too many expressions.');
      try {
        program = compile(source);
      } catch (error) {
        program =
          error instanceof Absence
            ? error
            : new Absence('failed', `Syntax error: ${(error as Error).message}`);
      }
      this.#programs.set(source, program);
    }
    return program;
  }

  evaluate(run: Run, source: string): Value {
    const program = this.program(source);
    if (program instanceof Absence) throw program;
    try {
      return program.evaluate(run);
    } catch (error) {
      // The names that it has not come to may need the server too.
      if (run.awaitsReply(error))
        for (const key of program.reads) if (!key.startsWith('sets.')) run.lookAhead(() => run.read(key));
      throw error;
    }
  }

  /** The outcome of `work`, which is the same work for the same `key`. */
  compute<T>(key: string | object, work: (run: Run) => T): Outcome<T> {
    const { budget } = this;
    const memos = this.#memosFor(key);
    const memo = memos.get(key);
    if (memo && this.#holds(memo)) return memo.outcome as Outcome<T>;
    if (budget.interrupted) return waiting;
    const run = new Run(this.lookup, budget);
    const outcome = run.attempt(() => {
      budget.checkTime();
      return work(run);
    });
    if (outcome !== waiting || !budget.interrupted) {
      memos.set(key, { outcome, reads: run.reads, settled: outcome === waiting ? memo?.settled : outcome });
      budget.progress();
    }
    return outcome;
  }

  /** `compute` for what is on show. While it waits for a server, it is `stale`, and keeps the outcome that it had. */
  computeShown<T>(key: string | object, work: (run: Run) => T): { outcome: Outcome<T>; stale: boolean } {
    const outcome = this.compute(key, work);
    const kept = outcome === waiting && this.budget.awaitsReply && this.#memosFor(key).get(key)?.settled;
    return { outcome: (kept || outcome) as Outcome<T>, stale: !!kept };
  }

  #memosFor(key: string | object): Map<string | object, Memo> {
    return (typeof key === 'string' ? this.#bySource : this.#byNode) as Map<string | object, Memo>;
  }

  /** In the order of reading, so that what a changed condition no longer reaches is not computed. */
  #holds({ reads }: Memo): boolean {
    for (const [key, outcome] of reads) if (!isSameOutcome(outcome, this.lookup(key))) return false;
    return true;
  }
}
