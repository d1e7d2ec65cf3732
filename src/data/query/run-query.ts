import type { Cell, DataSet } from '../../../registry/definition.js';
import { typesOf } from '../column-types.js';
import { toDataSet, type Columns } from '../data-set.js';
import { meansAll } from './filters.js';
import { figuresOfNoRows, numberCell, scanRows, sortRows } from './in-memory.js';
import { nextPeriod } from './periods.js';
import { planQuery } from './plan.js';
import { refuse, type Filter, type Period, type QueryPlan } from './query.js';

/** Runs a plan. It gives each row as an array in the order of the plan's `headers`, or as an object by them. */
export type QueryEngine = (plan: QueryPlan) => readonly object[] | Promise<readonly object[]>;

export interface QueryOptions {
  /** An IANA name. */
  timeZone: string;
  /** A result with more rows is a failure, and never cut. */
  maxRows?: number | undefined;
  /** Remembers whether a column holds a value such as "All", which can take a scan to find. Keep one for each set and scope. */
  heldValues?: Map<string, boolean> | undefined;
}

export const defaultMaxRows = 5000;
/** A hundred years of days. */
const mostPeriods = 36_600;

/** The work on one query. It yields each plan that it needs run, and is given that plan's rows. */
type Steps<Result> = Generator<QueryPlan, Result, readonly object[]>;

export const columnsOf = (set: DataSet): Columns =>
  Object.fromEntries(typesOf(set).map((type, place) => [set.headers[place], type])) as Columns;

/** False for a filter by an "All" that its column does not hold. */
function* applies(filter: Filter, plan: QueryPlan, held = new Map<string, boolean>()): Steps<boolean> {
  const value = filter.test === 'in' ? filter.values.find(meansAll) : undefined;
  if (!value || !('term' in filter)) return true;
  const { term } = filter;
  const key = JSON.stringify([term.column, value]);
  if (!held.has(key)) {
    const filters: Filter[] = [{ test: 'in', term, values: [value] }];
    const one = {
      groups: [term],
      values: [],
      headers: [term.column],
      types: [term.type],
      sort: [],
      limit: 1,
      offset: 0,
    };
    held.set(key, (yield { ...plan, ...one, filters }).length > 0);
  }
  return held.get(key)!;
}

/** The period of a result that is grouped by one alone, unless a filter picks some periods and leaves out others. */
function periodToFill({ groups: [term, other], values, filters }: QueryPlan): Period | undefined {
  if (!term?.part || term.part === 'weekday' || other || !values.length) return undefined;
  const picksDays = (filter: Filter): boolean =>
    'term' in filter &&
    filter.term.column === term.column &&
    (filter.term.part === 'weekday' ||
      filter.test === 'notIn' ||
      (filter.test === 'in' && filter.values.length > 1));
  return filters.some(picksDays) ? undefined : term.part;
}

/** Adds a row for each period between the first and the last that has none. */
function withEmptyPeriods(rows: Cell[][], period: Period, plan: QueryPlan): Cell[][] {
  const labels = new Set(rows.flatMap(([label]) => (label === null ? [] : `${label}`)));
  const sorted = [...labels].sort();
  const figures = figuresOfNoRows(plan);
  const filled = [...rows];
  for (
    let label = sorted[0];
    label && label < sorted.at(-1)! && filled.length <= mostPeriods;
    label = nextPeriod(label, period)
  )
    if (!labels.has(label)) filled.push([label, ...figures]);
  return filled;
}

/** An engine's rows as cells. Figures get one form, whichever engine computed them. */
function toCells(rows: readonly object[], { headers, types, groups, values }: QueryPlan): Cell[][] {
  const cells = toDataSet({ headers, types, rows }).rows;
  if (!groups.length && !values.length) return cells;
  return cells.map((row) => row.map((cell, place) => (types[place] === 'number' ? numberCell(cell) : cell)));
}

function* answer(query: unknown, columns: Columns, options: QueryOptions): Steps<DataSet> {
  const { timeZone, maxRows = defaultMaxRows, heldValues } = options;
  const plan = planQuery(query, columns, timeZone);
  const filters: Filter[] = [];
  for (const filter of plan.filters) if (yield* applies(filter, plan, heldValues)) filters.push(filter);

  const period = periodToFill(plan);
  // An empty period may be the lowest, or among the last six, so sorting waits until they are filled in.
  const part = period
    ? { sort: [], offset: 0, limit: mostPeriods + 1 }
    : { limit: Math.min(plan.limit, maxRows + 1) };
  let rows = toCells(yield { ...plan, ...part, filters }, plan);
  if (period) {
    rows = withEmptyPeriods(rows, period, plan);
    if (rows.length <= mostPeriods) rows = sortRows(rows, plan).slice(plan.offset, plan.offset + plan.limit);
  }
  if (rows.length > Math.min(maxRows, mostPeriods))
    refuse(
      `It gives more than ${Math.min(maxRows, mostPeriods)} rows. Group them, filter them, or add a sort and a limit.`,
    );
  return { headers: plan.headers, types: plan.types, rows };
}

/** Answers a query with an engine. It rejects with a `QueryError` if the query is at fault. */
export async function runQuery(
  query: unknown,
  columns: Columns,
  engine: QueryEngine,
  options: QueryOptions,
): Promise<DataSet> {
  const steps = answer(query, columns, options);
  let step = steps.next();
  while (!step.done) step = steps.next(await engine(step.value));
  return step.value;
}

/** Answers a query from rows in memory. It yields between batches, so that its caller can pause or break off. */
export function* querySet(query: unknown, set: DataSet, options: QueryOptions): Generator<void, DataSet> {
  const steps = answer(query, columnsOf(set), options);
  let step = steps.next();
  while (!step.done) step = steps.next(yield* scanRows(set, step.value));
  return step.value;
}
