import { untilAborted } from './time-limit.js';

const megabyte = 2 ** 20;
/** Bytes of heap that rows take on their way in, for each character of their JSON. */
const bytesPerCharacter = 8;
/** A source that has given three rows may give a hundred thousand next, so this much is always set aside. */
const leastForLookup = 24 * megabyte;
const maxWaiting = 500;

const v8 = globalThis.process?.getBuiltinModule?.('node:v8');
const reportedLimit = v8?.getHeapStatistics().heap_size_limit || Infinity;
/** V8 reports its limit with the young generation, which takes up to 192 MB and holds nothing for long. */
const heapLimit = Math.max(reportedLimit - 192 * megabyte, 0.6 * reportedLimit);
const heapIsOver = (share: number): boolean =>
  !!v8 && v8.getHeapStatistics().used_heap_size > share * heapLimit;

interface Job {
  /** Asked anew while it waits, as the job before it may show that it needs less. */
  bytes(): number;
  taken: number;
  start?(): void;
}

/** Runs jobs in order of arrival, as many at once as fit in a number of bytes. One always runs. */
class Lane {
  readonly waiting = new Set<Job>();
  #taken = 0;

  constructor(private readonly capacity: number) {}

  async run<Result>(bytes: () => number, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (!bytes()) return work();
    const job: Job = { bytes, taken: 0 };
    const started = new Promise<void>((resolve) => (job.start = resolve));
    this.waiting.add(job);
    this.#startWhatFits();
    try {
      await (signal ? untilAborted(started, signal) : started);
      return await work();
    } finally {
      this.waiting.delete(job);
      this.#taken -= job.taken;
      this.#startWhatFits();
    }
  }

  #startWhatFits(): void {
    for (const job of this.waiting) {
      const bytes = job.bytes();
      if (bytes && this.#taken && (this.#taken + bytes > this.capacity || heapIsOver(0.8))) return;
      this.waiting.delete(job);
      this.#taken += job.taken = bytes;
      job.start!();
    }
  }
}

/** Rows take many times the room of their JSON, so work on them waits here until the heap can hold it. */
export class MemoryBudget {
  // Two lanes, so that a slow database does not hold up work on rows that are at hand.
  readonly #lookups = new Lane(heapLimit / 3);
  readonly #processing = new Lane(heapLimit / 8);
  /** Bytes for the largest result of each tool or set so far. It is 0 for a tool that gives no rows. */
  readonly #largest = new Map<string, number>();

  /** True while the server should take no new message. */
  get exhausted(): boolean {
    return this.#lookups.waiting.size + this.#processing.waiting.size > maxWaiting || heapIsOver(0.95);
  }

  /** Runs a function of the app's that may give rows. `work` reports the length of their JSON, or 0 for none. */
  lookUp<Result>(
    source: string,
    work: (measured: (length: number) => void) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const measured = (length: number): void => {
      const bytes = length && Math.max(length * bytesPerCharacter, leastForLookup);
      this.#largest.set(source, Math.max(bytes, this.#largest.get(source) ?? 0));
    };
    const bytes = (): number => this.#largest.get(source) ?? leastForLookup;
    return this.#lookups.run(bytes, () => work(measured), signal);
  }

  /** Runs work on rows whose JSON has about `length` characters. */
  process<Result>(length: number, work: () => Promise<Result>): Promise<Result> {
    const bytes = length * bytesPerCharacter;
    return this.#processing.run(() => (bytes > megabyte ? bytes : 0), work);
  }
}
