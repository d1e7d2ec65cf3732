import { expect } from '@open-wc/testing';
import stored from '../../fixtures/snapshot-presses.json';
import {
  blockedLabels,
  liveButton,
  liveLabels,
  press,
  recorded,
  until,
  untilShown,
} from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, visibleText } from '../../support/dom.js';
import {
  backEnd,
  bar,
  controls,
  enter,
  errorsOf,
  expr,
  field,
  input,
  pick,
  settle,
} from '../../support/live-dom.js';

const open = { params: { type: 'object' } };
const buy = (params, label = 'Buy') => ({ type: 'buy', label, params });
const qty = field('qty', 'number', { default: 2, max: 10 });
const endpoint = '/api';
const count = (root, text) => visibleText(root).split(text).length - 1;

describe('a button whose params read an invalid input', () => {
  for (const source of ['qty', 'qty * 1', 'qty ?? 1', 'Number(qty) || 1']) {
    it(`is inert by itself, with ${source}`, async () => {
      const actions = { buy: recorded(open) };
      const stream = await draw([controls(qty), bar(buy({ quantity: expr(source) }), buy({}, 'Other'))], {
        actions,
      });
      for (const typed of ['12', '1,2,3']) {
        await enter(stream, 'qty', typed);
        await until(() => `${blockedLabels(stream)} ${liveLabels(stream)}` === 'Buy Other');
        await enter(stream, 'qty', '3');
        await liveButton(stream, 'Buy');
      }
      await press(stream, 'Buy');
      await until(() => actions.buy.runs.length);
      expect(actions.buy.runs).to.eql([{ quantity: 3 }]);
    });
  }

  it('does not use an address that is none, nor text that is no option', async () => {
    const fields = [field('to', 'email'), field('city', 'combobox', { options: ['Faro'] })];
    const buttons = bar(buy({ to: expr('to') }, 'Mail'), buy({ city: expr('city') }, 'Go'));
    const stream = await draw([controls(...fields), buttons], { actions: { buy: recorded(open) } });
    await enter(stream, 'to', 'ann@');
    await enter(stream, 'city', 'Oslo');
    const restored = await createStream({ value: stream.snapshot(), actions: stream.actions });
    for (const each of [stream, restored]) {
      await until(() => blockedLabels(each).join() === 'Mail,Go');
      expect([input(each, 'city').value, errorsOf(each).length]).to.eql(['Oslo', 2]);
    }
  });

  it('says why in a form, which has no button to press', async () => {
    const form = { type: 'form', fields: [qty], action: buy({ total: expr('qty * 4') }) };
    const stream = await draw([form], { actions: { buy: recorded(open) } });
    await enter(stream, 'qty', '12');
    expect([errorsOf(stream), liveLabels(stream)]).to.eql([['Enter a value up to 10.'], []]);
  });
});

