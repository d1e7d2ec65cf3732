import { expect } from '@open-wc/testing';
import {
  answersOf,
  blocks,
  buttons,
  createChat,
  fakeServer,
  part,
  reload,
  streamsOf,
  text,
  until,
} from '../../support/chat.js';
import { deep, frames, watchLayoutShift } from '../../support/dom.js';

describe('<genui-chat> scrolling', () => {
  const server = fakeServer();
  const lines = (count, name = 'Line') =>
    text(Array.from({ length: count }, (_, at) => `${name} ${at}\n\n`).join(''));
  const below = (log) => log.scrollHeight - log.clientHeight - log.scrollTop;

  async function streaming(properties = {}) {
    const chat = await createChat(properties);
    const call = await server.hold(chat);
    const add = async (event, shows) => {
      call.write(event);
      await until(() => answersOf(chat)[0].includes(shows));
      await frames(3);
    };
    const end = async () => {
      call.write({ type: 'end' });
      await call.done;
      await frames(4);
    };
    return { chat, log: part(chat, 'log'), add, end };
  }

  /** The reader asks for the end of an answer that has grown past the log. */
  const catchUp = (chat) => buttons(chat, 'Go to the latest message')[0].click();

  it('follows a long answer until its start is at the top, below a quarter of the log at most', async () => {
    for (const message of ['Short', 'Long\n'.repeat(60)]) {
      const chat = await createChat({ storage: 'none' });
      for (let turn = 0; turn < 5; turn++) await chat.send('Hello');
      const { write, done } = await server.hold(chat, message);
      for (const name of ['Line', 'More']) {
        write(lines(20, name));
        await until(() => answersOf(chat)[5].includes(`${name} 19`));
        await frames(3);
      }
      write({ type: 'end' });
      await done;
      await frames(4);
      const log = part(chat, 'log');
      const offset = streamsOf(chat)[5].getBoundingClientRect().top - log.getBoundingClientRect().top;
      expect(offset).to.be.within(40, log.clientHeight / 4 + 1);
      chat.remove();
    }
  });

  it('follows the end once the reader has gone there, and only while they stay', async () => {
    const { chat, log, add } = await streaming();
    await add(lines(40), 'Line 39');
    catchUp(chat);
    await add(lines(10, 'Next'), 'Next 9');
    expect(log.scrollTop).to.be.above(0);
    expect(below(log)).to.be.below(2);

    const top = (log.scrollTop -= 20);
    await add(lines(10, 'More'), 'More 9');
    expect(log.scrollTop).to.be.closeTo(top, 1);

    catchUp(chat);
    await add(lines(10, 'Last'), 'Last 9');
    expect(below(log)).to.be.below(2);
    expect(buttons(chat, 'Go to the latest message')).to.be.empty;
  });

  it('shifts nothing while an answer arrives or ends', async () => {
    const { add, end } = await streaming();
    await add(lines(1), 'Line 0');
    const shift = watchLayoutShift();
    await add(lines(4, 'More'), 'More 3');
    await end();
    expect(await shift()).to.equal(0);
  });

  const facts = (count) => ({
    type: 'key_value_list',
    items: Array.from({ length: count }, (_, value) => ({ label: 'Fact', value })),
  });
  for (const [name, layout, count] of [
    ['an ordinary answer', 'auto', 3],
    ['an answer that the commit makes shorter', 'fixed', 1],
    ['an answer that the commit makes taller', 'fixed', 20],
  ] as const) {
    it(`does not jump at the end of ${name}`, async () => {
      const { chat, log, add, end } = await streaming({ layout });
      await add(blocks(...Array(5).fill(facts(2)), { ...facts(count), title: 'Last' }), 'Last');
      catchUp(chat);
      await frames(2);
      const last = [...chat.querySelectorAll('genui-slot')].find(
        (slot) => slot.getBoundingClientRect().bottom > log.getBoundingClientRect().top + 1,
      );
      const { top } = last.getBoundingClientRect();
      expect(log.scrollTop).to.be.above(0);
      await end();
      expect(last.getBoundingClientRect().top).to.be.closeTo(top, 1);
    });
  }

  it('stays put when the reader opens something in a finished answer', async () => {
    const { chat, log, add, end } = await streaming();
    await add(lines(40), 'Line 39');
    await add(blocks({ type: 'map', place: 'Oslo' }), 'Oslo');
    await end();
    const top = log.scrollTop;
    deep(chat, 'details').open = true;
    await frames(3);
    expect(log.scrollTop).to.equal(top);
  });

  it('keeps its length when early turns are skipped out of view', async () => {
    const chat = await createChat();
    for (let turn = 0; turn < 23; turn++) await chat.send('Hello');
    await frames(4);
    const { height } = chat.querySelector('div:last-child > genui-turn').getBoundingClientRect();
    expect(chat.querySelector('[data-full]')).to.exist;
    expect(part(chat, 'log').scrollHeight).to.be.closeTo(23 * height, 23 * 16);
    expect(below(part(chat, 'log'))).to.be.below(2);
  });

  const blankBelow = (chat) =>
    part(chat, 'log').getBoundingClientRect().top -
    part(chat, 'log').scrollTop +
    part(chat, 'log').scrollHeight -
    [...chat.querySelectorAll('genui-turn')].at(-1).getBoundingClientRect().bottom;

  it('leaves no blank after a retry or a step between versions, and keeps the stepper in place', async () => {
    const chat = await createChat();
    server.reply = () => [lines(30)];
    await chat.send('One');
    for (const count of [60, 1]) {
      server.reply = () => [lines(count)];
      await (count > 1 ? chat.send('Two') : chat.retry());
      await frames(4);
    }
    const log = part(chat, 'log');
    expect(blankBelow(chat)).to.be.below(log.clientHeight / 2);
    for (const name of ['Previous version', 'Next version', 'Previous version']) {
      log.scrollTop = log.scrollHeight;
      await frames(2);
      buttons(chat, name)[0].click();
      await frames(8);
      const { bottom } = buttons(chat, name)[0].getBoundingClientRect();
      expect(log.getBoundingClientRect().bottom - bottom).to.be.within(0, 40);
      expect(blankBelow(chat)).to.be.below(40);
    }
  });

  /** A conversation that the server keeps. Returns the function that adds a turn to it. */
  function keepConversation(turns = []) {
    server.operations.owner = () => Response.json({ owner: null });
    server.operations.read_conversation = () => Response.json({ conversation: 'conv_1', turns });
    return (content: object = lines(20)) => {
      const [id, index] = [`turn ${turns.length}`, turns.length];
      const version = { id, message: id, state: 'whole', length: 1, events: [content, { type: 'end' }] };
      return turns.push({ id, index, at: index, scope: id, current: id, versions: [version], actions: {} });
    };
  }
  const openKept = (chat, turns = []) => chat.client.open({ key: 'key', id: 'conv_1', durable: true, turns });

  it('follows a message from another tab only for a reader who is at the end', async () => {
    const addTurn = keepConversation();
    const chat = await createChat();
    const log = part(chat, 'log');
    const arrive = async () => {
      const count = addTurn();
      chat.client.refresh();
      await until(() => answersOf(chat)[count - 1]);
      await frames(6);
    };
    openKept(chat);
    await arrive();
    await arrive();
    expect(below(log)).to.be.below(2);
    log.scrollTop = 300;
    await frames(2);
    await arrive();
    expect(log.scrollTop).to.equal(300);
  });

  it('knows the height of early turns whose code was still loading, where the browser does not anchor', async () => {
    const turns = [];
    const addTurn = keepConversation(turns);
    while (addTurn(blocks({ type: 'timeline', items: Array(8).fill({ title: 'Step' }) })) < 10);
    while (addTurn(lines(60)) < 12);
    const chat = await createChat();
    openKept(chat, structuredClone(turns));
    await until(() => answersOf(chat)[0]?.includes('Step'));
    const log = part(chat, 'log');
    log.style.overflowAnchor = 'none';
    await until(() => chat.querySelector('[data-full]'));
    await frames(4);
    const { scrollHeight } = log;
    log.scrollTop = 0;
    await frames(4);
    expect(log.scrollHeight).to.be.closeTo(scrollHeight, 2);
  });

  it("does not run past an answer's start on a phone when the answer shrinks for a moment", async () => {
    const chat = await createChat();
    chat.style.width = '360px';
    for (let turn = 0; turn < 3; turn++) await chat.send('Hello');
    const log = part(chat, 'log');
    const { write, done } = await server.hold(chat);
    const offset = () => streamsOf(chat)[3].getBoundingClientRect().top - log.getBoundingClientRect().top;
    write(lines(9));
    for (let line = 9; line < 17; line++) {
      write(text(`Line ${line}\n\n`));
      await until(() => answersOf(chat)[3].includes(`Line ${line}`));
      // As when a phone's address bar hides and comes back.
      for (const height of ['640px', '576px']) {
        chat.style.height = height;
        await frames(2);
      }
    }
    write({ type: 'end' });
    await done;
    expect(offset()).to.be.above(0);
  });

  it('opens an empty chat at its greeting', async () => {
    const chat = await createChat({ starters: Array(30).fill('Tell me something that is new') });
    chat.style.width = '360px';
    await frames(4);
    expect([below(part(chat, 'log')) > 0, part(chat, 'log').scrollTop]).to.eql([true, 0]);
  });

  it('goes to a new message, and to the bottom after a reload', async () => {
    server.reply = () => [lines(40)];
    let chat = await createChat();
    await chat.send('One');
    await frames(4);
    part(chat, 'log').scrollTop = 0;
    await frames();
    await chat.send('Two');
    await until(() => part(chat, 'log').scrollTop > 1000);
    chat = await reload(chat);
    await until(() => part(chat, 'log').scrollTop > 1000 && below(part(chat, 'log')) < 2);
  });
});
