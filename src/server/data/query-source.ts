import type { DataSet } from '../../../registry/definition.js';
import type { Columns, DataInput } from '../../data/data-set.js';
import { loadDataSet, withPauses } from '../../data/load-data-set.js';
import { scanRows } from '../../data/query/in-memory.js';
import type { QueryPlan } from '../../data/query/query.js';
import { columnsOf } from '../../data/query/run-query.js';
import type { Identity, OperationContext } from '../http/operation.js';

/** Who asks, and in which time zone. */
export interface Asker<User extends Identity = Identity> extends OperationContext<User> {
  /** Aborts when the result is no longer wanted. */
  signal: AbortSignal;
}

export interface QueryContext<User extends Identity = Identity> extends Asker<User> {
  /** Milliseconds after which `signal` aborts in any case. */
  timeout: number;
}

/** A set whose rows stay where they are. The page and the model get only the results of queries. */
export interface QuerySource<User extends Identity = Identity> {
  columns: Columns;
  description?: string | undefined;
  /**
   * Gives each row as an array in the order of `plan.headers`, or as an object by them. The plan has been checked
   * against `columns`. Keeping to the rows that `context.user` may see is up to this function.
   */
  query(plan: QueryPlan, context: QueryContext<User>): readonly object[] | Promise<readonly object[]>;
}

function* untilAborted<Result>(steps: Generator<void, Result>, signal: AbortSignal): Generator<void, Result> {
  for (;;) {
    signal.throwIfAborted();
    const step = steps.next();
    if (step.done) return step.value;
    yield;
  }
}

/** Rows in memory as a source. Other requests run while it scans them. */
export const sourceOfRows = (set: DataSet): QuerySource => ({
  columns: columnsOf(set),
  query: (plan, { signal }) => withPauses(untilAborted(scanRows(set, plan), signal)),
});

/** Runs a plan on rows that an engine has fetched, and gives the rows of its result. */
export const runPlan = async (plan: QueryPlan, rows: DataInput): Promise<readonly object[]> =>
  withPauses(scanRows(await loadDataSet(rows), plan));

/** What a page gets in place of the rows of a set that it can only query. */
export const remoteSet = (columns: Columns): DataSet => ({
  headers: Object.keys(columns),
  types: Object.values(columns),
  rows: [],
  remote: true,
});
