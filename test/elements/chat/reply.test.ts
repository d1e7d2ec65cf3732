import { expect } from '@open-wc/testing';
import { liveLabels, press, untilShown } from '../../support/action-dom.js';
import { blocks, createChat, fakeServer, reload, start, text, until } from '../../support/chat.js';
import { deep } from '../../support/dom.js';

describe('with a back end that reads only `message`', () => {
  const server = fakeServer();
  const answerFirstWith = (block) =>
    (server.reply = () => [start(), server.calls.length > 1 ? text('Noted.') : blocks(block)]);

  it('a form is sent whole, once, whichever tab is pressed', async () => {
    const fields = [
      { name: 'tags', label: 'Tags', kind: 'multiselect', options: ['*a*', 'b'], default: '*a*' },
    ];
    answerFirstWith({ type: 'form', fields, action: { type: 'reply' } });
    const first = await createChat({ storage: 'local' });
    await first.send('Start');
    const second = await createChat({ storage: 'local' });
    await press(first, 'Submit');
    await untilShown(first, 'Noted.');
    await until(() => deep(second, '[value=b]'));
    deep(second, '[value=b]').click();
    await press(second, 'Submit');
    await untilShown(second, 'already sent, with other values');
    expect([deep(second, '[value=b]').checked, liveLabels(second)]).to.eql([false, []]);
    expect(server.calls.map(({ body }) => body.message)).to.eql([
      'Start',
      'Submit\nTags: a\n\n[Form values, by field name] {"tags":["*a*"]}',
    ]);
  });

  it('each press of a page action that asks for a turn gets one, and a reload none', async () => {
    answerFirstWith({ type: 'action_bar', actions: [{ type: 'roll', label: 'Roll' }] });
    const actions = { roll: { description: 'Rolls', run: () => ({ message: 'Six', followUp: true }) } };
    const chat = await createChat({ actions });
    await chat.send('Start');
    for (const count of [2, 3]) {
      await press(chat, 'Roll');
      await until(() => server.calls.length === count && !chat.client.state.arrivals.size);
    }
    expect(server.calls[2].body.message).to.match(/^\[From the app.*\n.*"roll".*"Six"/);
    await (await reload(chat, { actions })).send('Thanks');
    expect(server.calls.map(({ body }) => body.origin)).to.eql([undefined, 'action', 'action', undefined]);
  });
});
