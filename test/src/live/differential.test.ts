import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { Absence } from '../../../src/live/language/outcome.js';
import { outcomeOf, plain } from '../../support/live.js';

const numRuns = Number(process.env.FUZZ_RUNS ?? 3000);
const names = {
  n: 7,
  half: -2.5,
  word: 'Flat white',
  digits: '12',
  list: [3, 1, 10, 2, 1],
  words: ['b', 'a', 'C', ''],
  rows: [
    { k: 'x', v: 1.5 },
    { k: 'y', v: 0 },
    { k: 'x', v: '4' },
  ],
  shape: { a: 1, b: { c: [1, 'two'] } },
};

/** Each `#kind` in a form stands for an expression of that kind. `x` and `i` are bound in a callback. */
const forms = {
  number: [
    ...['+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>', '>>>'].map((sign) => `#number ${sign} #number`),
    ...[
      '(#any) - (#any)',
      '(#any) * (#any)',
      '(#number) ** 2',
      '2 ** (#number) ** 0.5',
      '- (#any)',
      '+ (#any)',
      '~(#any)',
    ],
    ...['abs', 'ceil', 'floor', 'round', 'trunc', 'sign', 'sqrt', 'log', 'exp'].map(
      (name) => `Math.${name}(#any)`,
    ),
    ...['Math.max(#number, ...#list)', 'Math.min(#any, #any)', 'Math.pow(#number, #number)', 'Number(#any)'],
    ...['parseInt(#any)', 'parseFloat(#text)', '(#text).length', '(#list).length', '(#text).indexOf(#text)'],
    ...[
      '(#list).indexOf(#any)',
      '(#list).lastIndexOf(#any)',
      '(#list).findIndex((x, i) => #body)',
      '(#text).lastIndexOf(#text)',
    ],
    '(#list).reduce((total, x, i) => total + (#body), #number)',
  ],
  text: [
    ...[
      '#text + (#any)',
      '(#any) + #text',
      '`<${#any}|${#text}>\\u00e9\\n`',
      'String(#any)',
      'typeof (#any)',
    ],
    ...[
      'toUpperCase()',
      'toLowerCase()',
      'trim()',
      'trimEnd()',
      'slice(#number)',
      'slice(#any, #number)',
    ].map((call) => `(#text).${call}`),
    ...['substring(#number, #number)', 'charAt(#number)', 'padStart(5, #text)', 'padEnd(8)', 'repeat(2)'].map(
      (call) => `(#text).${call}`,
    ),
    ...['replace(#text, #text)', 'replaceAll(#text, #text)', 'concat(#any)'].map((call) => `(#text).${call}`),
    ...[
      '(#number).toFixed(2)',
      '(#number).toPrecision(3)',
      '(#number).toString()',
      '(#list).join(#text)',
      '(#list).join()',
    ],
  ],
  flag: [
    ...['<', '<=', '>', '>=', '==', '!=', '===', '!=='].map((sign) => `(#any) ${sign} (#any)`),
    ...['#number < #number === #flag', '!(#any)', '#flag && #flag || #flag', 'Boolean(#any)', 'isNaN(#any)'],
    ...[
      'Number.isInteger(#any)',
      'Array.isArray(#any)',
      '(#text).includes(#text)',
      '(#text).startsWith(#text)',
    ],
    ...[
      '(#text).endsWith(#any)',
      '(#list).includes(#any)',
      '(#list).some((x, i) => #body)',
      '(#list).every((x, i) => #body)',
    ],
    "'a' in #object",
  ],
  list: [
    ...[
      '[#any, ...#list, #any]',
      '[...#text]',
      '(#text).split(#text)',
      'Object.keys(#object)',
      'Object.values(#object)',
    ],
    ...['map', 'filter', 'flatMap'].map((name) => `(#list).${name}((x, i) => #body)`),
    ...[
      'slice(#number)',
      'slice(#number, #number)',
      'concat(#any, #list)',
      'flat()',
      'slice().reverse()',
    ].map((call) => `(#list).${call}`),
    ...[
      '(#list).slice().sort()',
      'list.slice().sort((a, b) => b - a)',
      '(#list).map(Number)',
      '(#list).filter(Boolean)',
    ],
    ...['Object.entries(#object).map(([x, i]) => #body)', 'rows.map(({k: i, v: x, z = 1}) => [z, #body])'],
    'Array.from({length: 3}, (x, i) => #body)',
  ],
  object: [
    '({a: #any, [#text]: #any, n})',
    '({...#object, b: #any, ...#any})',
    'Object.fromEntries([[#text, #any]])',
  ],
  any: [
    ...['#number', '#text', '#flag', '#list', '(#any) ? #any : #any', '(#any) && (#any)', '(#any) || (#any)'],
    ...['(#any) ?? (#any)', '(#any) + (#any)', '(#list)[#number]', '(#list).at(#number)', '(#text)[#number]'],
    ...[
      '(#object).a',
      '(#object).b?.c[1]',
      '(#object).z?.y.x()',
      '(#any)?.length',
      '(#list).find((x, i) => #body)',
    ],
    ...[
      '(#list).findLast((x, i) => #body)',
      '((x, i) => () => #body)(#any, #any)()',
      '((x, ...i) => #body)(...#list)',
    ],
  ],
  body: [
    '(x) + (#any)',
    'x > (#number)',
    '(#any) ? x : i',
    '[i, x]',
    'x ?? i',
    'words.map(y => y + x + i)',
    'x',
  ],
};
const leaves = {
  number: ['0', '1', '2', '0.25', '1_000', '1e21', '.5', '0x1f', 'n', 'half', 'NaN', 'Infinity'],
  text: ["''", "'a'", '" 5 "', "'$&'", "'\\x41😀'", 'word', 'digits'],
  flag: ['true', 'false'],
  list: ['[]', 'list', 'words', '[[1, 2], [0]]'],
  object: ['shape', 'rows[0]', '({})'],
  any: ['undefined', '3', 'digits', 'true', 'list'],
  body: ['x', 'i'],
};

