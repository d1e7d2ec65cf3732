import { LRUCache } from 'lru-cache';
import type { DataSet } from '../../../registry/definition.js';
import { toJsonText } from '../../data/data-set.js';
import { loadDataSet } from '../../data/load-data-set.js';
import { QueryError } from '../../data/query/query.js';
import type { DataReplies, DataReply, DataRequest } from '../../data/query/request.js';
import { runQuery } from '../../data/query/run-query.js';
import { typicalRowLength, type SetCatalog } from '../data/catalog.js';
import { sourceOfRows, type Asker, type QuerySource } from '../data/query-source.js';
import { MemoryBudget } from '../http/memory-budget.js';
import type { Identity } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import { Refusal } from '../http/refusal.js';
import type { Settings } from '../http/settings.js';
import { withDeadline } from '../http/time-limit.js';
import type { Toolbox } from '../tools/toolbox.js';
import { DataResult, SourcedResult, ToolError } from '../tools/tools.js';

type QueryRequest = Extract<DataRequest, { set: string }>;

const noSuchSet = (name: string): QueryError =>
  new QueryError(`There is no data set ${JSON.stringify(name.slice(0, 64))}.`);

/** Answers what an answer, or its model, wants to know of the server's sets and live tools. */
export class DataRequests<User extends Identity> {
  /** For each user and set: whether its columns hold values such as "All". Finding that out can take a scan. */
  readonly #heldValues = new LRUCache<string, Map<string, boolean>>({
    max: 10_000,
    ttl: 60_000,
    memoMethod: () => new Map(),
  });

  /** Not the runtime's: the tool or review that asks holds a share of that one, and would wait for itself. */
  readonly #memory = new MemoryBudget();

  constructor(private readonly settings: Settings & { rates: RateLimiter<User>; toolbox: Toolbox<User> }) {}

  /** Never rejects: a request that fails gets an error of its own, and costs the others nothing. */
  async answer(
    requests: readonly DataRequest[],
    catalog: SetCatalog<User>,
    asker: Asker<User>,
  ): Promise<DataReplies> {
    const at = Date.now();
    const queries = requests.filter((request) => 'set' in request);
    const bySet = new Map<string, Promise<DataReply[]>>();
    const answerOne = async (request: DataRequest): Promise<DataReply> => {
      if ('tool' in request) return this.#lookUp(request.tool, request.params, asker);
      const own = queries.filter(({ set }) => set === request.set);
      if (!bySet.has(request.set))
        bySet.set(request.set, this.#answerQueries(request.set, own, catalog, asker));
      return (await bySet.get(request.set)!)[own.indexOf(request)]!;
    };
    const replies = requests.map((request) =>
      answerOne(request).catch((error: unknown) =>
        this.#failure(
          error,
          'tool' in request ? `The tool "${request.tool}"` : `The data set "${request.set}"`,
          asker,
        ),
      ),
    );
    return { at, results: this.#withinLength(await Promise.all(replies)) };
  }

  async #lookUp(tool: string, params: unknown, asker: Asker<User>): Promise<DataReply> {
    const { rates, toolbox } = this.settings;
    await rates.admit('queriesPerMinute', asker);
    if (!toolbox.liveNames.includes(tool)) throw new QueryError('There is no such live tool.');
    const call = async (measured: (length: number) => void): Promise<DataReply> => {
      const output = await toolbox.callLive(tool, params ?? {}, asker);
      const result = output instanceof SourcedResult ? output.result : output;
      if (!(result instanceof DataResult)) {
        measured(0);
        return { value: JSON.parse(toJsonText(result) ?? 'null') };
      }
      const set = await loadDataSet(result.data);
      measured(JSON.stringify(set).length);
      return set;
    };
    return this.#memory.lookUp(`tool:${tool}`, call, asker.signal);
  }

  /** Rows that have to be loaded are loaded once for all the queries of their set. */
  async #answerQueries(
    name: string,
    requests: QueryRequest[],
    catalog: SetCatalog<User>,
    asker: Asker<User>,
  ): Promise<DataReply[]> {
    await Promise.all(requests.map(() => this.settings.rates.admit('queriesPerMinute', asker)));
    const runAll = (source: QuerySource<User>): Promise<DataReply[]> =>
      Promise.all(
        requests.map(({ query }) =>
          this.#run(name, query, source, asker).catch((error: unknown) =>
            this.#failure(error, `A query of "${name}"`, asker),
          ),
        ),
      );
    const source = catalog.querySource(name);
    if (source) return runAll(source);
    if (!catalog.has(name)) throw noSuchSet(name);
    const loadAndRun = async (measured: (length: number) => void): Promise<DataReply[]> => {
      const set = await catalog.rows(name);
      if (!set) throw noSuchSet(name);
      measured(set.rows.length * typicalRowLength);
      return runAll(sourceOfRows(set));
    };
    return this.#memory.lookUp(`set:${name}`, loadAndRun, asker.signal);
  }

  async #run(name: string, query: unknown, source: QuerySource<User>, asker: Asker<User>): Promise<DataSet> {
    const { queryRows: maxRows, queryTimeout: timeout } = this.settings.limits;
    const heldValues = this.#heldValues.memo(JSON.stringify([name, asker.user?.id, asker.conversation]));
    const options = { timeZone: asker.timeZone ?? 'UTC', maxRows, heldValues };
    const deadline = Date.now() + timeout;
    return withDeadline(
      (signal) =>
        runQuery(query, source.columns, (plan) => source.query(plan, { ...asker, signal, timeout }), options),
      asker.signal,
      timeout,
    ).catch((error: unknown) => {
      if (Date.now() < deadline - 1) throw error;
      this.settings.onError(new Error(`A query of "${name}" took more than limits.queryTimeout.`));
      throw new QueryError(`It took more than ${timeout / 1000} s. Filter it to fewer rows.`);
    });
  }

  /** A database's own words may name tables and values, so they go to the operator only. */
  #failure(error: unknown, subject: string, { signal }: Asker<User>): DataReply {
    if (error instanceof QueryError || error instanceof ToolError) return { error: error.message };
    if (error instanceof Refusal)
      return { error: 'There were too many queries. Ask again in a minute.', retry: true };
    if (!signal.aborted) this.settings.onError(new Error(`${subject} failed.`, { cause: error }));
    return { error: 'The data could not be read.', retry: true };
  }

  #withinLength(replies: DataReply[]): DataReply[] {
    let room = this.settings.registry.policy.maxDataLength;
    return replies.map((reply) => {
      const { length } = JSON.stringify(reply);
      if (length > room) return { error: 'Its result is too large. Ask for fewer rows or columns.' };
      room -= length;
      return reply;
    });
  }
}
