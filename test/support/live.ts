import { toDataSet } from '../../src/data/data-set.js';
import { readAnswer } from '../../src/answer/read-answer.js';
import { rowsOf, toValue } from '../../src/live/convert.js';
import { Evaluator } from '../../src/live/evaluator.js';
import { helpers } from '../../src/live/language/globals.js';
import { Absence, known } from '../../src/live/language/outcome.js';
import { Budget, Run } from '../../src/live/language/run.js';
import { Numeral } from '../../src/live/language/values.js';

/** A value of the language as ordinary JavaScript. */
export const plain = (value) =>
  value instanceof Numeral
    ? value.text
    : Array.isArray(value)
      ? value.map(plain)
      : typeof value === 'object' && value
        ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]))
        : value;

/** The outcome of one expression, with these names and data sets in scope. */
export function outcomeOf(source, names = {}, { sets = {}, locale = 'en', timeZone = 'UTC' } = {}): any {
  const run = new Run(() => known(null), new Budget());
  const scope = new Map<string, any>([
    ['@locale', locale],
    ['@zone', timeZone],
    ['@today', '2027-01-02'],
    ...[...helpers].map(([name, call]) => [`${name}()`, call] as any),
    ...Object.entries(names).map(([name, json]) => [name, toValue(run, json)] as any),
    ...Object.entries<any>(sets).map(
      ([name, rows]) => [name, rowsOf(toDataSet(rows), new Budget(), timeZone)] as any,
    ),
  ]);
  const evaluator = new Evaluator((key) =>
    scope.has(key) ? known(scope.get(key)) : new Absence('failed', `There is no name "${key}".`),
  );
  return evaluator.compute(source, (run) => evaluator.evaluate(run, source));
}

/** Its value. It throws if there is none. */
export function evaluate(source, names?, options?) {
  const outcome = outcomeOf(source, names, options);
  if (outcome instanceof Absence) throw new Error(outcome.message);
  return plain(outcome.value);
}

export const expr = (source) => ({ expr: source });
export const text = (source, more = {}) => ({ type: 'text_block', ...more, text: expr(source) });
export const names = (values) => ({ type: 'let', values });
export const controls = (...fields) => ({
  type: 'controls',
  fields: fields.map((field) => ({ label: field.name, kind: 'number', ...field })),
});

export const liveAnswer = (blocks, options?) => readAnswer(JSON.stringify({ blocks }), options);

/** The text of each text block that shows. */
export const texts = (answer) =>
  answer
    .blocks()
    .filter(({ type, hidden }) => type === 'text_block' && !hidden)
    .map(({ props }) => props.text);