const arbitraries = new Map();
function sourceOf(kind, depth) {
  const key = `${kind} ${depth}`;
  if (arbitraries.has(key)) return arbitraries.get(key);
  const fill = (form) => {
    const parts = form.split(/#(\w+)/);
    return fc
      .tuple(...parts.map((part, at) => (at % 2 ? sourceOf(part, depth - 1) : fc.constant(part))))
      .map((all) => all.join(''));
  };
  const leaf = fc.constantFrom(...leaves[kind]);
  const arbitrary = depth
    ? fc.oneof(leaf, { weight: 4, arbitrary: fc.oneof(...forms[kind].map(fill)) })
    : leaf;
  return arbitraries.set(key, arbitrary).get(key);
}

// Where the language departs from JavaScript on purpose: these never become text.
const departure = /^It (would show (NaN|-?Infinity|undefined)|uses an object as a number or as text)/;

// So do `null` and the last digits of a fraction, which cells.test.ts covers.
const hasLongFraction = (value) => /\d{14}/.test(inspect(value, { depth: 9 }).replaceAll('.', ''));

test('generated expressions have the results that JavaScript gives them', () => {
  const run = runInNewContext(
    `(source, names) => Function(...Object.keys(names), 'return (' + source + ')')(...Object.values(names))`,
  );
  let compared = 0;
  const anySource = fc.oneof(
    ...['number', 'text', 'flag', 'list', 'object', 'any'].map((kind) => sourceOf(kind, 3)),
  );
  fc.assert(
    fc.property(anySource, (source: string) => {
      const outcome = outcomeOf(source, names);
      let expected;
      try {
        expected = plain(run(source, names));
      } catch {
        return assert.ok(outcome instanceof Absence, `JavaScript throws for ${source}`);
      }
      if (outcome instanceof Absence) return assert.match(outcome.message, departure, source);
      if (hasLongFraction(expected)) return;
      compared++;
      assert.deepEqual(structuredClone(plain(outcome.value)), structuredClone(expected), source);
    }),
    { seed: 15, numRuns },
  );
  assert.ok(compared > 0.8 * numRuns, `${compared} of ${numRuns} had a value`);
});
