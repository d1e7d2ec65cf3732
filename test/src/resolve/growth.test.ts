import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { encodeEvent } from '../../../src/wire/events.js';
import { readSource } from '../../../src/wire/read-source.js';
import { resolve } from '../../support/answers.js';

const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const cellsIn = (rows) => rows.reduce((sum, row) => sum + row.length, 0);
const wide = {
  headers: times(10, (at) => `c${at}`),
  rows: times(50_000, (row) => times(10, (at) => row + at)),
};

test('keys never match headers by position, and an exact name goes before a loose one', () => {
  const rows = [{ product: 'Mug', expenses: 5, sales: 100 }];
  const [table] = resolve({ type: 'table', headers: ['Product', 'Revenue', 'Cost'], rows });
  assert.deepEqual([table.level, table.props.rows], [2, [['Mug', null, null, 5, 100]]]);
  const [ids] = resolve({ type: 'table', headers: ['id'], rows: [{ _id: 'a', id: 'b' }] });
  assert.deepEqual([ids.props.headers, ids.props.rows], [['id', '_id'], [['b', 'a']]]);
});

test('a repeated header does not multiply a set', () => {
  const [{ props }] = resolve(
    { type: 'table', data_ref: 'wide', headers: Array(1500).fill('c1') },
    { data: { wide } },
  );
  assert.deepEqual([props.headers, props.rows[2]], [['c1'], [3]]);
});

test('many tables of one set copy it a bounded number of times', () => {
  const tables = times(100, (at) => ({
    type: 'table',
    data_ref: 'wide',
    headers: [...`${100 + at}`].map((digit) => `c${digit}`),
  }));
  const copies = new Set(resolve(tables, { data: { wide } }).map(({ props }) => props.rows));
  assert.ok([...copies].reduce((sum, rows) => sum + cellsIn(rows), 0) < 10 * cellsIn(wide.rows));
});

test('rows with different keys make a bounded grid that keeps every value', () => {
  const [{ props }] = resolve({ type: 'table', rows: times(10_000, (at) => ({ [`k${at}`]: at })) });
  assert.ok(cellsIn(props.rows) < 1_100_000);
  assert.deepEqual([props.rows[1][1], props.rows[9999].at(-1)], [1, 'k9999: 9999']);
});

test('a chart of many empty series and one long one is not made into a huge table', () => {
  const series = [
    ...times(2000, () => ({ name: 'a', values: [] })),
    { name: 'b', values: times(2000, Number) },
  ];
  const [{ level, text }] = resolve({ type: 'chart', chart_type: 'bar', series });
  assert.deepEqual([level, text.endsWith('1999')], [3, true]);
});

test('a set past the limit costs its own block, however the wire is cut', async () => {
  const table = (data_ref) => ({ type: 'table', data_ref });
  const wire = [
    { type: 'start' },
    { type: 'data', name: 'huge', rows: [{ text: 'x'.repeat(9_000_000) }] },
    { type: 'data', name: 'small', rows: [{ a: 1 }] },
    { type: 'tool_input', delta: JSON.stringify([table('huge'), table('small')]) },
    { type: 'end' },
  ]
    .map(encodeEvent)
    .join('');
  for (const size of [wire.length, 65_536, wire.indexOf('"}]}\n') + 5]) {
    const events = [];
    const pieces = times(Math.ceil(wire.length / size), (at) => wire.slice(at * size, (at + 1) * size));
    await readSource(ReadableStream.from(pieces), (event) => events.push(event));
    const answer = await readAnswer(events);
    assert.deepEqual([answer.failure, answer.blocks().map(({ level }) => level)], [undefined, [2, 1]]);
  }
});

test('a component tree that is sent as a string is decoded, with the strings inside it', () => {
  const children = JSON.stringify([{ name: 'Card', title: 'Hi' }]);
  const input = JSON.stringify({ component: JSON.stringify({ name: 'CardList', children }) });
  for (const sizes of [[1], [input.length]])
    assert.deepEqual(
      resolve(input, { sizes }).map(({ type, level }) => `${type} ${level}`),
      ['card_list 1', 'card 1'],
    );
});
