import { isObject } from '../../parse/json.js';
import type { Columns } from '../data-set.js';
import { readSearch, readWhere } from './filters.js';
import { findName, quoted, readFormula, readTerm, typeOfFormula } from './formula.js';
import { refuse, typeOfTerm, type QueryPlan } from './query.js';

const partNames = ['where', 'search', 'by', 'values', 'sort', 'limit', 'offset'];
const most = { filters: 50, by: 6, values: 30 };

/** The headings and formulas of `by` or `values`. A bare formula, or a list of them, is its own heading. */
function namedFormulas(given: unknown, part: 'by' | 'values'): [heading: string, source: string][] {
  const entries = isObject(given)
    ? Object.entries(given)
    : [given ?? []].flat().map((source) => [source, source]);
  if (entries.length > most[part]) refuse(`"${part}" may have at most ${most[part]} entries.`);
  if (entries.some(([, source]) => typeof source !== 'string'))
    refuse(`"${part}" must be {Heading: 'formula'}.`);
  return entries as [string, string][];
}

function readCount(given: unknown, part: string): number | undefined {
  if (given == null || given === '') return undefined;
  const count = typeof given === 'object' ? NaN : Number(given);
  return Number.isSafeInteger(count) && count >= 0 ? count : refuse(`"${part}" must be a whole number.`);
}

/** A key is a heading, or the formula under one. */
function readSort(given: unknown, headers: string[], sources: string[]): QueryPlan['sort'] {
  const keys = [given].flat().filter(Boolean);
  if (keys.length > headers.length) refuse('"sort" has more keys than the result has columns.');
  return keys.map((key) => {
    const name = `${key}`.replace(/^[-+]/, '');
    const place = [headers, sources]
      .map((names) => names.indexOf(findName(names, name)!))
      .find((at) => at >= 0);
    if (place === undefined)
      return refuse(`It sorts by ${quoted(name)}. The result has: ${headers.join(', ')}.`);
    return { place, descending: `${key}`.startsWith('-') };
  });
}

/** Checks a query against a set's columns. It throws a `QueryError` that says what to change. */
export function planQuery(query: unknown, columns: Columns, timeZone: string): QueryPlan {
  const given = query ?? {};
  if (!isObject(given)) return refuse('A query must be an object.');
  const unknown = Object.keys(given).find((name) => !partNames.includes(name));
  if (unknown !== undefined)
    refuse(`A query has no ${quoted(unknown)}. It has: where, by, values, sort, limit.`);

  const filters = [...readWhere(given.where, columns, timeZone), ...readSearch(given.search, columns)];
  if (filters.length > most.filters) refuse(`A query may have at most ${most.filters} filters.`);
  const by = namedFormulas(given.by, 'by');
  const figures = namedFormulas(given.values, 'values');
  const groups = by.map(([, source]) => readTerm(source, columns));
  const values = figures.map(([, source]) => readFormula(source, columns));

  const named = [...by, ...figures];
  const headers = named.length ? named.map(([heading]) => heading) : Object.keys(columns);
  if (new Set(headers).size < headers.length) refuse('Two of its headings are the same.');
  const types = named.length
    ? [...groups.map(typeOfTerm), ...values.map(typeOfFormula)]
    : Object.values(columns);

  const sort = readSort(
    given.sort,
    headers,
    named.map(([, source]) => source),
  );
  // Ties are broken, so that every engine gives the same top ten and the same pages.
  const tieBreakers = named.length ? [...groups.keys()] : sort.length ? [0] : [];
  for (const place of tieBreakers)
    if (!sort.some((key) => key.place === place)) sort.push({ place, descending: false });

  const limit = readCount(given.limit, 'limit') ?? Infinity;
  return {
    filters,
    groups,
    values,
    headers,
    types,
    sort,
    limit,
    offset: readCount(given.offset, 'offset') ?? 0,
    timeZone,
  };
}
