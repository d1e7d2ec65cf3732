import assert from 'node:assert/strict';
import { test } from 'node:test';
import { actionCaller } from '../support/actions.js';
import { deploy } from '../support/deployment.js';
import { eventually } from '../support/reader.js';

for (const kind of ['sqlite', 'postgres', 'redis']) {
  test(`${kind}: an action runs once across two processes`, { timeout: 180_000 }, async (t) => {
    const { send, purchases, database, kill, launch } = await deploy(t, kind, undefined, { count: 2 });
    const instances = [0, 1].map((at) => actionCaller((body) => send(body, 'ann', at)));
    const runsOf = (item) => purchases().filter((one) => one === item).length;
    const confirmed = async (item) => {
      const call = { type: 'buy', params: { item }, key: item };
      return { ...call, confirmation: (await instances[0].prepare(call)).confirmation };
    };

    await t.test('for 50 requests at once', async () => {
      const call = await confirmed('fifty');
      const outcomes = await Promise.all(Array.from({ length: 50 }, (_, at) => instances[at % 2].run(call)));
      for (const { message } of outcomes) assert.equal(message, 'Bought fifty');
      assert.equal(runsOf('fifty'), 1);
    });

    for (const [signal, status] of [
      ['SIGTERM', 'done'],
      ['SIGKILL', 'unknown'],
    ]) {
      await t.test(`when ${signal} comes while it runs`, async () => {
        const item = `slow ${signal}`;
        const call = await confirmed(item);
        const running = instances[0].run(call).catch(() => {});
        await eventually(() => assert.equal(runsOf(item), 1));
        await Promise.all([kill(signal), running]);
        await launch();
        for (const instance of instances) assert.equal((await instance.run(call)).status, status);
        assert.equal(runsOf(item), 1);
      });
    }

    if (kind === 'redis') {
      await t.test('after the database was frozen', async () => {
        const call = await confirmed('frozen');
        database.signal('SIGSTOP');
        const refused = await instances[1].run(call).finally(() => database.signal('SIGCONT'));
        assert.deepEqual([refused.http, runsOf('frozen')], [503, 0]);
        await eventually(async () => assert.equal((await instances[0].run(call)).status, 'done'));
        assert.equal(runsOf('frozen'), 1);
      });
    }

    if (database.stop) {
      await t.test('after the database was down', async () => {
        const call = await confirmed('down');
        await database.stop();
        for (const instance of instances) assert.equal((await instance.run(call)).http, 503);
        await database.start();
        assert.equal(runsOf('down'), 0);
        for (const instance of instances)
          await eventually(async () => assert.equal((await instance.run(call)).status, 'done'));
        assert.equal(runsOf('down'), 1);
      });
    }
  });
}
