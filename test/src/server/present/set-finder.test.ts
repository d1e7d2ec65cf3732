import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setUpDirect } from '../../../support/direct-model.js';
import { show } from '../../../support/handler.js';

const data = { salaries: [{ pay: 1 }], staff: [{ name: 'Ada' }] };

async function sentFor(t, ...blocks) {
  const { ask } = setUpDirect(t, [{ content: [show(...blocks)] }], { data });
  return (await ask('Go')).ofType('data').map(({ name }) => name);
}

test("plain text that equals a set's name, or reads like an expression, does not send it", async (t) => {
  const sent = await sentFor(
    t,
    { type: 'card', title: 'Topics', body: 'salaries', fallback_text: 'salaries' },
    { type: 'key_value_list', items: [{ label: 'Budget', value: 'salaries + staff' }] },
    { type: 'table', rows: [{ topic: 'salaries', file: 'salaries.csv' }] },
    { type: 'text_block', text: 'salaries - 2026' },
  );
  assert.deepEqual(sent, []);
});

test('a computed name sends no set that the prose only mentions', async (t) => {
  const sent = await sentFor(
    t,
    { type: 'controls', fields: [{ name: 'which', kind: 'select', options: ['staff'] }] },
    { type: 'text_block', text: 'This leaves salaries out.' },
    { type: 'text_block', text: { expr: 'sets[which].length' } },
  );
  assert.deepEqual(sent, ['staff']);
});
