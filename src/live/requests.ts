import type { DataSet } from '../../registry/definition.js';
import { Lazy } from '../../registry/lazy.js';
import { toDataSet } from '../data/data-set.js';
import {
  mostRequests,
  type AnsweredRequest,
  type AskServer,
  type DataReply,
  type DataRequest,
  type KeptReplies,
} from '../data/query/request.js';
import { rowsOf, toValue } from './convert.js';
import type { Evaluator } from './evaluator.js';
import { Absence, known, unchecked, waiting, type Outcome } from './language/outcome.js';
import type { Run } from './language/run.js';
import type { Surroundings } from './surroundings.js';

export interface RequestOptions {
  /** Answers `query()` on sets that stay in their database, and `lookup()`. */
  ask?: AskServer | undefined;
  /** @internal The replies that a snapshot kept. */
  replies?: KeptReplies | undefined;
}

/** One request, and what is known of its reply. */
interface Entry {
  readonly request: DataRequest;
  reply?: DataReply | undefined;
  at?: number;
  /** Only its own text. It stays one object, so that what has read the reply need not be computed again. */
  texts?: ReadonlySet<string>;
  /** The rows in memory that it is answered from. */
  readonly localSet?: DataSet | undefined;
  /** `due` is yet to be sent. */
  state: 'due' | 'sent' | 'answered';
  /** The server could not be asked again, so the reply is an older one. */
  outdated?: boolean;
}

const engine = /* @__PURE__ */ new Lazy(() => import('../data/query/run-query.js'));

/** For one state of the inputs. */
const mostPerAnswer = 4 * mostRequests;
/** While a slider is dragged or a word is typed, requests go no more often than this, in milliseconds. */
const leastInterval = 150;
const timeLimit = 60_000;
const stepsPerBatch = 25_000;

const unreachable: DataReply = { error: 'The server could not be reached.', retry: true };

/** A reply comes from the network or from storage, so its shape is checked. */
function readReply(given: unknown): DataReply {
  const reply = Object(given) as DataSet & { value?: unknown; error?: unknown; retry?: unknown };
  if (Array.isArray(reply.rows)) return toDataSet(reply);
  if (typeof reply.error === 'string') return { error: reply.error, retry: !!reply.retry };
  return given ? { value: reply.value ?? null } : unreachable;
}

/**
 * The queries and lookups of one answer, by their JSON text. A reply is found by its request, so a late one can never
 * stand for a newer question. Only the replies that the answer last used are kept.
 */
