import { html, nothing } from 'lit';
import { until } from 'lit/directives/until.js';
import type { Cell, DataSet } from '../../../registry/definition.js';
import { formatNumber } from '../../../src/data/format-number.js';
import { formatTime } from '../../../src/data/format-time.js';
import { withPauses } from '../../../src/data/load-data-set.js';
import { planQuery } from '../../../src/data/query/plan.js';
import { typeOfTerm, type Filter, type Query, type Term } from '../../../src/data/query/query.js';
import type { AnsweredRequest } from '../../../src/data/query/request.js';
import { columnsOf, querySet } from '../../../src/data/query/run-query.js';
import { systemTimeZone } from '../../../src/data/time-zone.js';
import type { GenuiElement } from '../../base/genui-element.js';
import type { Phrase } from '../../base/phrase.js';
import { categoryStrings } from '../../shared/category.strings.js';
import { timeText } from './data-status.js';
import { queryStrings as strings } from './query.strings.js';

const ofAmounts = {
  gt: strings.filterAbove,
  gte: strings.filterAtLeast,
  lt: strings.filterBelow,
  lte: strings.filterAtMost,
};
const ofTimes = {
  gt: strings.filterAfter,
  gte: strings.filterFrom,
  lt: strings.filterBefore,
  lte: strings.filterUntil,
};

function valueText(host: GenuiElement, term: Term, cell: Cell): string {
  const { environment } = host;
  if (cell === null) return host.say(categoryStrings.blank);
  // 1 January 2023 was a Sunday.
  if (term.part === 'weekday')
    return new Date(2023, 0, 1 + +cell).toLocaleDateString(environment.locale, { weekday: 'long' });
  // A number of four digits may be a year or an id.
  if (typeOfTerm(term) === 'number')
    return Math.abs(+cell) < 10_000 && Number.isInteger(+cell)
      ? `${cell}`
      : formatNumber(cell, {}, environment.locale);
  return (term.type !== 'text' && formatTime(`${cell}`, 'datetime', environment)) || `${cell}`;
}

function filterText(host: GenuiElement, filter: Filter): string {
  const anyOf = (texts: string[]): string =>
    new Intl.ListFormat(host.environment.locale, { type: 'disjunction' }).format(texts);
  if (filter.test === 'has')
    return host.say(strings.filterHas, { column: anyOf(filter.columns), value: filter.text });
  const { term } = filter;
  const column =
    term.part === 'week'
      ? `week(${term.column})`
      : term.bin
        ? `bin(${term.column}, ${term.bin})`
        : term.column;
  if ('values' in filter) {
    const value = anyOf(filter.values.map((cell) => valueText(host, term, cell)));
    return host.say(filter.test === 'in' ? strings.filterIn : strings.filterNotIn, { column, value });
  }
  if (!('value' in filter))
    return host.say(filter.test === 'empty' ? strings.filterEmpty : strings.filterFilled, { column });
  const phrase = (term.type.startsWith('date') ? ofTimes : ofAmounts)[filter.test];
  return host.say(phrase, { column, value: valueText(host, term, filter.value) });
}

const counts = new WeakMap<AnsweredRequest, Promise<string>>();

/** A result holds groups and not the rows behind them, so those are counted when the reader asks. */
async function countRows(
  { environment }: GenuiElement,
  name: string,
  { where, search }: Query,
  set: DataSet,
): Promise<string> {
  const query = { where, search, values: { rows: 'count()' } };
  const reply = set.remote
    ? (await environment.ask?.([{ set: name, query }]))?.results[0]
    : await withPauses(querySet(query, set, { timeZone: environment.timeZone ?? systemTimeZone() }));
  return formatNumber((reply as DataSet).rows[0]![0]!, {}, environment.locale);
}

const namedText = (named: unknown): string =>
  Object.entries(typeof named === 'string' ? [named] : (named ?? {}))
    .map(([name, value]) =>
      /^\d+$/.test(name)
        ? `${value}`
        : `${name}: ${typeof value === 'object' ? JSON.stringify(value) : value}`,
    )
    .join('\n');

function factsOf(host: GenuiElement, answered: AnsweredRequest): [Phrase, unknown][] {
  const { request, set } = answered;
  if ('tool' in request)
    return [
      [strings.howSource, request.tool],
      [strings.howParams, namedText(request.params)],
    ];
  const query = request.query as Query;
  const { filters, limit, sort, headers } = planQuery(
    query,
    columnsOf(set!),
    host.environment.timeZone ?? systemTimeZone(),
  );
  if (!counts.has(answered))
    counts.set(
      answered,
      countRows(host, request.set, query, set!).catch(() => '—'),
    );
  const order = sort[0] && `${headers[sort[0].place]} ${sort[0].descending ? '↓' : '↑'}`;
  return [
    [strings.howSource, request.set],
    [
      strings.howFilters,
      filters.map((filter) => filterText(host, filter)).join('\n') || host.say(strings.howNoFilters),
    ],
    [strings.howGroups, namedText(query.by)],
    [strings.howFigures, namedText(query.values)],
    [strings.howLimit, limit < Infinity && host.say(strings.howFirst, { count: limit, order: order ?? '—' })],
    [strings.howRows, until(counts.get(answered), '…')],
  ];
}

/** The source of one query or lookup, its filters in words, the number of its rows and its time. */
export function renderRequest(host: GenuiElement, answered: AnsweredRequest): unknown {
  const time = answered.at !== undefined && timeText(answered.at, host.environment);
  const facts: [Phrase, unknown][] = [...factsOf(host, answered), [strings.howTime, time]];
  return html`<dl>
    ${facts.map(([label, value]) =>
      value
        ? html`<dt>${host.say(label)}</dt>
            <dd><bdi>${value}</bdi></dd>`
        : nothing,
    )}
  </dl>`;
}
