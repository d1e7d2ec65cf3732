import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defaultRegistry } from '../../../registry/blocks/index.js';
import { Answer } from '../../../src/answer/answer.js';
import { LifeCycle } from '../../../src/answer/life-cycle.js';

test('an answer that stalls commits once, takes what comes late, and then ends', async () => {
  const life = new LifeCycle(new Answer(defaultRegistry), () => 1);
  const phases = [life.phase];
  await new Promise((resolve) => (life.onChange = resolve));
  phases.push(life.phase);
  life.commit(0);
  life.push({ type: 'text', delta: 'Late' });
  phases.push(life.phase);
  life.push({ type: 'end' });
  life.push({ type: 'text', delta: ' and ignored' });
  assert.deepEqual([...phases, life.phase], ['streaming', 'stalling', 'stalled', 'ended']);
  assert.deepEqual(
    [life.answer.blocks()[0].props.text, life.metrics().lateAnswers, life.signal.aborted],
    ['Late', 1, true],
  );
});
