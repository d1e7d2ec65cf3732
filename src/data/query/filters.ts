import { blankCategory, isDecimal } from '../../../registry/cells.js';
import type { Cell } from '../../../registry/definition.js';
import { isObject } from '../../parse/json.js';
import { dayAt, instantAt, instantText, readIso } from '../clock.js';
import type { Columns } from '../data-set.js';
import { quoted, readTerm } from './formula.js';
import { firstDayOf, periodOf, periodOfLabel } from './periods.js';
import { refuse, typeOfTerm, type Filter, type Period, type Term } from './query.js';

const mostValues = 1000;
const longestValue = 500;
const mostWords = 8;

const isUnset = (value: unknown): boolean => value == null || value === '';

/** An option that may mean "do not filter", such as "All regions". */
export const meansAll = (value: unknown): boolean =>
  typeof value === 'string' &&
  /^((all|any)( \p{L}+s| time)?|alle|tod[oa]s|tou(te)?s|tutti|全部|すべて)$/iu.test(value);

function textOf(value: unknown): string {
  if (typeof value === 'object') refuse('A value in "where" must be text, a number or a boolean.');
  const text = `${value}`;
  return text.length > longestValue || text.includes('\0')
    ? refuse(`${quoted(text)} is no value to filter by.`)
    : text;
}

/** A day, a month, a quarter or a year stands for all of its times, so such a value compares that part. */
function termFor(term: Term, value: unknown): Term {
  const period = !term.part && term.type.startsWith('date') ? periodOfLabel(`${value}`) : undefined;
  return period && (period !== 'day' || term.type === 'datetime') ? { ...term, part: period } : term;
}

/** `value` in the form of the term's cells. */
function cellFor(term: Term, value: unknown, timeZone: string): string | number {
  const text = textOf(value);
  const type = typeOfTerm(term);
  const misfit = (wanted: string): never =>
    refuse(`${quoted(term.column)} is compared with ${quoted(text)}, which is not ${wanted}.`);
  if (type === 'number') {
    if (!isDecimal(text)) misfit('a number');
    return typeof value === 'string' && /\d{16}/.test(text) ? text : +text;
  }
  if (type === 'boolean') return /^(true|false)$/.test(text) ? text : misfit('true or false');
  if (term.type === 'text') return text;

  const { part } = term;
  if (part && part !== 'week' && periodOfLabel(text) === part) return text;
  const { time, isInstant } = readIso(text) ?? misfit('an ISO date');
  if (type === 'datetime') return instantText(isInstant ? time : instantAt(time, timeZone), timeZone);
  return periodOf(
    isInstant ? dayAt(time, timeZone) : firstDayOf(text.slice(0, 10)),
    (part as Period) ?? 'day',
  );
}

function membership(test: 'in' | 'notIn', given: Term, condition: unknown, timeZone: string): Filter[] {
  const list = Array.isArray(condition) ? (condition as unknown[]) : isUnset(condition) ? [] : [condition];
  if (list.length > mostValues) refuse(`A list in "where" may have at most ${mostValues} values.`);
  // A column of text may hold "All", which only its rows can tell.
  if (!list.length || (given.type !== 'text' && list.some(meansAll))) return [];
  const isBlank = (value: unknown): boolean => value == null || value === blankCategory;
  const [term = given, ...others] = list
    .filter((value) => !isBlank(value))
    .map((value) => termFor(given, value));
  if (others.some(({ part }) => part !== term.part))
    refuse(`The dates for ${quoted(given.column)} must be of one kind.`);
  const values: Cell[] = list.map((value) => (isBlank(value) ? null : cellFor(term, value, timeZone)));
  return [{ test, term, values }];
}

function comparison(term: Term, test: string, value: unknown, timeZone: string): Filter[] {
  switch (test) {
    case 'eq':
    case 'in':
      return membership('in', term, value, timeZone);
    case 'not':
    case 'ne':
      return membership('notIn', term, value, timeZone);
    case 'empty':
      return isUnset(value) ? [] : [{ test: value && value !== 'false' ? 'empty' : 'filled', term }];
    case 'has':
      if (term.type !== 'text')
        refuse(`"has" needs a column of text, and ${quoted(term.column)} is ${term.type}.`);
      return isUnset(value) ? [] : [{ test, columns: [term.column], text: textOf(value).trim() }];
    case 'gt':
    case 'gte':
    case 'lt':
    case 'lte': {
      if (isUnset(value)) return [];
      if (term.type === 'boolean') refuse(`${quoted(term.column)} is true or false, and has no order.`);
      const compared = termFor(term, value);
      return [{ test, term: compared, value: cellFor(compared, value, timeZone) }];
    }
  }
  return refuse(`${quoted(test)} is no test. There are: gt, gte, lt, lte, not, has, empty.`);
}

/** The filters of a query's `where`. */
export function readWhere(where: unknown, columns: Columns, timeZone: string): Filter[] {
  // `pick && {region: pick}` leaves a falsy value in the list.
  return [where]
    .flat()
    .filter(Boolean)
    .flatMap((conditions) => {
      if (!isObject(conditions)) return refuse('"where" must be an object, or a list of them.');
      return Object.entries(conditions).flatMap(([key, condition]) => {
        const term = readTerm(key, columns);
        if (!isObject(condition)) return membership('in', term, condition, timeZone);
        return Object.entries(condition).flatMap(([test, value]) => comparison(term, test, value, timeZone));
      });
    });
}

/** The filters of a query's `search`. */
export function readSearch(search: unknown, columns: Columns): Filter[] {
  const words = isUnset(search) ? [] : textOf(search).split(/\s+/).filter(Boolean);
  const texts = Object.keys(columns).filter((name) => columns[name] === 'text');
  if (words.length > mostWords) refuse(`A search may have at most ${mostWords} words.`);
  if (words.length && !texts.length) refuse('There is no column of text to search.');
  return words.map((text) => ({ test: 'has', columns: texts, text }));
}
