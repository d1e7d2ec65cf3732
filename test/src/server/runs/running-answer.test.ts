import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as turn } from 'node:timers/promises';
import { readLogPart, RunningAnswer } from '../../../../src/server/runs/running-answer.js';
import { memoryStore } from '../../../../src/server/index.js';

test('the parts of a long log join up, though some writes fail and text comes during others', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const store = memoryStore();
  let writes = 0;
  const set = (...args) => (++writes % 3 ? store.set(...args) : Promise.reject(new Error('Down')));
  const answer = new RunningAnswer('a', { id: 'c', keepUntil: Date.now() + 60_000 }, { ...store, set });
  const pieces = Array.from({ length: 20 }, (_, at) => `${at} `.repeat(700));
  for (let tick = 0; tick < 30; tick++) {
    t.mock.timers.tick(250);
    if (pieces[tick]) answer.emit({ type: 'text', delta: pieces[tick] });
    await turn();
  }
  await answer.closeLog();

  let [text, count] = ['', 0];
  for (let part; (part = await readLogPart(store, 'c', 'a', count)); count++) {
    assert.equal(part.start, text.length);
    text += part.events.map(({ delta }) => delta).join('');
  }
  assert.equal(text, pieces.join(''));
  assert.ok(count > 3);
  await answer.deleteLog();
  while (count--) assert.equal(await readLogPart(store, 'c', 'a', count), undefined);
});
