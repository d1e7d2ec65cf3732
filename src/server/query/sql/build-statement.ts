import { createQueryId, sql, type CompiledQuery } from 'kysely';
import type { Cell, ColumnType } from '../../../../registry/definition.js';
import { instantAt } from '../../../data/clock.js';
import { typeOfFormula } from '../../../data/query/formula.js';
import { firstDayOf, nextPeriod } from '../../../data/query/periods.js';
import {
  typeOfTerm,
  type Filter,
  type Formula,
  type QueryPlan,
  type Term,
} from '../../../data/query/query.js';
import type { Dialect, Sql } from './dialect.js';
import { zoneOffsets } from './zone-offsets.js';

/** For each column, the values of which a row must hold one. */
export type RowScope = [column: string, values: string[]][];

export interface Table {
  name: string;
  columns: Readonly<Record<string, ColumnType>>;
  dialect: Dialect;
}

const comparisons = { gt: '>', gte: '>=', lt: '<', lte: '<=' };
const operators = { '+': '+', '-': '-', '*': '*' };

/** A result's columns are named by their place, so that no heading becomes SQL. */
const resultName = (place: number): string => `c${place}`;
const resultColumn = (place: number): Sql => sql.id('r', resultName(place));
// Always qualified, as SQLite takes a quoted name that it does not know for a string.
const tableColumn = (name: string): Sql => sql.id('t', name);

const anyOf = (conditions: Sql[]): Sql => sql`(${sql.join([sql`1 = 0`, ...conditions], sql` or `)})`;
const isAmong = (value: Sql, list: Sql[]): Sql =>
  list.length ? sql`${value} in (${sql.join(list)})` : sql`1 = 0`;

/** Writes one plan as SQL. Every value is a parameter, and every name is one that the app declared. */
class StatementBuilder {
  readonly #dialect: Dialect;

  constructor(
    private readonly plan: QueryPlan,
    private readonly table: Table,
  ) {
    this.#dialect = table.dialect;
  }

  build(scope: RowScope): Sql {
    const { filters, groups, values, headers, types, limit, offset } = this.plan;
    const selected =
      groups.length || values.length
        ? [
            ...groups.map((term) => this.#unlabelled(term)),
            ...values.map((formula) => this.#formula(formula)),
          ]
        : headers.map((name) => this.#column(name));
    const conditions = [
      ...scope.map(([name, allowed]) => isAmong(tableColumn(name), allowed.map(sql.val))),
      ...filters.map((filter) => this.#filter(filter)),
    ];
    const rows = sql`select ${sql.join(selected.map((value, at) => sql`${value} as ${sql.id(resultName(at))}`))}
      from ${sql.table(this.table.name)} as t
      where ${sql.join([sql`1 = 1`, ...conditions], sql` and `)}
      ${groups.length ? sql`group by ${sql.join(groups.map((_, at) => sql.lit(at + 1)))}` : sql``}`;
    // Only the rows that are kept are written out as cells, which is slow.
    const order = sql`order by ${sql.join(this.#order())}`;
    const kept = sql`select * from (${rows}) as r ${order} limit ${limit} offset ${offset}`;
    const cells = types.map((type, at) =>
      this.#dialect.cell(this.#labelled(resultColumn(at), groups[at]), type),
    );
    return sql`select ${sql.join(cells)} from (${kept}) as r ${order}`;
  }

  #order(): Sql[] {
    const { sort, types, groups } = this.plan;
    // With no order, a database may give a row on two pages.
    return (sort.length ? sort : [{ place: 0, descending: false }]).flatMap(({ place, descending }) => {
      const value = resultColumn(place);
      const keys =
        types[place] === 'text' && !groups[place]?.part
          ? [sql`lower(${value})`, value].map(this.#dialect.byCodePoint)
          : [value];
      return keys.map((key) => sql`${key} ${sql.raw(descending ? 'desc' : 'asc')} nulls last`);
    });
  }

  #column(name: string): Sql {
    const { columns } = this.table;
    if (!Object.hasOwn(columns, name)) throw new TypeError(`The column "${name}" is not declared.`);
    return this.#dialect.column(tableColumn(name), columns[name]!);
  }

  #term(term: Term): Sql {
    return this.#labelled(this.#unlabelled(term), term);
  }

  #labelled(value: Sql, { part }: Partial<Term> = {}): Sql {
    return part === 'month' || part === 'quarter' || part === 'year'
      ? this.#dialect.label(value, part)
      : value;
  }

  /** A period is its first day here. */
  #unlabelled({ column, type, part, bin }: Term): Sql {
    const dialect = this.#dialect;
    const value = this.#column(column);
    if (bin) {
      const width = dialect.decimal(dialect.value(bin, 'number'));
      return sql`(${dialect.floor(sql`${dialect.decimal(value)} / ${width}`)} * ${width})`;
    }
    if (!part) return value;
    const day = type === 'date' ? value : dialect.day(value, zoneOffsets(this.plan.timeZone));
    return dialect.period(day, part);
  }

