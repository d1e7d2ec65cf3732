import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Activity } from '../../../../src/server/tools/activity.js';

test('progress goes out at once, then only the latest now and then, and none after the end', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const told = [];
  const activity = new Activity('1', 'Finding', ({ progress, state }) => told.push(progress ?? state));
  for (let count = 1; count <= 1000; count++) activity.progress(`${count} of 1000`);
  t.mock.timers.tick(400);
  activity.end('done');
  activity.progress('Too late');
  t.mock.timers.tick(400);
  assert.deepEqual(told, [undefined, '1 of 1000', '1000 of 1000', 'done']);
});
