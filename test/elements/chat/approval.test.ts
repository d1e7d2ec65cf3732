import { expect } from '@open-wc/testing';
import { buttons, createChat, fakeServer, reload, start, text, until } from '../../support/chat.js';
import { deepAll, visibleText } from '../../support/dom.js';

describe('approval in <genui-chat>', () => {
  const server = fakeServer();
  const call = (id, state, input: unknown = { to: '**Ann**', amount: 12.5 }) => ({
    type: 'approval',
    id,
    title: `Refund ${id}`,
    input,
    state,
  });
  const cards = (chat) => deepAll(chat, '[part=approval]').map(visibleText);

  async function paused(...requests) {
    server.reply = () => [start(), ...requests];
    const chat = await createChat();
    await chat.send('Refund them');
    return chat;
  }

  it('shows the real input as plain text, with nothing hidden in it', async () => {
    const chat = await paused(
      call('a', 'waiting', { to: '**Ann**\u202ebob', lines: [{ sku: 1 }], note: '' }),
    );
    expect(visibleText(chat)).to.include(
      'Refund them Refund a to **Ann**\\u{202e}bob lines [ { "sku": 1 } ] note ""',
    );
    expect(visibleText(chat)).not.to.include('nothing to show');
    await expect(chat).to.be.accessible();
  });

  it('sends the decisions once all are made, and shows what became of each through a reload', async () => {
    let chat = await paused(call('a', 'waiting'), call('b', 'waiting'));
    server.reply = undefined;
    const [approve] = buttons(chat, 'Approve');
    approve.click();
    approve.click();
    await until(() => buttons(chat, 'Decline').length === 1);
    expect(server.calls).to.have.length(1);
    buttons(chat, 'Decline')[0].click();
    await until(() => server.calls[1]);
    const { body, write } = server.calls[1];
    expect(body).to.deep.include({ origin: 'action', approvals: { a: true, b: false } });
    write(start(), call('a', 'running'), call('b', 'declined'));
    await until(() => /running…,.*Declined$/.test(cards(chat).join()));
    write(call('a', 'done'), text('Refunded.'), { type: 'end' });
    await until(() => buttons(chat, 'Copy').length);
    chat = await reload(chat);
    expect(cards(chat).join()).to.match(/Approved and done,.*Declined$/);
    expect([buttons(chat, 'Approve'), server.calls.length]).to.eql([[], 2]);
  });

  it('does not carry a decision over to a retry whose call has the same id', async () => {
    const chat = await paused(call('a', 'waiting'), call('b', 'waiting'));
    buttons(chat, 'Approve')[0].click();
    await chat.retry();
    expect(buttons(chat, 'Approve')).to.have.length(2);
  });

  it('does not claim to know what became of a call whose answer was cut', async () => {
    const chat = await paused(call('a', 'waiting'));
    server.reply = () => [start(), call('a', 'running'), { type: 'error', code: 'disconnected' }];
    buttons(chat, 'Approve')[0].click();
    await until(() => cards(chat)[0].includes('not known whether'));
  });

  it('is open again if the decision did not arrive, and closed by a new message', async () => {
    const chat = await paused(call('a', 'waiting'));
    server.reply = () => [{ type: 'error', code: 'busy' }];
    buttons(chat, 'Approve')[0].click();
    await until(() => visibleText(chat).includes('has not arrived') && buttons(chat, 'Approve').length);
    server.reply = () => [start(), text('Fine.')];
    await chat.send('Never mind');
    expect(cards(chat)[0]).to.match(/Not approved$/);
    expect(server.calls[2].body).not.to.have.property('approvals');
  });
});
