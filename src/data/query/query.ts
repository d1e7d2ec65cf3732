import type { Cell, ColumnType } from '../../../registry/definition.js';

type Scalar = string | number | boolean | null;

/** What a column must hold. `null`, `''` and `[]` filter nothing, so an empty input can stand here. */
export type Condition =
  | Scalar
  | readonly Scalar[]
  | (Partial<Record<'gt' | 'gte' | 'lt' | 'lte' | 'has' | 'empty', Scalar>> & {
      not?: Scalar | readonly Scalar[];
    });

/** What an answer wants to know of a set. It comes from a model or a page, so `planQuery` checks every part. */
export interface Query {
  /** By column, or by a formula as in `by`. All must hold. */
  where?: Readonly<Record<string, Condition>> | readonly Readonly<Record<string, Condition>>[];
  /** Words that must each be in some column of text. */
  search?: string;
  /** The groups, as `{ Month: 'month(day)' }`. */
  by?: Readonly<Record<string, string>>;
  /** The figures of each group, as `{ Revenue: 'sum(total)' }`. */
  values?: Readonly<Record<string, string>>;
  /** `'Heading'` or `'-Heading'`. */
  sort?: string | readonly string[];
  limit?: number;
  offset?: number;
}

/** Its message tells the model what to change. It holds nothing that the reader may not see. */
export class QueryError extends Error {}

/** Their labels are `2026-03-02`, the week's Monday, `2026-03`, `2026-Q1` and `2026`. */
export type Period = 'day' | 'week' | 'month' | 'quarter' | 'year';

/** One value of a row: a column, or a part of it. Parts of an instant are taken in the plan's time zone. */
export interface Term {
  column: string;
  /** The column's type. */
  type: ColumnType;
  /** `weekday` is a number, from 0 for Sunday. */
  part?: Period | 'weekday';
  /** Rounds a number down to a multiple of this. */
  bin?: number;
}

/**
 * A test of one row. Each value has the form of its term's cells: a boolean is `'true'` or `'false'`, a long number
 * is text, and a time is an instant with the offset of the plan's zone.
 */
export type Filter =
  /** `null` among the values stands for a null cell. Without it, `in` drops nulls and `notIn` keeps them. */
  | { test: 'in' | 'notIn'; term: Term; values: Cell[] }
  | { test: 'gt' | 'gte' | 'lt' | 'lte'; term: Term; value: string | number }
  /** Empty is `null`, or `''` in a column of text. */
  | { test: 'empty' | 'filled'; term: Term }
  /** Some of these columns of text holds `text`, in upper or lower case. */
  | { test: 'has'; columns: string[]; text: string };

export type Aggregate = 'sum' | 'avg' | 'min' | 'max' | 'count' | 'countDistinct';

/**
 * A figure of a group. A term stands only inside an aggregate, and aggregates do not nest. They skip `null`, and a
 * `sum` of nothing is 0. Arithmetic on `null` gives `null`, as does a division by zero. Division is never of integers.
 */
export type Formula =
  | { kind: 'number'; value: number }
  | { kind: 'term'; term: Term }
  | { kind: 'aggregate'; name: Aggregate; of?: Formula }
  | { kind: 'operation'; operator: '+' | '-' | '*' | '/'; left: Formula; right: Formula };

/** A checked query, as an engine runs it. Each column that it names is one of the set's. */
export interface QueryPlan {
  filters: Filter[];
  /** With no `groups` and no `values`, the result is the rows themselves, with the columns in `headers`. */
  groups: Term[];
  values: Formula[];
  /** The result's columns: the groups, and then the values. These names come from the model. */
  headers: string[];
  types: ColumnType[];
  /** By place in `headers`. Nulls come last in both directions. Text is ordered by its lower case, and then as it is. */
  sort: { place: number; descending: boolean }[];
  limit: number;
  offset: number;
  /** An IANA name. */
  timeZone: string;
}

export function refuse(message: string): never {
  throw new QueryError(message);
}

export const typeOfTerm = ({ type, part }: Term): ColumnType =>
  !part ? type : part === 'weekday' ? 'number' : part === 'day' || part === 'week' ? 'date' : 'text';
