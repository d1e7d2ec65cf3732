import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { helpers } from '../../../src/live/language/globals.js';
import { Absence } from '../../../src/live/language/outcome.js';
import { Plain } from '../../../src/live/language/values.js';
import { controls, evaluate, expr, liveAnswer, names, outcomeOf, text, texts } from '../../support/live.js';
import { runaway } from '../../support/runaway.js';

const numRuns = Number(process.env.FUZZ_RUNS ?? 3000);
const sets = {
  rows: [
    { a: 2, b: 'x' },
    { a: 1, b: 'y' },
  ],
};

test('no value leads to a prototype, a constructor or a global', () => {
  const holders = ['[]', "''", '(1)', 'true', '({})', '(x => x)', 'Number', 'rows', 'rows[0]', '[].map'];
  const keys = ['constructor', '__proto__', 'prototype', 'call', 'valueOf', '__lookupGetter__', 'name'];
  for (const holder of holders) {
    for (const key of keys) {
      const ways = [
        `${holder}.${key}`,
        `${holder}[['${key}']]`,
        `(({${key}: x}) => x)(${holder})`,
        `${holder}.${key}('x')`,
      ];
      for (const source of ways) assert.equal(outcomeOf(source, {}, { sets }).value, undefined, source);
    }
  }
  const others = [
    'globalThis',
    'window',
    'process',
    'this',
    'eval("1")',
    'Function("1")',
    'import("x")',
    'Date.now()',
  ];
  for (const source of [
    ...others,
    'Object',
    'Object.getPrototypeOf([])',
    'Math["ra" + "ndom"]',
    'String.raw`x`',
    '({get a() {}})',
  ])
    assert.ok(outcomeOf(source) instanceof Absence, source);
});

test('`__proto__` is a key like any other', () => {
  const made = [
    '({__proto__: {x: 1}})',
    "({['__proto__']: {x: 1}})",
    "Object.fromEntries([['__proto__', {x: 1}]])",
  ];
  for (const source of made)
    assert.deepEqual(evaluate(`(o => [o.x, Object.keys(o)])(${source})`), [undefined, ['__proto__']]);
});

test('nothing changes the data', () => {
  for (const source of [
    'rows.push(1)',
    'rows.pop()',
    'rows.splice(0)',
    'rows[0].a = 5',
    'rows[0].a++',
    'delete rows[0].a',
  ])
    assert.ok(outcomeOf(source, {}, { sets }) instanceof Absence, source);
  const source =
    '[rows.sort((x, y) => x.a - y.a), rows.reverse(), rows.fill(0), median(rows, r => r.a), rows].at(-1)';
  assert.deepEqual(evaluate(source, {}, { sets }), sets.rows);
});

for (const [name, source] of Object.entries(runaway)) {
  test(`${name} costs only its own block`, async () => {
    const answer = await liveAnswer([
      { type: 'card_list', children: expr(source) },
      text('sum(range(1, 9999))'),
    ]);
    assert.match(answer.blocks()[0].faults[0].message, /at most|too many steps|too deeply/);
    assert.deepEqual(texts(answer), ['49995000']);
  });
}

test("many runaway blocks share the answer's steps, and small expressions after them still finish", async () => {
  const blocks = Array.from({ length: 60 }, (_, at) => text(`${runaway['searching a list']} + ${at}`));
  const answer = await liveAnswer([...blocks, text('6 * 7')]);
  assert.equal(texts(answer).at(-1), '42');
  assert.ok(answer.live.scope.evaluator.budget.steps < 1_000_000);
});

test('with a time slice, other work runs between the expressions, and one that never fits is left blank', async () => {
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  const answer = await liveAnswer([text(runaway['nested loops']), text(runaway['kept objects'])], {
    timeSlice: 1,
  });
  clearInterval(timer);
  assert.deepEqual(
    [texts(answer), answer.blocks().map(({ level }) => level)],
    [
      ['—', '—'],
      [1, 1],
    ],
  );
  assert.ok(turns > 0);
});

test('an address is live only if it stands whole in the data or in the answer', async () => {
  const data = {
    photos: [{ url: 'https://cdn.test/a_(1).png', note: 'See https://cdn.test/b.png.', secret: 's3' }],
  };
  const sources = {
    'photos[0].url': true,
    'photos[0].note.slice(4, -1)': true,
    "q ? 'https://cdn.test/yes.png' : 'https://cdn.test/no.png'": true,
    '`https://cdn.test/${photos[0].secret}.png`': false,
    "'https://cdn.test/x.png?' + q": false,
    "'https://cdn.test/aaaaaaaa'.slice(0, 18 + q.length)": false,
    q: false,
  };
  for (const [source, live] of Object.entries(sources)) {
    const card = { type: 'card', title: 'Card', image_url: expr(source) };
    const computed = {
      type: 'card_list',
      children: expr(`[{type: 'card', title: 'Card', image_url: ${source}}]`),
    };
    const misplaced = {
      type: 'table',
      headers: ['A'],
      rows: expr(`[['a'], {type: 'card', title: 'Card', image_url: ${source}}]`),
    };
    const blocks = [controls({ name: 'q', kind: 'text' }), card, computed, misplaced];
    const [, own, list, , found] = (await liveAnswer(blocks, { data, values: { q: '/a.png' } })).blocks();
    for (const { props, faults } of [own, list.children[0], found])
      assert.deepEqual(
        [!!props.image_url, faults[0]?.reason],
        [live, live ? undefined : 'image-refused'],
        source,
      );
  }
  const refused = await liveAnswer([{ type: 'card', title: 'Card', image_url: expr('photos[0].url') }], {
    data,
    allowsUrl: () => false,
  });
  assert.equal(refused.blocks()[0].props.image_url, undefined);
});

