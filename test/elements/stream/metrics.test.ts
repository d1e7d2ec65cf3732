import { expect } from '@open-wc/testing';
import { pageMetrics } from '../../../elements/stream/page-metrics.js';
import { addMetrics, emptyMetrics } from '../../../src/metrics/metrics.js';
import { rates } from '../../../src/metrics/rates.js';
// test/server/check.test.ts holds `genui check` to the same figures.
import expected from '../../fixtures/mix-rates.json';
import { createStream, play } from '../../support/dom.js';

const ways = {
  whole: async (stream, line) => {
    stream.value = line;
    await stream.updateComplete;
  },
  streamed: async (stream, line) => {
    await play(stream, line, { size: 7, perFrame: 6 });
    await stream.end();
  },
};

describe('metrics of a known mix', () => {
  for (const [name, feed] of Object.entries(ways)) {
    it(`${name}, the page agrees with genui check`, async () => {
      const log = await (await fetch(new URL('../../fixtures/mix.jsonl', import.meta.url))).text();
      const before = pageMetrics();
      const summed = emptyMetrics();
      for (const line of log.trim().split('\n')) {
        const stream = await createStream();
        await feed(stream, line);
        addMetrics(summed, stream.metrics);
      }

      const found = rates(summed);
      const { components, ...overall } = expected;
      expect(found).to.include({ ...overall, layoutCommitsPerAnswer: 1, timeout: 0, actionSuccess: null });
      expect(found.components).to.have.all.keys(Object.keys(components));
      for (const [kind, own] of Object.entries(components)) expect(found.components[kind]).to.include(own);
      expect(rates(addMetrics(pageMetrics(), before, -1))).to.deep.equal(found);
    });
  }
});
