import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { createRegistry } from '../../../registry/blocks/index.js';
import {
  answersOf,
  blocks,
  buttons,
  click,
  createChat,
  fakeServer,
  part,
  start,
  streamsOf,
  text,
  typeInto,
  until,
} from '../../support/chat.js';
import { frames, visibleText } from '../../support/dom.js';

describe('<genui-chat>', () => {
  const server = fakeServer();
  const idle = (chat) => until(() => server.calls.length && buttons(chat, 'Retry').length);

  it('sends on Enter, and makes a new line on Shift+Enter', async () => {
    const chat = await createChat();
    chat.style.height = '300px';
    await click(part(chat, 'input'));
    await sendKeys({ press: 'Enter' });
    await sendKeys({ type: 'one' });
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Enter' });
    await sendKeys({ up: 'Shift' });
    await sendKeys({ type: 'two' });
    await sendKeys({ press: 'Enter' });
    await idle(chat);
    expect(server.calls.map(({ body }) => body.message)).to.eql(['one\ntwo']);
    expect(part(chat, 'input').value).to.equal('');
    expect(answersOf(chat)).to.eql(['Re: one two']);
  });

  it('leaves the Enter that ends a composition to the IME, in either order of events', async () => {
    const chat = await createChat();
    const input = part(chat, 'input');
    const enter = (init) =>
      input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', cancelable: true, ...init }));
    await typeInto(input, '你好');
    expect(enter({ isComposing: true })).to.be.true;
    input.dispatchEvent(new CompositionEvent('compositionend'));
    expect(enter({ keyCode: 229 })).to.be.true;
    await frames();
    expect(server.calls).to.be.empty;
    enter({ keyCode: 13 });
    await idle(chat);
    expect(server.calls[0].body.message).to.equal('你好');
  });

  it('tells the server what the page can draw, show and do, with its headers and credentials', async () => {
    let token = 0;
    const chat = await createChat({
      registry: createRegistry({ omit: ['chart'] }),
      data: { sales: [{ month: 'May', total: 12345 }] },
      actions: { print: { description: 'Prints.', run() {} } },
      headers: async () => ({ authorization: `Bearer ${++token}` }),
      credentials: 'include',
    });
    await chat.send('One');
    await chat.send('Two');
    const [first, second] = server.calls;
    expect(first.body.kinds).to.include('table').and.not.include('chart');
    const columns = ['"May"', 'number 12345 to 12345'];
    expect(first.body.data).to.eql({ sales: { headers: ['month', 'total'], columns, row_count: 1 } });
    expect(first.body.actions).to.have.keys('reply', 'print');
    expect([first.body.conversation, second.body.conversation]).to.eql([undefined, 'conv_1']);
    expect(second.body.message_id).not.to.equal(first.body.message_id);
    expect(second.init.headers.get('authorization')).to.equal(`Bearer ${token}`);
    expect(second.init.credentials).to.equal('include');
  });

  it('tells of no value in its data sets when live answers are left out', async () => {
    const chat = await createChat({
      registry: createRegistry({ omit: ['let'] }),
      data: { sales: [{ month: 'May' }] },
    });
    await chat.send('One');
    expect(server.calls[0].body.data).to.eql({ sales: { headers: ['month'] } });
  });

  it('gives its settings to answers, which the page can reach', async () => {
    server.reply = () => [
      text('[Docs](https://docs.example.com/a)'),
      blocks({ type: 'table', data_ref: 'sales' }),
    ];
    const chat = await createChat({
      data: { sales: [{ month: 'May' }] },
      linkHosts: 'docs.example.com',
      timeout: 0,
    });
    await chat.send('Hello');
    expect(document.querySelector('genui-chat genui-table')).to.exist;
    expect(answersOf(chat)[0]).to.include('May').and.not.include('https');
    expect(streamsOf(chat)[0].timeout).to.equal(0);
    chat.data = { sales: [{ month: 'June' }] };
    await until(() => answersOf(chat)[0].includes('June'));
  });

  it('sends no request for being drawn again', async () => {
    const chat = await createChat({ sidebar: true });
    await chat.send('Hello');
    await until(() => part(chat, 'conversation'));
    let requests = 0;
    window.fetch = async () => (requests++, new Response());
    for (const lang of ['zh', 'en']) {
      Object.assign(chat, { lang, layout: 'fixed' });
      await frames();
    }
    expect([requests, answersOf(chat)]).to.eql([0, ['Re: Hello']]);
  });

  it('shows a message as text', async () => {
    const chat = await createChat();
    await chat.send('<img src=x> **bold**');
    expect(visibleText(part(chat, 'message'))).to.equal('<img src=x> **bold**');
  });

  it('offers starters until the first message, and again in a new conversation', async () => {
    const chat = await createChat();
    chat.setAttribute('starters', '["Show my orders"]');
    await chat.updateComplete;
    buttons(chat, 'Show my orders')[0].click();
    await idle(chat);
    expect(part(chat, 'starter')).not.to.exist;
    expect(answersOf(chat)).to.eql(['Re: Show my orders']);

    buttons(chat, 'New conversation')[0].click();
    await until(() => part(chat, 'starter'));
    await chat.send('Again');
    expect(server.calls[1].body.conversation).to.be.undefined;
    expect(answersOf(chat)).to.eql(['Re: Again']);
  });

  it("sends a chip's label as the next message", async () => {
    const chat = await createChat();
    const { write, done } = await server.hold(chat);
    write(blocks({ type: 'action_bar', actions: [{ type: 'reply', label: 'Tell me more' }] }), {
      type: 'end',
    });
    await done;
    await until(() => buttons(chat, 'Tell me more')[0]?.matches(':enabled:not([aria-disabled=true])'));
    buttons(chat, 'Tell me more')[0].click();
    await until(() => answersOf(chat)[1] === 'Re: Tell me more');
  });

  it('stops an answer, keeps what came, and continues the same conversation', async () => {
    const chat = await createChat();
    const { write, init, done } = await server.hold(chat);
    write(start(), text('So far'));
    await until(() => answersOf(chat)[0] === 'So far');
    buttons(chat, 'Stop')[0].click();
    await done;
    expect(init.signal.aborted).to.be.true;
    await chat.send('Go on');
    expect(visibleText(chat)).to.match(/So far.*Stopped/);
    expect(server.calls[1].body.conversation).to.equal('conv_1');
  });

  it('keeps a draft while an answer arrives, and queues a call to send()', async () => {
    const chat = await createChat();
    const { write } = await server.hold(chat);
    const input = part(chat, 'input');
    await typeInto(input, 'Not yet');
    input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    const queued = chat.send('Next');
    await frames();
    expect(server.calls).to.have.length(1);
    write(text('First'), { type: 'end' });
    await queued;
    expect(answersOf(chat)).to.eql(['First', 'Re: Next']);
    expect(input.value).to.equal('Not yet');
  });

  it('lets nothing of an old conversation into a new one', async () => {
    const chat = await createChat();
    const { write, init, done } = await server.hold(chat);
    write(start(), text('Old'));
    await until(() => answersOf(chat)[0]);
    const queued = chat.send('Also old');
    await chat.reset();
    await Promise.all([done, queued]);
    expect(init.signal.aborted).to.be.true;
    expect(server.calls).to.have.length(1);
    expect(Object.keys(sessionStorage)).to.be.empty;
    expect(chat.children).to.have.length(0);
  });

  it('keeps what arrived through a failure and a failed retry, until a retry works', async () => {
    const chat = await createChat();
    const errors: string[] = [];
    chat.addEventListener('genui-error', ({ detail }) => errors.push(detail.code));
    const { write, drop, done } = await server.hold(chat);
    write(start(), text('Half of it'));
    await until(() => answersOf(chat)[0]);
    drop();
    await done;
    expect(answersOf(chat)[0]).to.match(/Half of it.*connection was lost/);

    server.reply = () => [{ type: 'error', code: 'busy' }];
    await chat.retry();
    await until(() => /Half of it.*The assistant is busy/.test(visibleText(chat)));
    expect(answersOf(chat)).to.have.length(1);
    expect(errors).to.eql(['disconnected', 'busy']);

    server.reply = () => [text('All of it')];
    await until(() => buttons(chat, 'Retry')[0]);
    buttons(chat, 'Retry')[0].click();
    await until(() => answersOf(chat).join() === 'All of it');
    expect(new Set(server.calls.map(({ body }) => body.message_id)).size).to.equal(1);
  });

  it('gives up on a silent answer when the next message is sent', async () => {
    const chat = await createChat({ timeout: 50 });
    const { init, write, done } = await server.hold(chat);
    write(start());
    await done;
    expect(answersOf(chat)[0]).to.include('took too long');
    chat.timeout = 0;
    await chat.send('Next');
    expect(init.signal.aborted).to.be.true;
    expect(visibleText(chat)).to.match(/Stopped.*Re: Next/);
  });

  it('gives back a message that is too long', async () => {
    server.reply = () => [{ type: 'error', code: 'message_too_long' }];
    const chat = await createChat();
    await chat.send('A very long message');
    await until(() => part(chat, 'input').value === 'A very long message');
  });

  it('says so when it cannot copy', async () => {
    Object.defineProperty(navigator, 'clipboard', { configurable: true, value: undefined });
    const chat = await createChat();
    await chat.send('Hello');
    await until(() => buttons(chat, 'Copy')[0]);
    buttons(chat, 'Copy')[0].click();
    await until(() => visibleText(chat).includes('Could not copy'));
    delete (navigator as any).clipboard;
  });

  it('copies an answer as Markdown', async () => {
    let copied;
    Object.defineProperty(navigator, 'clipboard', {
      configurable: true,
      value: { writeText: async (text) => (copied = text) },
    });
    server.reply = () => [
      text('Two **things**:'),
      blocks(
        {
          type: 'table',
          title: 'Stock',
          headers: ['Item', { label: 'Left', format: 'number' }],
          rows: [
            ['Tea', 4],
            ['=1+1', -5],
          ],
        },
        {
          type: 'card_list',
          children: [{ type: 'product_card', title: 'Pot', price: '$9', image: '/pot.svg' }],
        },
        { type: 'map', place: 'Oslo' },
        {
          type: 'tabs',
          tabs: ['One', 'Two'].map((label) => ({ label, children: [{ type: 'text', text: `In ${label}` }] })),
        },
        { type: 'email', subject: 'Hello', html: '<p>Tea &amp; jam</p><p>Bye</p>' },
      ),
    ];
    const chat = await createChat();
    await chat.send('Hello');
    await until(() => buttons(chat, 'Copy')[0]);
    buttons(chat, 'Copy')[0].click();
    await until(() => visibleText(chat).includes('Copied'));
    delete (navigator as any).clipboard;
    expect(copied).to.equal(
      "Two **things**:\n\n### Stock\n\n| Item | Left |\n| --- | --- |\n| Tea | 4 |\n| '=1+1 | -5 |\n\n" +
        '### Pot\n\nPrice: $9\n\nPlace: Oslo\n\n### One\n\nIn One\n\n### Two\n\nIn Two\n\n### Hello\n\nTea & jam\nBye',
    );
  });

  it('opens from a launcher, and closes on Escape with the focus back on it', async () => {
    const chat = await createChat({ launcher: true });
    expect(getComputedStyle(part(chat, 'panel')).visibility).to.equal('hidden');
    chat.style.height = '100%';
    expect(part(chat, 'launcher').getBoundingClientRect().bottom).to.be.closeTo(innerHeight, 40);
    await click(part(chat, 'launcher'));
    await until(() => chat.hasAttribute('open'));
    expect(chat.shadowRoot.activeElement?.part.value).to.equal('input');
    const { top, left, right } = part(chat, 'panel').getBoundingClientRect();
    expect(Math.min(top, left, innerWidth - right)).to.be.at.least(0);
    await sendKeys({ press: 'Escape' });
    await until(() => !chat.open);
    expect(chat.shadowRoot.activeElement?.part.value).to.equal('launcher');
  });

  it("speaks the page's language, with its own strings", async () => {
    const chat = await createChat({ lang: 'zh-CN', strings: { chatTitle: '小店' } });
    await chat.send('你好');
    await until(() => /小店.*新对话.*复制/.test(visibleText(chat)));
  });

  for (const [scheme, color, background] of [
    ['light', '#111', '#fff'],
    ['dark', '#eee', '#111'],
  ]) {
    it(`has no axe violation in ${scheme}, inline or floating`, async () => {
      for (const launcher of [false, true]) {
        const chat = await createChat({ launcher, open: true, starters: ['Hello'], storage: 'none' });
        Object.assign(chat.parentElement.style, { color, background });
        await until(() => chat.style.colorScheme === scheme);
        await expect(chat).to.be.accessible();
        await chat.send('Hello');
        await expect(chat).to.be.accessible();
        chat.remove();
      }
    });
  }
});
