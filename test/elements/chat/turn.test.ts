import { expect } from '@open-wc/testing';
import {
  answersOf,
  buttons,
  click,
  createChat,
  fakeServer,
  part,
  reload,
  start,
  streamsOf,
  text,
  typeInto,
  until,
} from '../../support/chat.js';
import { deep, deepAll, frames, visibleText, watchLayoutShift } from '../../support/dom.js';

describe('a turn of <genui-chat>', () => {
  const server = fakeServer();
  const activity = (id, more = {}) => ({ type: 'activity', id, label: `Finding ${id}`, ...more });
  const line = (chat) => (deep(chat, '.unseen') ? undefined : deep(chat, '.line')?.textContent);

  it('shows what the server is doing, moves nothing, and folds it away', async () => {
    let chat = await createChat();
    const { write, done } = await server.hold(chat);
    await until(() => line(chat) === 'Thinking…');
    await frames(2);
    const shift = watchLayoutShift();
    write(start(), text('Let me look.'));
    await until(() => answersOf(chat)[0] && !line(chat));
    await frames(3);
    write(activity('a'), activity('b', { progress: '<b>2</b> of 3' }));
    await until(() => line(chat) === 'Finding a · Finding b (<b>2</b> of 3)');
    write(activity('a', { state: 'done' }), activity('b', { state: 'failed' }));
    await until(() => line(chat) === 'Thinking…');
    write(text('\n\nFound.'), { type: 'end' });
    await done;
    expect(await shift()).to.equal(0);
    expect(visibleText(chat)).not.to.include('Finding');

    chat = await reload(chat);
    buttons(chat, '2 steps')[0].click();
    await until(() => /Finding a Finding b ?· Did not finish/.test(visibleText(chat)));
    await expect(chat).to.be.accessible();
  });

  it('makes live the very address that the server vouches for, as a link only', async () => {
    const url = 'https://docs.test/a.png';
    const written = `[Yes](${url}) [No](${url}?secret) [Never](javascript:void(0)) ![Picture](${url})`;
    server.reply = () => [start(), { type: 'links', urls: [url, 'javascript:void(0)'] }, text(written)];
    let chat = await createChat();
    await chat.send('Hello');
    const live = (root) => deepAll(root, 'a[href], img').map(visibleText);
    expect(live(chat)).to.eql(['Yes']);
    chat = await reload(chat);
    expect(live(chat)).to.eql(['Yes']);

    const alone = Object.assign(document.createElement('genui-stream'), {
      value: { ...streamsOf(chat)[0].snapshot(), events: server.reply() },
    });
    chat.after(alone);
    await alone.updateComplete;
    expect([live(alone), visibleText(alone).slice(0, 3)]).to.eql([[], 'Yes']);
  });

  async function openEditor(chat, message) {
    await until(() => buttons(chat, 'Edit the message').length === 1);
    buttons(chat, 'Edit the message')[0].click();
    await until(() => part(chat, 'editor'));
    const input = part(chat, 'editor').querySelector('textarea');
    await typeInto(input, message);
    return () => input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  }

  it('edits the last message, and keeps an edit that was not sent until it is removed', async () => {
    const chat = await createChat();
    await chat.send('One');
    await chat.send('Two');
    (await openEditor(chat, 'Too'))();
    await until(() => /Too Re: Too.*2 \/ 2/.test(visibleText(chat)));
    expect(answersOf(chat)).to.eql(['Re: One', 'Re: Too']);
    expect(server.calls[2].body.message_id).to.equal(server.calls[1].body.message_id);

    server.reply = () => [{ type: 'error', code: 'busy' }];
    (await openEditor(chat, 'Three'))();
    await until(() => /Three The assistant is busy.*Not sent/.test(visibleText(chat)));
    await chat.retry();
    expect(server.calls[4].body.message).to.equal('Three');
    buttons(chat, 'Remove')[0].click();
    await until(() => answersOf(chat).join() === 'Re: One,Re: Too');
  });

  it('closes an edit box when a later turn comes, and moves its text to the composer', async () => {
    const chat = await createChat();
    await chat.send('One');
    await openEditor(chat, 'Uno');
    await chat.send('Two');
    expect([part(chat, 'editor'), part(chat, 'input').value]).to.eql([undefined, 'Uno']);
  });

  it('removes a message that was not sent, for good', async () => {
    server.reply = () => [{ type: 'error', code: 'busy' }];
    let chat = await createChat();
    await chat.send('One');
    await click(buttons(chat, 'Remove')[0]);
    expect(chat.shadowRoot.activeElement).to.exist;
    chat = await reload(chat);
    expect(streamsOf(chat)).to.be.empty;
  });

  for (const written of ['', 'So **far']) {
    it(`reads the same after a reload when it was stopped ${written ? 'midway' : 'at once'}`, async () => {
      const chat = await createChat();
      (await server.hold(chat)).write(start(), text(written));
      await until(() => chat.client.state.conversation.id);
      await chat.stop();
      const before = visibleText(chat);
      expect(visibleText(await reload(chat))).to.equal(before);
    });
  }

  it('tells the zone and the language of its reader with each message', async () => {
    await (await createChat({ lang: 'de' })).send('Hallo');
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    expect(server.calls[0].body).to.include({ locale: 'de', time_zone: timeZone });
  });

  it("sends the page's context as it is at each message", async () => {
    let count = 0;
    const chat = await createChat({ context: async () => ({ count: ++count }) });
    await chat.send('One');
    await chat.send('Two');
    expect(server.calls.map(({ body }) => body.context)).to.eql([{ count: 1 }, { count: 2 }]);
  });

  it('takes its width from a token', async () => {
    const chat = await createChat();
    chat.style.setProperty('--genui-answer-width', '300px');
    await chat.send('Hello');
    expect(streamsOf(chat)[0].offsetWidth).to.equal(300);
  });
});