  /** Where a period starts and the next one does, in its column's type. An index can serve a test of these. */
  #bounds({ type, part }: Term, label: Cell | undefined): [start: Sql, end: Sql] | undefined {
    if (!part || part === 'weekday' || typeof label !== 'string' || /^(0|9999)/.test(label)) return undefined;
    const startOf = (period: string): Sql => {
      const day = firstDayOf(period);
      const instant = (): string => new Date(instantAt(Date.parse(day), this.plan.timeZone)).toISOString();
      return this.#dialect.value(type === 'date' ? day : instant(), type);
    };
    return [startOf(label), startOf(nextPeriod(label, part))];
  }

  #filter(filter: Filter): Sql {
    if (filter.test === 'has')
      return anyOf(filter.columns.map((name) => this.#dialect.has(this.#column(name), filter.text)));
    const { term, test } = filter;
    if ('values' in filter) {
      const isListed = this.#isListed(term, filter.values);
      return test === 'in' ? isListed : sql`not coalesce(${isListed}, false)`;
    }
    const type = typeOfTerm(term);
    const value = this.#term(term);
    if (!('value' in filter))
      return sql`${type === 'text' ? sql`nullif(${value}, '')` : value} is ${sql.raw(test === 'empty' ? 'null' : 'not null')}`;

    const [start, end] = this.#bounds(term, filter.value) ?? [];
    const column = this.#column(term.column);
    if (start && end)
      return sql`${column} ${sql.raw(test.startsWith('g') ? '>=' : '<')} ${test === 'gte' || test === 'lt' ? start : end}`;
    return sql`${this.#ranked(value, type)} ${sql.raw(comparisons[filter.test])} ${this.#dialect.value(filter.value, type)}`;
  }

  #isListed(term: Term, cells: Cell[]): Sql {
    const column = this.#column(term.column);
    const [start, end] = (cells.length === 1 && this.#bounds(term, cells[0])) || [];
    if (start && end) return sql`(${column} >= ${start} and ${column} < ${end})`;
    const values = cells.flatMap((cell) =>
      cell === null ? [] : this.#dialect.value(cell, typeOfTerm(term)),
    );
    const isListed = isAmong(this.#term(term), values);
    return cells.includes(null) ? anyOf([isListed, sql`${column} is null`]) : isListed;
  }

  #ranked(value: Sql, type: ColumnType): Sql {
    return type === 'text' ? this.#dialect.byCodePoint(value) : value;
  }

  #formula(formula: Formula): Sql {
    const dialect = this.#dialect;
    if (formula.kind === 'number') return dialect.value(formula.value, 'number');
    if (formula.kind === 'term') return this.#term(formula.term);
    if (formula.kind === 'operation') {
      const [left, right] = [formula.left, formula.right].map((side) => dialect.decimal(this.#formula(side)));
      return formula.operator === '/'
        ? sql`(${left} / nullif(${right}, 0))`
        : sql`(${left} ${sql.raw(operators[formula.operator])} ${right})`;
    }
    if (!formula.of) return sql`count(*)`;
    const value = this.#ranked(this.#formula(formula.of), typeOfFormula(formula.of));
    return {
      count: sql`count(${value})`,
      countDistinct: sql`count(distinct ${value})`,
      sum: sql`coalesce(sum(${dialect.summand(value)}), 0)`,
      avg: sql`avg(${dialect.summand(value)})`,
      min: sql`min(${value})`,
      max: sql`max(${value})`,
    }[formula.name];
  }
}

export function buildStatement(plan: QueryPlan, table: Table, scope: RowScope): CompiledQuery {
  const statement = new StatementBuilder(plan, table).build(scope);
  return table.dialect.compiler().compileQuery(statement.toOperationNode(), createQueryId());
}
