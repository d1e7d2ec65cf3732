import { expect } from '@open-wc/testing';
import { emulateMedia, sendKeys } from '@web/test-runner-commands';
import {
  answersOf,
  blocks,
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
import { deep, deepAll, frames, visibleText } from '../../support/dom.js';

describe('<genui-chat> in an app', () => {
  const server = fakeServer();
  const titles = (chat) => deepAll(chat, '[part=conversation] .name').map(visibleText);
  const numberConversations = () =>
    (server.reply = ({ message, conversation }) => [
      start({ conversation: conversation ?? `conv_${server.calls.length}` }),
      text(`Re: ${message}`),
    ]);
  async function withTwoConversations(properties) {
    numberConversations();
    const chat = await createChat(properties);
    await chat.send('Café prices');
    await chat.newConversation();
    await chat.send('Tea prices');
    return chat;
  }

  describe('a side bar', () => {
    it('lists conversations as they begin, searches them, and stays when one is opened', async () => {
      const chat = await withTwoConversations({ sidebar: true });
      await until(() => titles(chat).join() === 'Tea prices,Café prices');
      expect(buttons(chat, 'History')).to.be.empty;
      await expect(chat).to.be.accessible();
      await typeInto(part(chat, 'search'), 'PRICES cafe');
      expect(titles(chat)).to.eql(['Café prices']);
      part(chat, 'conversation').click();
      await until(() => answersOf(chat).join() === 'Re: Café prices');
      expect(part(chat, 'history').getBoundingClientRect().right).to.be.at.most(
        part(chat, 'log').getBoundingClientRect().left,
      );
      await typeInto(part(chat, 'search'), 'jam');
      expect(visibleText(part(chat, 'history'))).to.equal('No title has those words.');
    });

    it('gives way to a button in a narrow chat, and is empty after a sign-out', async () => {
      const chat = await withTwoConversations({ sidebar: true });
      chat.style.width = '400px';
      await until(() => buttons(chat, 'History').length && !part(chat, 'history'));
      chat.style.width = '';
      await until(() => titles(chat).length === 2);
      await chat.reset();
      await frames();
      expect(titles(chat)).to.be.empty;
    });
  });

  describe('routing', () => {
    const listen = (chat, heard = []) => (
      chat.addEventListener('genui-conversation', ({ detail }) => heard.push(detail.id)),
      heard
    );

    it('tells the page where the reader goes, and not where the page has sent them', async () => {
      numberConversations();
      const chat = await createChat();
      const heard = listen(chat);
      await chat.send('One');
      await chat.send('More');
      await chat.newConversation();
      await chat.send('Two');
      expect([heard, chat.conversation]).to.eql([['conv_1', undefined, 'conv_3'], 'conv_3']);
      await chat.openConversation('conv_1');
      expect(answersOf(chat)).to.eql(['Re: One', 'Re: More']);
      chat.setAttribute('conversation', '');
      await until(() => !streamsOf(chat).length);
      expect(heard).to.have.length(3);
    });

    it('opens the conversation of the address in place of the one that the tab was in', async () => {
      const chat = await reload(await withTwoConversations({}), { conversation: 'conv_1' });
      await until(() => answersOf(chat).join() === 'Re: Café prices');
      expect(chat.conversation).to.equal('conv_1');
    });

    for (const [name, reply] of Object.entries({ missing: { missing: true }, deleted: { deleted: true } })) {
      it(`says so, and starts a new conversation, if the one that it is given is ${name}`, async () => {
        server.operations.read_conversation = () => Response.json(reply);
        const chat = await createChat();
        const heard = listen(chat);
        await chat.openConversation('conv_9');
        await until(() => /How can I help.*not available/.test(visibleText(chat)));
        expect([heard, chat.conversation]).to.eql([[undefined], undefined]);
      });
    }
  });

  it("draws the app's own buttons, which get their turn", async () => {
    const given = [];
    const chat = await createChat();
    await chat.send('One');
    await chat.send('Two');
    const run = async ({ conversation, message, markdown, snapshot }) =>
      `Ticket ${given.push([conversation, message, markdown, snapshot.genui_snapshot])}`;
    chat.turnButtons = [{ label: 'File a ticket', when: ({ message }) => message === 'One', run }];
    await until(() => buttons(chat, 'File a ticket').length === 1);
    part(chat, 'app-button').click();
    await until(() => visibleText(chat).includes('Ticket 1'));
    expect(given).to.eql([['conv_1', 'One', 'Re: One', 1]]);
  });

  it('prints every turn at full length, and says if earlier ones are left out', async function () {
    if (!navigator.userAgent.includes('Chrome')) this.skip();
    const chat = await createChat({ sidebar: true });
    const [events, versions] = [
      [text('Answer'), { type: 'end' }],
      (id) => [{ id, message: id, state: 'whole', length: 6, events }],
    ];
    const turns = Array.from({ length: 21 }, (_, at) => `Turn ${at}`).map((id) => ({
      id,
      current: id,
      versions: versions(id),
      actions: {},
    }));
    chat.client.open({ key: 'key', durable: false, turns });
    await until(() => chat.querySelector('[data-full]'));
    await emulateMedia({ media: 'print' });
    const [printed, { bottom }] = [visibleText(chat), streamsOf(chat).at(-1).getBoundingClientRect()];
    const isWhole = bottom <= chat.getBoundingClientRect().bottom && chat.offsetHeight > 2000;
    await emulateMedia({ media: 'screen' });
    expect(printed).to.match(/^Earlier messages are left out\. (Turn \d+ Answer ?){20}$/);
    expect(isWhole).to.be.true;
  });

  describe('an enlarged answer', () => {
    const form = {
      type: 'form',
      action: { type: 'reply' },
      fields: [{ name: 'city', label: 'City', kind: 'text' }],
    };
    const shown = (chat) => visibleText(deep(chat, '.enlarged-body'));
    async function enlarged(properties = {}) {
      const chat = await createChat(properties);
      await chat.send('Hello');
      server.reply = () => [start(), text('First'), blocks(form)];
      await chat.send('A form');
      await typeInto(deep(deep(chat, 'genui-form'), 'input'), 'Oslo');
      expect(buttons(chat, 'Enlarge')).to.have.length(1);
      buttons(chat, 'Enlarge')[0].scrollIntoView();
      await frames(3);
      await click(buttons(chat, 'Enlarge')[0]);
      await until(() => part(chat, 'enlarged'));
      return chat;
    }

    it('is beside the log with its input, goes on being saved, and goes back on Escape', async () => {
      let chat = await enlarged();
      const [log, panel] = ['log', 'enlarged'].map((name) => part(chat, name).getBoundingClientRect());
      expect([panel.left >= log.right, panel.width > log.width]).to.eql([true, true]);
      const input = deep(chat.querySelector('[slot=enlarged]'), 'input');
      expect(input.value).to.equal('Oslo');
      await expect(chat).to.be.accessible();
      await typeInto(input, 'Bergen');
      await sendKeys({ press: 'Escape' });
      await until(() => !part(chat, 'enlarged') && buttons(chat, 'Enlarge')[0]?.matches(':focus'));
      expect(streamsOf(chat)[1].parentElement.localName).to.equal('genui-turn');
      chat = await reload(chat);
      expect(deep(streamsOf(chat)[1], 'input').value).to.equal('Bergen');
    });

    it('follows a retry and a revision, and no other answer', async () => {
      const chat = await enlarged();
      server.reply = () => [start(), text('Second'), blocks(form)];
      await chat.retry();
      server.reply = () => [start(), text('Just words')];
      await chat.send('Why?');
      expect(shown(chat)).to.match(/^Second/);
      server.reply = () => [start(), text('Third'), { type: 'revise', withdrawn: [] }, blocks(form)];
      await chat.send('Change it');
      expect(shown(chat)).to.match(/^Third/);
      expect(visibleText(part(chat, 'log'))).to.match(
        /Second.*Just words.*Change it This answer is enlarged/,
      );
      await chat.newConversation();
      await until(() => !part(chat, 'enlarged'));
      expect(chat.children).to.have.length(0);
    });

    it('leaves a floating chat for the whole window', async () => {
      const chat = await enlarged({ launcher: true, open: true });
      expect(part(chat, 'panel').offsetWidth).to.equal(document.documentElement.clientWidth);
      chat.open = false;
      await until(() => !part(chat, 'enlarged') && !part(chat, 'panel').popover);
    });
  });
});
