import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineBlock } from '../../../registry/define-block.js';
import { createRegistry } from '../../../registry/blocks/index.js';
import { toolSpec } from '../../../registry/tool/spec.js';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { measure } from '../../../src/metrics/metrics.js';
import { setUp, show } from '../../support/handler.js';
import { signaturesIn } from '../../support/offered.js';

const define = (kind, properties, more = {}) =>
  defineBlock({
    kind,
    description: 'A reading',
    height: 80,
    schema: { type: 'object', properties },
    ...more,
  });
const [number, text] = [{ type: 'number' }, { type: 'string' }];

const older = createRegistry({
  version: '1',
  blocks: [define('gauge', { val: number, hint: text }), define('dial', { val: number })],
});
const newer = createRegistry({
  version: '2',
  blocks: [
    define('gauge', { value: { ...number, aliases: ['val'] }, hint: { ...text, deprecated: true } }),
    define('dial', { val: number }, { deprecated: true }),
    define('map', { place: text }),
  ],
});

test('a new server offers an old page only what it draws, and the page loses nothing', async (t) => {
  // The model uses the newest block that it is offered.
  const reply = ({ body }) => {
    const kinds = signaturesIn(body.toolConfig.tools[0].toolSpec.inputSchema.json);
    return { content: [show(kinds.map ? { type: 'map', place: 'Oslo' } : { type: 'card', title: 'Oslo' })] };
  };
  const { ask } = await setUp(t, reply, { registry: newer });
  for (const [registry, type, otherVersions] of [
    [older, 'card', 1],
    [newer, 'map', 0],
  ]) {
    const { events } = await ask('Where?', { kinds: registry.blocks.map(({ kind }) => kind) });
    const answer = await readAnswer(events, { registry });
    const [block] = answer.blocks();
    assert.deepEqual([answer.version, block.type, block.level], ['2', type, 1]);
    assert.equal(measure(answer).otherVersions, otherVersions);
  }
});

test('what is deprecated or renamed leaves the tool schema, and a stored answer still draws in full', async () => {
  const kinds = signaturesIn(toolSpec({ registry: newer }).schema);
  assert.deepEqual([kinds.gauge, kinds.dial], ['{value:number} A reading', undefined]);

  const blocks = [
    { type: 'gauge', val: 3, hint: 'Low' },
    { type: 'dial', val: 4 },
  ];
  const answer = await readAnswer(JSON.stringify({ render_contract_version: '1', blocks }), {
    registry: newer,
  });
  assert.deepEqual(
    answer.blocks().map(({ level, props }) => [level, props]),
    [
      [1, { value: 3, hint: 'Low' }],
      [1, { val: 4 }],
    ],
  );
});
