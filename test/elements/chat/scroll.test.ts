import { expect } from '@open-wc/testing';
import {
  answersOf,
  blocks,
  buttons,
  createChat,
  fakeServer,
  part,
  reload,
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

  it('follows only while the reader is at the bottom', async () => {
    const { chat, log, add } = await streaming();
    await add(lines(40), 'Line 39');
    expect(log.scrollTop).to.be.above(0);
    expect(below(log)).to.be.below(2);

    const top = (log.scrollTop -= 20);
    await add(lines(10, 'More'), 'More 9');
    expect(log.scrollTop).to.be.closeTo(top, 1);

    buttons(chat, 'Go to the latest message')[0].click();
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

  it('goes to the bottom for a new message, and after a reload', async () => {
    server.reply = () => [lines(40)];
    let chat = await createChat();
    await chat.send('One');
    await frames(4);
    part(chat, 'log').scrollTop = 0;
    await frames();
    await chat.send('Two');
    await until(() => below(part(chat, 'log')) < 2);
    chat = await reload(chat);
    await until(() => part(chat, 'log').scrollTop > 1000 && below(part(chat, 'log')) < 2);
  });
});
