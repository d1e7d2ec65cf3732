import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DeltaBatcher } from '../../../../src/server/agent/delta-batcher.js';

const text = (delta) => ({ type: 'text', delta });
const input = (id, delta) => ({ type: 'tool_input', id, delta });

function start(t) {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const got = [];
  const batcher = new DeltaBatcher((event) => got.push(event));
  const push = (...events) => (events.forEach((event) => batcher.push(event)), got.splice(0));
  const wait = (time) => (t.mock.timers.tick(time), got.splice(0));
  return { batcher, push, wait };
}

test('the first delta goes at once, and those behind it go together though the model falls silent', (t) => {
  const { push, wait } = start(t);
  assert.deepEqual(push(text('a'), text('b'), text('c')), [text('a')]);
  assert.deepEqual(wait(50), [text('bc')]);
  assert.deepEqual(wait(50), []);
  assert.deepEqual(push(text('d')), [text('d')]);
});

test('it keeps the order, keeps calls apart, and loses nothing at the end', (t) => {
  const { batcher, push, wait } = start(t);
  const events = [text('a'), text('b'), { type: 'paragraph' }, text('c'), input('1', 'x'), input('2', 'y')];
  assert.deepEqual(push(...events, Object.freeze(input('2', 'z'))), events.slice(0, -1));
  batcher.close();
  assert.deepEqual(wait(0), [input('2', 'yz')]);
});