test('what an expression gives is not evaluated in its turn', async () => {
  const answer = await liveAnswer([
    names({ secret: '42' }),
    {
      type: 'card_list',
      children: expr("[{type: 'text_block', text: {expr: 'secret'}}, {type: 'let', values: {secret: '0'}}]"),
    },
    text('secret'),
  ]);
  assert.equal(answer.blocks()[1].children[0].level, 3);
  assert.deepEqual(texts(answer), ['42']);
});

const atoms = [
  'rows',
  'rows[0]',
  'x',
  '0',
  '-1',
  '2.5',
  '1e9',
  "'a'",
  "''",
  'null',
  'undefined',
  '[]',
  '({})',
  'Number',
  "'constructor'",
  "'__proto__'",
];
const members = [
  'length',
  'a',
  'constructor',
  '__proto__',
  'toString',
  'map',
  'filter',
  'reduce',
  'sort',
  'join',
  'flat',
  'concat',
  'fill',
  'split',
  'repeat',
  'padEnd',
  'replaceAll',
  'toFixed',
  'at',
  'toLocaleString',
  'localeCompare',
  'call',
];
const functions = [
  ...helpers.keys(),
  'String',
  'Array',
  'Array.from',
  'Object.entries',
  'Object.fromEntries',
  'Math.max',
  'parseInt',
  'x',
];
const { term } = fc.letrec((tie: any) => {
  const args = fc.array(tie('term'), { maxLength: 3 }).map((list) => list.join());
  const form = (write, ...parts) => fc.tuple(...parts).map((values) => write(...values));
  const member = fc.constantFrom(...members);
  return {
    term: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(...atoms),
      form((a, name) => `(${a})?.${name}`, tie('term'), member),
      form((a, name, list) => `(${a}).${name}(${list})`, tie('term'), member, args),
      form((name, list) => `${name}(${list})`, fc.constantFrom(...functions), args),
      form(
        (a, sign, b) => `(${a}) ${sign} (${b})`,
        tie('term'),
        fc.constantFrom('+', '*', '<', '==', '??', 'in'),
        tie('term'),
      ),
      form((a, b) => `(${a})[${b}]`, tie('term'), tie('term')),
      form((a, b) => `({...${a}, [${b}]: ${a}})`, tie('term'), tie('term')),
      form((a, list) => `[...${a}, ${list}]`, tie('term'), args),
      form((a) => `(x => ${a})`, tie('term')),
      form((a) => `\`\${${a}}\``, tie('term')),
    ),
  };
});

/** Only primitives, lists, the language's own objects and its own functions. */
function assertContained(value, source) {
  if (typeof value === 'function') assert.doesNotMatch(`${value}`, /native code/, source);
  else if (typeof value === 'string') assert.doesNotMatch(value, /\[object |native code|\brun\b/, source);
  else if (typeof value === 'object' && value) {
    assert.ok(Array.isArray(value) ? value !== Array.prototype : value instanceof Plain, source);
    for (const member of Object.values(value)) assertContained(member, source);
  }
}

test('any expression ends with a contained value or a reason, and leaves the data as it was', () => {
  const damage = fc.option(fc.tuple(fc.nat(), fc.string({ maxLength: 2 })), { freq: 2 });
  fc.assert(
    fc.property(term, damage, (whole: string, slip) => {
      const at = (slip?.[0] ?? 0) % whole.length;
      const source = `[${slip && slip[0] % 3 === 0 ? whole.slice(0, at) + slip[1] + whole.slice(at + 1) : whole}, rows]`;
      const outcome = outcomeOf(source, { x: 3 }, { sets });
      if (outcome instanceof Absence) return assert.ok(outcome.message || outcome.kind === 'blank', source);
      assertContained(outcome.value, source);
      assert.equal(JSON.stringify(outcome.value.at(-1)), JSON.stringify(sets.rows), source);
    }),
    { seed: 15, numRuns },
  );
  assert.deepEqual(
    [Object.keys(Object.prototype), Object.keys(Array.prototype), Object.keys(Plain.prototype)],
    [[], [], []],
  );
});
