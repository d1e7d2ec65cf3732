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
