import { expect } from '@open-wc/testing';
import {
  blockedLabels,
  buttonsOf,
  checksOf,
  liveLabels,
  press,
  recorded,
  until,
} from '../../../support/action-dom.js';
import {
  createStream,
  deep,
  deepAll,
  draw,
  play,
  visibleText,
  watchLayoutShift,
} from '../../../support/dom.js';

const params = { type: 'object' };
const orders = Array.from({ length: 50_000 }, (_, at) => ({ id: at, name: `*Buyer* ${at}`, total: at % 97 }));

describe('the actions of a row', () => {
  it('take their params from the row on show, and only those rows are checked', async () => {
    const open = recorded({ params });
    const row_actions = [
      { type: 'open', label: 'Open {name}', params: { order: '{id}', note: ['For {Total}'] } },
    ];
    const table = { type: 'table', data_ref: 'orders', headers: ['name', 'total'], row_actions };
    const stream = await draw([table], { data: { orders }, actions: { open } });
    await press(stream, 'Open *Buyer* 3');
    expect(checksOf(stream)).to.equal(20);

    deep(stream, 'genui-table').viewState = { sort: { column: 0, descending: true } };
    await press(stream, 'Open *Buyer* 49999');
    await until(() => open.runs.length === 2);
    expect(open.runs).to.eql([
      { order: 3, note: ['For 3'] },
      { order: 49_999, note: ['For 44'] },
    ]);
    expect(checksOf(stream)).to.equal(40);
  });

  it('get the whole row when they have no params, without its marks', async () => {
    const open = recorded({ params });
    const table = {
      type: 'table',
      row_actions: [{ type: 'open' }],
      headers: ['Id', 'N'],
      rows: [['**A-1**', 2]],
    };
    await press(await draw([table], { actions: { open } }), 'Open');
    await until(() => open.runs.length);
    expect(open.runs).to.eql([{ Id: 'A-1', N: 2 }]);
  });

  it('stay text when their params name a missing column, or none', async () => {
    const row_actions = [{ id: '{Idd}' }, { id: 'x{Idd}' }, { id: 'A-1' }, { id: '{{row.id}}' }].map(
      (params, at) => ({
        type: 'open',
        label: `N${at}`,
        params,
      }),
    );
    const table = { type: 'table', row_actions, headers: ['Id'], rows: [['A-2']] };
    const stream = await draw([table], { actions: { open: recorded({ params }) } });
    await until(() => blockedLabels(stream).length === 3);
    expect(liveLabels(deep(stream, 'tbody'))).to.eql(['N3']);
  });

  it('keep a receipt with its row when the rows are sorted', async () => {
    const row_actions = [{ type: 'pay', params: { id: '{Id}' } }];
    const table = { type: 'table', row_actions, headers: ['Id'], rows: [['a'], ['b']] };
    const stream = await draw([table], { actions: { pay: recorded({ params, repeatable: false }) } });
    await press(stream, 'Pay');
    const states = () => deepAll(stream, 'tbody tr').map((row) => buttonsOf(row)[0]?.ariaDisabled);
    await until(() => `${states()}` === 'true,false');
    deep(stream, 'genui-table').viewState = { sort: { column: 0, descending: true } };
    await until(() => `${states()}` === 'false,true');
  });

  it("lead to an address that is a whole cell, and to none that is built from a data set's cells", async () => {
    const row_actions = ['{Page}', '/a/{Id}', '{Nope}'].map((url) => ({ type: 'link', label: 'Go', url }));
    const [headers, rows] = [['Id', 'Page'], [['a/b', '/page']]];
    const links = async (table) => {
      const stream = await draw([{ type: 'table', row_actions, ...table }], {
        data: { set: { headers, rows } },
      });
      await until(() => deep(stream, 'a'));
      return deepAll(stream, 'a').map(({ pathname }) => pathname);
    };
    expect(await links({ headers, rows })).to.eql(['/page', '/a/a%2Fb']);
    expect(await links({ data_ref: 'set' })).to.eql(['/page']);
  });

  it('wait for the end of the table when they come after the rows', async () => {
    const rows = [...'abcdefg'].map((id) => [id]);
    const table = { type: 'table', headers: ['Id'], rows, row_actions: [{ type: 'open' }] };
    const stream = await createStream({ actions: { open: recorded({ params }) } });
    const shift = watchLayoutShift();
    await play(stream, JSON.stringify(table).slice(0, -1), { size: 8 });
    expect(await shift()).to.equal(0);
    stream.write('}');
    await stream.end();
    await until(() => liveLabels(deep(stream, 'tbody')).length === 7);
  });
});

describe('badges in a table', () => {
  it('take their tone from the cell, and leave a blank one alone', async () => {
    const headers = ['id', { label: 'state', badges: { Paid: 'success', past_due: 'error', odd: 7 } }];
    const rows = ['paid', 'Past due', 'odd', 'constructor', null].map((state, id) => ({ id, state }));
    const stream = await draw([{ type: 'table', data_ref: 'rows', headers }], { data: { rows } });
    expect(deepAll(stream, '.badge').map((badge) => `${visibleText(badge)}: ${badge.part[1]}`)).to.eql([
      'paid: success',
      'Past due: danger',
      'odd: neutral',
      'constructor: neutral',
    ]);
  });
});