export class Requests {
  readonly #entries = new Map<string, Entry>();
  /** Those that the present reading of the answer has used. */
  #used = new Set<string>();
  readonly #flights = new Map<AbortController, string[]>();
  readonly #work = new Set<Promise<void>>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #lastSent = -Infinity;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly surroundings: Surroundings,
    private readonly options: RequestOptions,
    private readonly onChange: () => void,
  ) {}

  /** Resolves when the replies that are awaited now have come. Nothing if none is. */
  get settled(): Promise<unknown> | undefined {
    return this.#work.size ? Promise.all(this.#work) : undefined;
  }

  /** For a snapshot. */
  get kept(): KeptReplies | undefined {
    const kept = this.#fromServer().filter(([, { reply }]) => reply && !('error' in reply));
    if (!kept.length) return undefined;
    return Object.fromEntries(kept.map(([text, { reply, at }]) => [text, { reply: reply!, at: at! }]));
  }

  /** When the oldest reply on show was read, and whether asking again may mend something. Nothing if no server was asked. */
  get status(): { at: number | undefined; failed: boolean } | undefined {
    const entries = this.#fromServer().map(([, entry]) => entry);
    const times = entries.flatMap(({ at, reply }) => (reply && !('error' in reply) ? at! : []));
    const failed = entries.some(
      ({ outdated, reply }) => outdated || (reply && 'error' in reply && reply.retry),
    );
    return entries.length ? { at: times.length ? Math.min(...times) : undefined, failed } : undefined;
  }

  /** The rows that queries gave. A tool's are left out, as it may repeat what an expression sent it. */
  get sets(): DataSet[] {
    return [...this.#entries.values()].flatMap(({ request, reply }) =>
      'set' in request && reply && 'rows' in reply ? reply : [],
    );
  }

  /** Starts a pass over the answer. */
  reset(): void {
    this.#used = new Set();
    this.evaluator.budget.awaitsReply = false;
  }

  read(text: string): Outcome {
    if (this.#used.add(text).size > mostPerAnswer)
      return new Absence('failed', `It makes more than ${mostPerAnswer} requests. Ask once, with "by".`);
    const request = this.#entries.get(text)?.request ?? (JSON.parse(text) as DataRequest);
    const set = 'set' in request ? this.surroundings.findData(request.set) : undefined;
    if (set === 'withheld') return unchecked;
    if ('set' in request && !set)
      return this.surroundings.isFinal()
        ? new Absence('failed', `There is no data set "${request.set}".`)
        : waiting;

    const localSet = set?.remote ? undefined : set;
    let entry = this.#entries.get(text);
    if (!entry || entry.localSet !== localSet)
      this.#entries.set(text, (entry = this.#begin(text, request, localSet)));
    const outcome = localSet ? this.#readLocal(entry, localSet) : this.#readRemote(entry);
    return outcome instanceof Absence ? outcome : { ...outcome, requests: (entry.texts ??= new Set([text])) };
  }

  /** Ends a reading of the answer. The requests that it lacked go to the server together. */
  flush(): void {
    // A reading that ran out of time has not come to all that it needs.
    if (this.evaluator.budget.interrupted) return;
    for (const [flight, texts] of this.#flights)
      if (!texts.some((text) => this.#used.has(text))) flight.abort();
    // While figures wait, those on show are still the older replies'.
    const waits = this.evaluator.budget.awaitsReply;
    for (const [text, { state }] of this.#entries)
      if (!this.#used.has(text) && (!waits || state !== 'answered')) this.#entries.delete(text);
    if (this.#timer !== undefined || !this.#due().length) return;

    const delay = this.#flights.size ? this.#lastSent + leastInterval - performance.now() : 0;
    if (delay <= 0) return this.#sendDue();
    this.#track(
      new Promise((resolve) => (this.#timer = setTimeout(resolve, delay))).then(() => this.#sendDue()),
    );
  }

  /** Asks the server everything again. The figures stay until the new ones come. */
  refresh(): void {
    for (const flight of this.#flights.keys()) flight.abort();
    for (const [, entry] of this.#fromServer()) if (this.options.ask) entry.state = 'due';
    this.onChange();
  }

  /** What a reader is told of a request. */
  describe(text: string): AnsweredRequest | undefined {
    const { request, at, localSet } = this.#entries.get(text) ?? {};
    if (!request) return undefined;
    const set = 'set' in request ? this.surroundings.findData(request.set) : undefined;
    return { request, at: localSet ? undefined : at, set: set === 'withheld' ? undefined : set };
  }

  #begin(text: string, request: DataRequest, localSet: DataSet | undefined): Entry {
    if (localSet) return { request, localSet, state: 'answered' };
    const { replies } = this.options;
    const kept = replies && Object.hasOwn(replies, text) ? replies[text] : undefined;
    // Once anything has been asked, a kept reply would be older than the figures beside it.
    const usable = kept && Number.isFinite(kept.at) && this.#lastSent === -Infinity;
    return usable
      ? { request, reply: readReply(kept.reply), at: kept.at, state: 'answered' }
      : { request, state: 'due' };
  }

  #readLocal(entry: Entry, set: DataSet): Outcome {
    if (this.surroundings.waitsFor(engine)) return waiting;
    const timeZone = this.surroundings.timeZone();
    const outcome = this.evaluator.compute(entry, (run: Run) => {
      if (!engine.value) throw new Error('The code for queries did not load.');
      const steps = engine.value.querySet((entry.request as { query: unknown }).query, set, { timeZone });
      for (;;) {
        const step = steps.next();
        if (step.done) return (entry.reply = step.value);
        run.spend(stepsPerBatch);
      }
    });
    return outcome instanceof Absence ? outcome : this.#valueOf(outcome.value);
  }

  #readRemote({ state, reply }: Entry): Outcome {
    if (state === 'answered') return this.#valueOf(reply!);
    if (!this.options.ask)
      return this.surroundings.checking
        ? unchecked
        : new Absence('failed', 'There is no server to ask for its data.');
    this.evaluator.budget.awaitsReply = true;
    return waiting;
  }

  #valueOf(reply: DataReply): Outcome {
    if ('error' in reply) return new Absence('failed', reply.error);
    if ('value' in reply) return this.evaluator.compute(reply, (run) => toValue(run, reply.value));
    return known(rowsOf(reply, this.evaluator.budget, this.surroundings.timeZone()));
  }

  #fromServer(): [string, Entry][] {
    return [...this.#entries].filter(([, { localSet }]) => !localSet);
  }

  #due(): string[] {
    return this.options.ask ? [...this.#used].filter((text) => this.#entries.get(text)?.state === 'due') : [];
  }

  #sendDue(): void {
    this.#timer = undefined;
    const due = this.#due();
    while (due.length) this.#track(this.#send(due.splice(0, mostRequests)));
  }

  #track(work: Promise<void>): void {
    const tracked = work.finally(() => this.#work.delete(tracked));
    this.#work.add(tracked);
  }

  async #send(texts: string[]): Promise<void> {
    const entries = texts.map((text) => this.#entries.get(text)!);
    const flight = new AbortController();
    const signal = AbortSignal.any([flight.signal, AbortSignal.timeout(timeLimit)]);
    const stopped = new Promise<undefined>((resolve) =>
      signal.addEventListener('abort', () => resolve(undefined)),
    );
    for (const entry of entries) entry.state = 'sent';
    this.#flights.set(flight, texts);
    this.#lastSent = performance.now();

    const requests = entries.map(({ request }) => request);
    const asked = this.options.ask!(requests, { timeZone: this.surroundings.timeZone(), signal });
    const replies = await Promise.race([asked.catch(() => undefined), stopped]);
    this.#flights.delete(flight);
    if (flight.signal.aborted) return;

    entries.forEach((entry, place) => {
      const reply = readReply(replies?.results?.[place]);
      entry.state = 'answered';
      // Figures that are only old are better than none, as the answer says when they are from.
      entry.outdated = 'error' in reply && !!reply.retry && !!entry.reply && !('error' in entry.reply);
      if (!entry.outdated)
        Object.assign(entry, { reply, at: Number.isFinite(replies?.at) ? replies!.at : Date.now() });
    });
    this.onChange();
  }
}
