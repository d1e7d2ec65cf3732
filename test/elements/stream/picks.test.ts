import { expect } from '@open-wc/testing';
import { press, recorded, until } from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, levelsOf, visibleText } from '../../support/dom.js';
import { controls, enter, expr, field, input, pick, settle, shows } from '../../support/live-dom.js';

const orders = [
  { customer: 'Ann', id: 101, region: 'West', amount: 20, paid: true },
  { customer: 'Bob', id: 102, region: 'West', amount: 48.5, paid: false },
  { customer: 'Cy', id: 103, region: 'West', amount: 48.5, paid: null },
  { customer: 'Ann', id: 205, region: 'East', amount: 70, paid: false },
];
const data = { orders };
const region = field('region', 'select', { options: ['West', 'East', 'North'], default: 'West' });
const rate = field('rate', 'number', { default: 1 });
const filtered = 'orders.filter(o => o.region === region)';
const table = (rows, more = {}) => ({ type: 'table', data_ref: expr(rows), select: 'row', ...more });

describe('a pick', () => {
  const blocks = {
    "a set's rows": table(filtered),
    'mapped rows': table(`${filtered}.map(o => ({Customer: o.customer, Order: o.id}))`),
    'rows by position': table(`[0].map(i => ({Customer: 'Ann', Order: ${filtered}[i].id}))`),
    'rows as lists': {
      type: 'table',
      select: 'row',
      headers: ['Customer', 'Order'],
      rows: expr(`${filtered}.map(o => [o.customer, o.id])`),
    },
  };
  for (const [name, block] of Object.entries(blocks)) {
    it(`does not become another record with the same first cell, among ${name}`, async () => {
      const stream = await draw([controls(region), block], { data });
      await pick(stream, '101');
      expect(JSON.stringify(stream.values.row)).to.contain('101');
      await enter(stream, 'region', 'East');
      expect([stream.values.row, deepAll(stream, '[aria-pressed=true]')]).to.eql([null, []]);
    });
  }

  it('goes when a filter leaves its list empty', async () => {
    const list = { type: 'list', select: 'row', items: expr(`${filtered}.map(o => ({title: o.customer}))`) };
    const stream = await draw([controls(region), list], { data });
    await settle(stream);
    deep(stream, '.pick').click();
    await enter(stream, 'region', 'North');
    expect(stream.values.row).to.equal(null);
  });

  it('stays with its record, its group or its named row when the figures change, after a reload too', async () => {
    const headers = ['Name', 'Total'];
    for (const block of [
      table('sortBy(orders.map(o => ({Name: o.customer, Total: o.amount * rate})), o => o.Total)'),
      table(
        'group(orders.slice(0, 3), o => o.customer).map(g => ({Name: g.key, Total: sum(g.rows, o => o.amount) * rate}))',
      ),
      {
        type: 'table',
        select: 'row',
        headers,
        rows: [
          ['Ann', expr('20 * rate')],
          ['Bob', 1],
        ],
      },
    ]) {
      const first = await draw([controls(rate), block], { data });
      await pick(first, 'Ann');
      const stream = await createStream({ data, value: JSON.stringify(first.snapshot()) });
      await enter(stream, 'rate', '2');
      expect(stream.values.row).to.eql({ Name: 'Ann', Total: 40 });
    }
  });

  it('gives a field its new default, though the reader had typed another for the row before', async () => {
    const amount = field('amount', 'number', { default: expr('row.amount') });
    const form = {
      type: 'form',
      fields: [amount, field('note', 'text')],
      action: { type: 'pay', params: { id: expr('row.id') } },
    };
    const actions = { pay: recorded({ params: { type: 'object' } }) };
    const stream = await draw([controls(rate), table('orders'), form], { data, actions });
    await pick(stream, '101');
    await enter(stream, 'note', 'Kept');
    // The last two have the same amount.
    for (const next of ['102', '103']) {
      await enter(stream, 'amount', '100');
      await enter(stream, 'rate', next);
      expect(input(stream, 'amount').value).to.equal('100');
      await pick(stream, next);
      expect(input(stream, 'amount').value).to.equal('48.5');
    }
    const restored = await createStream({ data, actions, value: JSON.stringify(stream.snapshot()) });
    await press(restored, 'Submit');
    await until(() => actions.pay.runs.length);
    expect(actions.pay.runs).to.eql([{ id: 103, amount: 48.5, note: 'Kept' }]);
  });

  it('in a select resets a default too, but typing in another field does not', async () => {
    const fee = field('fee', 'number', { default: expr(`sum(${filtered}, o => o.amount) * rate`) });
    const stream = await draw([controls(region, rate, fee), shows('fee')], { data });
    await enter(stream, 'fee', '5');
    await enter(stream, 'rate', '2');
    expect(stream.values.fee).to.equal(5);
    await enter(stream, 'region', 'East');
    expect([input(stream, 'fee').value, stream.values.fee]).to.eql(['140', 140]);
    stream.values = { region: 'West', fee: 7 };
    await settle(stream);
    expect(stream.values.fee).to.equal(7);
  });
});

describe('several picks', () => {
  const blocks = [
    controls(field('least', 'number', { default: 0 })),
    table('orders.filter(o => o.amount >= least)', { multiple: true }),
    shows('`${row.length} for ${sum(row, o => o.amount)}`'),
  ];
  const total = (stream) => visibleText(stream.children[2]);

  it('are a list of rows, which loses those that a filter takes away', async () => {
    const stream = await draw(blocks, { data });
    await settle(stream);
    expect([total(stream), stream.values.row]).to.eql(['0 for 0', []]);
    for (const id of ['205', '101', '102', '102']) await pick(stream, id);
    expect([total(stream), stream.values.row.map(({ id }) => id)]).to.eql(['2 for 90', [101, 205]]);
    await expect(stream).to.be.accessible();
    await enter(stream, 'least', '30');
    const restored = await createStream({ data, value: stream.snapshot() });
    await settle(restored);
    expect([total(restored), deepAll(restored, '.pick').map(({ checked }) => checked)]).to.eql([
      '1 for 70',
      [false, false, true],
    ]);
  });

  it('can be made and dropped all at once', async () => {
    const stream = await draw(blocks, { data });
    await pick(stream, '101');
    for (const expected of ['4 for 187', '0 for 0']) {
      deep(stream, '[part=pick-all]').click();
      await settle(stream);
      expect(total(stream)).to.equal(expected);
    }
  });
});

describe('a select over booleans and nulls', () => {
  it('finds the rows of each option', async () => {
    const paid = field('paid', 'select', { options: expr('distinct(orders, o => o.paid)') });
    const stream = await draw(
      [controls(paid), shows('orders.filter(o => !paid || o.paid === paid).map(o => o.id).join()')],
      { data, lang: 'zh' },
    );
    await settle(stream);
    expect(levelsOf(stream)).to.eql([1, 1]);
    const { options } = input(stream, 'paid');
    expect(options[3].text).to.equal('(空白)');
    for (const [at, ids] of ['101,102,103,205', '101', '102,205', '103'].entries()) {
      await enter(stream, 'paid', options[at].value);
      expect(visibleText(stream.children[1])).to.equal(ids);
    }
  });
});
