import assert from 'node:assert/strict';
import { test } from 'node:test';
import { metrics } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { defaultRegistry } from '../../../../registry/blocks/index.js';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { countsFor, emptyMetrics, measure } from '../../../../src/metrics/metrics.js';
import { rates } from '../../../../src/metrics/rates.js';
import { createHandler } from '../../../../src/server/index.js';
import { post } from '../../../support/handler.js';

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

function telemetry() {
  const reader = new Reader();
  const provider = new MeterProvider({ readers: [reader] });
  /** Each series, as its name and labels, with its value. */
  const collect = async () => {
    const all = (await reader.collect()).resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
    return Object.fromEntries(
      all.flatMap(({ descriptor, dataPoints }) =>
        dataPoints.map(({ attributes, value }) => [
          [descriptor.name, ...Object.values(attributes)].join(' '),
          value,
        ]),
      ),
    );
  };
  return { provider, meter: provider.getMeter('test'), collect };
}

const report = async (handler, ...records) => (await handler(post({ op: 'metrics', records }))).status;

test('reports are recorded by version and component, and what is taken back is kept apart', async () => {
  const { meter, collect } = telemetry();
  const handler = createHandler({ meter });
  const { version } = defaultRegistry;
  const blocks = [{ type: 'card' }, { type: 'card', title: 'A' }, { type: 'hologram' }];
  const record = measure(
    await readAnswer(JSON.stringify({ id: 'a', render_contract_version: version, blocks })),
  );
  assert.equal(await report(handler, record, record, { version, components: { card: { level3: -1 } } }), 204);
  assert.deepEqual(await collect(), {
    [`genui.answers ${version}`]: 2,
    [`genui.blocks ${version} card`]: 4,
    [`genui.blocks ${version} (unknown)`]: 2,
    [`genui.blocks.level3 ${version} card`]: 2,
    [`genui.blocks.level3 ${version} (unknown)`]: 2,
    [`genui.blocks.level3.retracted ${version} card`]: 1,
  });
});

test('invented kinds and versions make few labels, and invented counts stay small', async () => {
  const { meter, collect } = telemetry();
  const handler = createHandler({ meter });
  for (let index = 0; index < 100; index++)
    await report(handler, { version: `1.${index}`, components: { [`kind${index}`]: { blocks: 1 } } });
  const wild = {
    answers: 1e15,
    timeouts: 0.5,
    parseFailures: '1',
    lateAnswers: null,
    other: 1,
    components: [1],
  };
  await report(handler, null, 7, wild, { version: 'My password is', answers: 1, components: { card: null } });

  const series = await collect();
  assert.equal(Object.keys(series).length, 8 + 3);
  assert.equal(series['genui.blocks (other) (unknown)'], 92);
  assert.deepEqual([series['genui.answers (none)'], series['genui.answers (other)']], [1, 1]);
  assert.equal(await report(handler, ...Array(51).fill({})), 400);
});

test('the global provider is used, even if it is registered after the first report', async (t) => {
  const handler = createHandler();
  await report(handler, { answers: 1 });
  const { provider, collect } = telemetry();
  metrics.setGlobalMeterProvider(provider);
  t.after(() => metrics.disable());
  await report(handler, { answers: 1 });
  assert.deepEqual(await collect(), { 'genui.answers (none)': 1 });
});

test('the rates that only a page can count', () => {
  const counts = { ...emptyMetrics(), answers: 4, layoutCommits: 5, timeouts: 2, lateAnswers: 1 };
  Object.assign(countsFor(counts, 'form'), {
    blocks: 4,
    slotTimeouts: 1,
    actionsChecked: 4,
    blockedAtGate1: 1,
    blockedAtGate2: 2,
  });
  Object.assign(countsFor(counts, 'card'), {
    blocks: 6,
    actionsChecked: 16,
    blockedAtGate3: 3,
    blockedAtGate4: 4,
    actionsSucceeded: 3,
    actionsFailed: 1,
  });
  const all = rates(counts);
  assert.deepEqual(
    [all.layoutCommitsPerAnswer, all.timeout, all.lateAnswer, all.slotTimeout],
    [1.25, 0.5, 0.25, 0.1],
  );
  assert.deepEqual(
    [1, 2, 3, 4].map((gate) => all[`blockedAtGate${gate}`]),
    [0.05, 0.1, 0.15, 0.2],
  );
  assert.deepEqual(
    [all.actionSuccess, all.components.form.actionSuccess, all.components.form.blockedAtGate2],
    [0.75, null, 0.5],
  );
  assert.equal(rates(emptyMetrics()).parseFailure, null);
});
