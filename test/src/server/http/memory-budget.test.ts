import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import v8 from 'node:v8';
import { setUpDirect } from '../../../support/direct-model.js';
import { post, read, say } from '../../../support/handler.js';

for (const [answers, rows, source] of [
  [100, 10_000, 'tool'],
  [10, 100_000, 'load'],
]) {
  test(`${answers} answers at once, with ${rows} rows each from a ${source}, finish in a heap of 256 MB`, async () => {
    const flags = ['--max-old-space-size=256', '--import', 'tsx', 'test/fixtures/many-answers.js'];
    const { stdout } = await promisify(execFile)(process.execPath, [...flags, answers, rows, source]);
    assert.deepEqual(JSON.parse(stdout), Array(answers).fill(rows));
  });
}

test('on a full heap a new message is refused as busy, and the running answer finishes', async (t) => {
  let finish;
  const slow = new Promise((resolve) => (finish = () => resolve(say('Done'))));
  const { handler, ask, errors } = setUpDirect(t, [slow, say('Next')]);
  const running = await handler(post({ message: 'One' }));
  const statistics = v8.getHeapStatistics();
  t.mock.method(v8, 'getHeapStatistics', () => ({
    ...statistics,
    used_heap_size: statistics.heap_size_limit,
  }));

  const refused = await handler(post({ message: 'Two' }));
  assert.deepEqual(
    [refused.status, refused.headers.get('retry-after'), (await read(refused)).code],
    [503, '5', 'busy'],
  );
  assert.match(errors[0].message, /memory is short/);
  finish();
  assert.equal((await read(running)).text, 'Done');
  await handler.drain();
  assert.equal((await ask('Two')).text, 'Next');
});