describe('a press', () => {
  const { fetch } = window;
  let server;
  beforeEach(() => (window.fetch = (server = backEnd()).fetch));
  afterEach(() => (window.fetch = fetch));
  const reload = async (stream) => {
    const value = JSON.stringify(stream.snapshot());
    stream.remove();
    return createStream({ value, endpoint });
  };

  it('keeps a sent form locked when a computed param changes, until the reader opens it', async () => {
    const form = { type: 'form', fields: [field('note', 'text')], action: buy({ total: expr('qty * 4') }) };
    let stream = await draw([controls(qty), form], { endpoint });
    await enter(stream, 'note', 'Gift');
    await press(stream, 'Buy');
    await untilShown(stream, 'Run 1.');
    await enter(stream, 'qty', '3');
    for (const restore of [false, true]) {
      if (restore) stream = await reload(stream);
      await untilShown(stream, 'Run 1. Total: 8');
      deep(stream, 'form').requestSubmit();
      await settle(stream);
      expect([input(stream, 'note').matches(':disabled'), liveLabels(stream)]).to.eql([true, []]);
    }
    deep(stream, '[part=again]').click();
    await press(stream, 'Buy');
    await untilShown(stream, 'Run 2.');
    await untilShown(stream, 'Buy: Run 1. Total: 8 · Note: Gift');
    expect(server.runs).to.eql([8, 12].map((total) => ({ total, note: 'Gift' })));
  });

  it('holds its button while its result is lost, whatever the inputs become', async () => {
    let stream = await draw([controls(qty), bar(buy({ quantity: expr('qty') }))], { endpoint });
    await liveButton(stream, 'Buy');
    Object.assign(server, { fate: 'lost', down: true });
    await press(stream, 'Buy');
    await untilShown(stream, 'No result came back.');
    await enter(stream, 'qty', '5');
    expect(visibleText(stream)).to.match(/No result came back.* Quantity: 2/);
    expect(liveLabels(stream)).to.eql([]);
    server.down = false;
    stream = await reload(stream);
    await untilShown(stream, 'Run 1. Quantity: 2');
    await liveButton(stream, 'Buy');
    expect([count(stream, 'Run 1.'), server.runs]).to.eql([1, [{ quantity: 2 }]]);
  });

  it('is listed under the answer, and still checked, when its form is hidden or acts on another row', async () => {
    const table = { type: 'table', headers: ['Order'], rows: [['A1'], ['B2']], select: 'row' };
    const form = {
      type: 'form',
      when: 'row',
      fields: [field('note', 'text')],
      action: buy({ id: expr('row.Order') }),
    };
    let stream = await draw([table, form], { endpoint });
    await pick(stream, 'A1');
    await liveButton(stream, 'Buy');
    Object.assign(server, { fate: 'lost', down: true });
    await press(stream, 'Buy');
    await untilShown(stream, 'No result came back.');
    await pick(stream, 'A1');
    await until(() => /Buy: No result came back.* Id: A1/.test(visibleText(stream)));
    server.down = false;
    stream = await reload(stream);
    await untilShown(stream, 'Buy: Run 1. Id: A1');
    await pick(stream, 'B2');
    await press(stream, 'Buy');
    await untilShown(stream, 'Run 2.');
    await pick(stream, 'A1');
    await untilShown(stream, 'Buy: Run 2. Id: B2');
    expect([count(stream, 'Run 1.'), count(stream, 'Run 2.'), liveLabels(stream)]).to.eql([1, 1, []]);
  });

  it('that a gateway holds is not called unsent, and is found when it lands minutes later', async () => {
    let stream = await draw([bar(buy({}))], { endpoint });
    server.fate = 'held';
    await press(stream, 'Buy');
    await untilShown(stream, 'No result came back.');
    const snapshot = stream.snapshot();
    for (const state of Object.values<any>(snapshot.actions)) state.attempt.at -= 75_000;
    stream.remove();
    stream = await createStream({ value: snapshot, endpoint });
    await untilShown(stream, 'Try again');
    await until(() => !visibleText(stream).includes('No result'));
    expect(visibleText(stream)).to.equal('Buy This has not arrived yet. Try again');
    server.deliver();
    await untilShown(stream, 'Run 1.');
  });

  it("shows its result's message though the result replaces its block", async () => {
    const run = () => ({
      message: 'Refunded $69.',
      replace: { block: { type: 'text_block', text: 'Closed' } },
    });
    const stream = await draw([{ ...bar(buy({})), id: 'b' }], { actions: { buy: recorded({ run }) } });
    await press(stream, 'Buy');
    await until(() => visibleText(stream) === 'Closed Buy: Refunded $69.');
  });

  it('on a form is not that of the same form in the answer to an edited message', async () => {
    const play = async (start, actions = {}) => {
      const delta = JSON.stringify([{ type: 'form', fields: [field('note', 'text')], action: buy({}) }]);
      const events = [
        { type: 'start', scope: 'turn', ...start },
        { type: 'tool_input', delta },
      ];
      return createStream({ endpoint, value: { genui_snapshot: 1, events, actions } });
    };
    const first = await play({});
    await press(first, 'Buy');
    await untilShown(first, 'Run 1.');
    const edited = await play({ edit: 'e1' }, first.snapshot().actions);
    await untilShown(edited, 'Buy: Run 1.');
    await press(edited, 'Buy');
    await untilShown(edited, 'Run 2.');
  });

  it('that release 0.2.0 stored opens with its receipt, and one that was lost is found under its key', async () => {
    const { attempt } = Object.values<any>(stored.actions).find(({ cause }) => cause === 'lost');
    await server.fetch('', { body: JSON.stringify({ op: 'run_action', key: attempt.key, params: {} }) });
    const stream = await createStream({ value: stored, endpoint });
    await until(() => count(stream, 'Run 1.') === 2);
    await settle(stream);
    expect([count(stream, 'Run 2.'), liveLabels(stream), deepAll(stream, '[part=receipt]')]).to.eql([
      1,
      [],
      [],
    ]);
    expect(['qty', 'note', 'rush'].map((name) => input(stream, name).value)).to.eql(['3.5', 'Gift', 'No']);
    await pick(stream, 'A1');
    await untilShown(stream, 'Ship: Run 1. Id: B2 · Note: Gift · Rush: No');
  });

  it('waits while the page holds actions, and expires with an answer that is too old', async () => {
    window.fetch = (server = backEnd({ status: 'expired' })).fetch;
    const stream = await draw([bar(buy({}))], { endpoint, holdActions: true, answeredAt: 1000 });
    await until(() => deep(stream, '[part=status]'));
    await settle(stream);
    expect([server.requests, blockedLabels(stream)]).to.eql([[], []]);
    stream.holdActions = false;
    await untilShown(stream, 'This has expired.');
    expect([server.requests[0].actions[0].answered_at, liveLabels(stream)]).to.eql([1000, []]);
  });
});

describe('a link button', () => {
  const answer = JSON.stringify([bar({ type: 'link', label: 'Go', url: 'https://shop.test/a' })]);
  const feeds = {
    write: (stream) => (stream.write(answer), stream.end()),
    'write and a read': (stream) => (stream.write(answer), stream.values, stream.end()),
    value: (stream) => ((stream.value = answer), stream.updateComplete),
    consume: (stream) => stream.consume(new Response(answer)),
  };

  it('goes live when its host is allowed later', async () => {
    const stream = await createStream({ value: answer });
    stream.linkHosts = 'shop.test';
    await until(() => deep(stream, 'a.button'));
    expect(visibleText(stream)).to.equal('Go');
  });

  for (const [name, feed] of Object.entries(feeds)) {
    it(`is live when the answer comes by ${name} in the tick that connects the stream`, async () => {
      const stream = document.createElement('genui-stream');
      stream.setAttribute('link-hosts', 'shop.test');
      document.body.append(stream);
      await feed(stream);
      await until(() => deep(stream, '[part=status]') || deep(stream, '[part=text]'));
      expect(deepAll(stream, 'a.button').map(({ href }) => href)).to.eql(['https://shop.test/a']);
      stream.remove();
    });
  }
});
