import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enteredIn, kindNameOf } from '../../registry/forms/field-kinds.js';
import { breachOf } from '../../registry/forms/field-limits.js';
import { readAnswer } from '../../src/answer/read-answer.js';

/** A field as its block gets it, which must be in full. */
async function resolved(written): Promise<any> {
  const fields = [{ name: 'a', label: 'A', ...written }];
  const [{ level, props }] = (await readAnswer(JSON.stringify([{ type: 'controls', fields }]))).blocks();
  assert.equal(level, 1, JSON.stringify(written));
  return props.fields[0];
}

const options = ['Paris', 'Paris, TX', { label: 'Rome · €20', value: 'rome' }];

test('a kind is read as models write it, and an unknown one is text', async () => {
  for (const [written, kind] of [
    [{ kind: 'datetime-local' }, 'datetime'],
    [{ type: 'Tel' }, 'phone'],
    [{ kind: 'multi_select', options }, 'multiselect'],
    [{ kind: 'checkbox', options }, 'multiselect'],
    [{ kind: 'checkbox', options: [] }, 'checkbox'],
    [{ kind: 'select', multiple: true, options }, 'multiselect'],
    [{ kind: 'dropdown', options }, 'select'],
    [{ kind: 'multiline' }, 'textarea'],
    [{ kind: 'rating', options }, 'segmented'],
    [{ kind: 'rating', max: 1e9 }, 'slider'],
    [{ kind: 'combobox' }, 'text'],
    [{ kind: 'constructor' }, 'text'],
    [{}, 'text'],
  ])
    assert.equal(kindNameOf(await resolved(written)), kind, JSON.stringify(written));
});

test('a default is what its control can hold, or else nothing', async () => {
  for (const [kind, given, entered] of [
    ['multiselect', ['Paris, TX', 'Rome · €20'], ['Paris, TX', 'rome']],
    ['multiselect', 'rome,Paris', ['Paris', 'rome']],
    ['multiselect', [], []],
    ['time', '12 am', '00:00'],
    ['time', '7:30:00 PM', '19:30'],
    ['time', '25:00', ''],
    ['date', '2027-03-01T10:00', '2027-03-01'],
    ['date', 'tomorrow', ''],
    ['datetime', '2027-03-01', ''],
    ['number', 'many', ''],
  ])
    assert.deepEqual(enteredIn(await resolved({ kind, options, default: given }), undefined), entered);
});

test('a day as the limit of a date and time takes in all of that day', async () => {
  const field = await resolved({ kind: 'datetime', min: 'today', max: '2027-03-01' });
  assert.equal(breachOf(field, '2027-03-01T23:00'), undefined);
  assert.equal(breachOf(field, '2027-03-02T00:00').max, '2027-03-01T23:59');
});
