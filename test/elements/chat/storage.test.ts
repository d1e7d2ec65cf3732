import { expect } from '@open-wc/testing';
import formatOne from '../../fixtures/chat-format-1.json';
import formatTwo from '../../fixtures/chat-format-2.json';
import {
  answersOf,
  blocks,
  buttons,
  createChat,
  fakeServer,
  part,
  reload,
  start,
  text,
  typeInto,
  until,
} from '../../support/chat.js';
import { deep, deepAll, visibleText } from '../../support/dom.js';

describe('<genui-chat> storage', () => {
  const server = fakeServer();
  const { setItem } = Storage.prototype;
  afterEach(() => (Storage.prototype.setItem = setItem));
  const stored = (area = sessionStorage) => Object.values(area).join('');

  function limitStorage(length) {
    Storage.prototype.setItem = function (key, value) {
      if (stored().length - (this.getItem(key)?.length ?? 0) + value.length > length)
        throw new DOMException('Full', 'QuotaExceededError');
      setItem.call(this, key, value);
    };
  }

  it('brings back the conversation, the draft and what was typed into a form', async () => {
    let chat = await createChat({
      actions: {
        save: { description: 'Saves.', params: { type: 'object', additionalProperties: true }, run() {} },
      },
    });
    await chat.send('One');
    server.reply = () => [
      blocks({
        type: 'form',
        action: { type: 'save' },
        fields: [{ name: 'city', label: 'City', kind: 'text' }],
      }),
    ];
    await chat.send('Two');
    await typeInto(deep(chat, 'input'), 'Oslo');
    await typeInto(part(chat, 'input'), 'Thr');

    chat = await reload(chat, { actions: chat.actions });
    expect(answersOf(chat)[0]).to.equal('Re: One');
    expect(deep(chat, 'input').value).to.equal('Oslo');
    expect(part(chat, 'input').value).to.equal('Thr');
    await chat.send('Three');
    expect(server.calls[2].body.conversation).to.equal('conv_1');
  });

  it('brings back an answer that was still arriving, and can retry it', async () => {
    let chat = await createChat();
    (await server.hold(chat)).write(start(), text('Half of it'));
    await until(() => answersOf(chat)[0]);
    chat = await reload(chat);
    expect(answersOf(chat)[0]).to.match(/Half of it.*connection was lost/);
    await chat.retry();
    expect(answersOf(chat)).to.eql(['Re: Hello']);
    expect(server.calls[1].body).to.include({
      message_id: server.calls[0].body.message_id,
      conversation: 'conv_1',
    });
  });

  it('brings back what an action did, and does not offer it again', async () => {
    let runs = 0;
    const actions = { pin: { description: 'Pins.', repeatable: false, run: () => `Pinned ${++runs}` } };
    server.reply = () => [start(), blocks({ type: 'action_bar', actions: [{ type: 'pin', label: 'Pin' }] })];
    let chat = await createChat({ actions });
    await chat.send('Hello');
    await until(() => deep(chat, 'genui-action-bar') && deep(deep(chat, 'genui-action-bar'), 'button'));
    deep(deep(chat, 'genui-action-bar'), 'button').click();
    await until(() => stored().includes('Pinned 1'));
    chat = await reload(chat, { actions });
    await until(() => answersOf(chat)[0].includes('Pinned 1'));
    deep(deep(chat, 'genui-action-bar'), 'button')?.click();
    await chat.send('Hello');
    expect(runs).to.equal(1);
  });

  it('opens format 1, beside entries that are damaged', async () => {
    for (const [key, value] of Object.entries(formatOne))
      sessionStorage.setItem(key, typeof value === 'string' ? value : JSON.stringify(value));
    for (const [at, damage] of [
      '{"genui_chat":1,"id":"x',
      'null',
      '{"genui_chat":1,"id":"x","message":7}',
    ].entries())
      sessionStorage.setItem(`genui-chat:["/chat",""]:${at}`, damage);
    const chat = await createChat();
    expect(visibleText(chat)).to.match(
      /Show my order Total 1\.10.*When does it ship\? It ships on Monday.*Stopped/,
    );
    expect(answersOf(chat)).to.have.length(2);
    expect(part(chat, 'input').value).to.equal('And the filters?');
    await chat.send('Thanks');
    expect(server.calls[0].body.conversation).to.equal('conv_9');
  });

  it('opens format 2 as release 0.2.0 wrote it, with its versions, data, files, input and receipts', async () => {
    for (const [area, entries] of Object.entries(formatTwo)) Object.assign(window[area], entries);
    const { owner: user } = JSON.parse(Object.values(formatTwo.sessionStorage)[0]);
    server.operations.owner = () => Response.json({ owner: 'any', user, identifies: true });
    const chat = await createChat({ storage: 'local' });
    await until(() => answersOf(chat)[0]?.includes('Order 1 is placed'));
    expect(visibleText(chat)).to.match(
      /notes\.txt Show the sales Answer 2\. Sales 2.*North 1,?200\.5.*South 87.*2 \/ 2.*Words: Leave it at the door Answer 3\..*next\.txt/,
    );
    const [city, words] = deepAll(chat, 'genui-form').map((form) => deep(form, 'input'));
    expect(city.value).to.equal('Oslo');
    await until(() => words.matches(':disabled'));
    expect(words.value).to.equal('Leave it at the door');
    expect(part(chat, 'input').value).to.equal('And next month?');
    buttons(chat, 'Previous version')[0].click();
    await until(() => /Answer 1\. Sales 1.*South 87.*Order 1 is placed/.test(answersOf(chat)[0]));
    expect(server.calls).to.be.empty;
  });

  it('keeps a conversation for the tab by default, for longer or not at all on request', async () => {
    for (const [storage, kept] of [
      ['none', [false, false]],
      [undefined, [true, false]],
      ['local', [false, true]],
    ]) {
      sessionStorage.clear();
      await (await createChat({ storage })).send('Hello');
      expect([sessionStorage, localStorage].map((area) => stored(area).includes('Re: Hello'))).to.eql(kept);
      if (storage === 'none') expect(sessionStorage.length + localStorage.length).to.equal(0);
    }
  });

  it('switches conversation with its storage key', async () => {
    const chat = await createChat({ storageKey: 'ada' });
    await chat.send('Private');
    await typeInto(part(chat, 'input'), 'Private draft');
    chat.storageKey = 'bob';
    await chat.send('Mine');
    expect(answersOf(chat)).to.eql(['Re: Mine']);
    expect(part(chat, 'input').value).to.equal('');
    expect(server.calls[1].body.conversation).to.be.undefined;
    chat.storageKey = 'ada';
    await until(() => answersOf(chat).join() === 'Re: Private');
  });

  describe('when the server knows its users', () => {
    async function reloadAs(owner) {
      server.reply = () => [start({ owner: 'ada' }), text('Private')];
      server.operations.owner = owner;
      const chat = await createChat();
      await chat.send('Hello');
      await typeInto(part(chat, 'input'), 'Private draft');
      return reload(chat);
    }

    it('shows a conversation to its owner', async () => {
      expect(answersOf(await reloadAs(() => Response.json({ owner: 'ada' })))).to.eql(['Private']);
    });

    it('asks again when the page gets its token late', async () => {
      const chat = await reloadAs(() => Response.json({ owner: null }));
      server.operations.owner = () => Response.json({ owner: 'ada' });
      chat.headers = { authorization: 'Bearer ada' };
      await until(() => answersOf(chat).join() === 'Private');
    });

    it("stores nothing of one user's turn for the next, however late it is saved", async () => {
      server.reply = () => [
        start({ user: 'ada' }),
        blocks({ type: 'table', headers: ['Private'], rows: [[2], [1]] }),
      ];
      const chat = await createChat();
      await chat.send('Hello');
      const { thread } = chat.client;
      const [turn] = thread.conversation.turns;
      server.operations.owner = () => Response.json({ owner: 'bob', user: 'bob' });
      chat.headers = { authorization: 'Bearer bob' };
      await until(() => chat.client.state.owner === 'bob');
      thread.saveInput(turn, turn.versions[0], { views: { 0: { sort: 0 } } });
      expect(stored()).not.to.include('Private');
    });

    it('erases it for anyone else', async () => {
      const chat = await reloadAs(() => Response.json({ owner: 'bob' }));
      expect(answersOf(chat)).to.be.empty;
      expect(part(chat, 'input').value).to.equal('');
      expect(stored()).to.equal('');
    });

    for (const [name, owner] of Object.entries({
      'nobody is signed in': () => Response.json({ owner: null }),
      'the server is down': () => new Response('Bad gateway', { status: 502 }),
    })) {
      it(`hides it while ${name}, and keeps it for its owner`, async () => {
        let chat = await reloadAs(owner);
        expect(answersOf(chat)).to.be.empty;
        expect(part(chat, 'input').value).to.equal('');
        server.operations.owner = () => Response.json({ owner: 'ada' });
        chat = await reload(chat);
        expect(answersOf(chat)).to.eql(['Private']);
        expect(part(chat, 'input').value).to.equal('Private draft');
      });
    }
  });

  it('keeps the newest turns when storage is full, and says so', async () => {
    limitStorage(1800);
    let chat = await createChat();
    for (let turn = 1; turn <= 8; turn++) await chat.send(`Turn ${turn}`);
    expect(answersOf(chat)).to.have.length(8);
    expect(visibleText(chat)).to.include('cannot keep all');
    chat = await reload(chat);
    expect(answersOf(chat)).to.eql(['Re: Turn 6', 'Re: Turn 7', 'Re: Turn 8']);
  });

  it('does not give up other turns for an answer that can never fit', async () => {
    limitStorage(1800);
    let chat = await createChat();
    await chat.send('Small');
    server.reply = () => [text('word '.repeat(500))];
    await chat.send('Large');
    chat = await reload(chat);
    expect(answersOf(chat)).to.eql(['Re: Small', 'This answer is too large to show in full.']);
  });

  it('works where storage is blocked', async () => {
    const real = Object.getOwnPropertyDescriptor(window, 'sessionStorage')!;
    const get = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
    Object.defineProperty(window, 'sessionStorage', { configurable: true, get });
    try {
      const chat = await createChat();
      await chat.send('Hello');
      expect(answersOf(chat)).to.eql(['Re: Hello']);
      await chat.reset();
      expect(answersOf(chat)).to.be.empty;
    } finally {
      Object.defineProperty(window, 'sessionStorage', real);
    }
  });

  it('does no work on earlier turns for a new one', async () => {
    const chat = await createChat();
    for (let turn = 0; turn < 10; turn++) await chat.send('Hello');
    await until(() => buttons(chat, 'Retry').length === 1);
    let touched = 0;
    for (const element of [...chat.querySelectorAll('genui-turn')]
      .slice(0, -1)
      .flatMap((turn) => [turn, ...turn.answers.streams]))
      element.addController({ hostUpdate: () => touched++ });
    const written = new Set();
    Storage.prototype.setItem = (key) => void written.add(key);
    await typeInto(part(chat, 'input'), '');
    await chat.send('Hello');
    expect([touched, written.size]).to.eql([0, 1]);
  });
});
