import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** What every store must do. */
export async function checkStore(store) {
  const long = 3_600_000;
  assert.equal(await store.get('a'), undefined);
  await store.set('a', '一', long);
  assert.equal(await store.add('a', 'two', long), false);
  assert.equal(await store.get('a'), '一');
  await store.delete('a');
  const added = await Promise.all([1, 2, 3].map(() => store.add('a', 'new', long)));
  assert.deepEqual(added, [true, false, false]);
  await store.set('a', 'changed', long);
  assert.equal(await store.get('a'), 'changed');
  assert.deepEqual([await store.increment('n', long), await store.increment('n', long)], [1, 2]);

  await Promise.all([store.set('set', 'x', 0), store.add('added', 'x', 1.5), store.increment('counted', 20)]);
  // Further increments must not put the end off.
  while ((await store.increment('counted', 20)) > 1) await sleep(2);
  while ((await store.get('set')) ?? (await store.get('added'))) await sleep(2);
  assert.equal(await store.add('added', 'again', long), true);
}
