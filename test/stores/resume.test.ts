import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../scripts/chromium.js';
import { buyButton, deploy } from '../support/deployment.js';
import { outline, say } from '../support/handler.js';
import { eventually, openBrowser } from '../support/reader.js';

const browser = await launchChromium();
after(() => browser.close());
const slow = { timeout: 240_000 };

/** A message that starts with "Long" gets an answer that goes on until `finish` is called. */
function talker() {
  const talk = {
    said: [],
    finish: () => {},
    script({ prompt }) {
      if (prompt.startsWith('Buy')) return { content: [buyButton(prompt)] };
      if (!prompt.startsWith('Long')) return say([`Re: ${prompt}`]);
      let open = true;
      const said = (talk.said = []);
      talk.finish = () => (open = false);
      function* words() {
        while (open) yield `w${said.push(Date.now())} `;
        yield 'end';
      }
      return say(words());
    },
    whole: () => `${talk.said.map((_, at) => `w${at + 1}`).join(' ')} end`,
  };
  return talk;
}

const lastAnswer = async (tab) => (await tab.turns()).at(-1)?.answer ?? '';
const wordsIn = (text) => text.match(/w\d+/g)?.length ?? 0;
const goesOn = (tab, talk, count = talk.said.length + 3) =>
  eventually(async () => assert.ok(wordsIn(await lastAnswer(tab)) > count));

for (const kind of ['sqlite', 'postgres', 'redis']) {
  test(`${kind}: an answer is whole after one model call`, slow, async (t) => {
    const talk = talker();
    const site = await deploy(t, kind, talk.script, { count: 2, attributes: 'storage="local"' });
    const { tab, newTab, context } = await openBrowser(t, browser, site.url, 'ann');
    const interruptions = {
      'a reload': () => tab.page.reload().then(() => tab),
      'a second tab': newTab,
      async 'a network cut'() {
        await context.setOffline(true);
        site.cutConnections();
        await tab.shows('cannot be reached');
        await context.setOffline(false);
        return tab;
      },
    };
    if (site.database.stop) {
      interruptions['a restart of the database'] = async () => {
        await site.database.stop();
        await tab.page.reload();
        await site.database.start();
        return tab;
      };
    }

    for (const [name, interrupt] of Object.entries(interruptions)) {
      for (const instance of [0, 1]) {
        await t.test(`after ${name}, through ${instance ? 'another' : 'the same'} instance`, async () => {
          const calls = site.calls.length;
          site.instance = 0;
          await tab.send(`Long ${name} ${instance}`);
          await goesOn(tab, talk, 3);
          site.instance = instance;
          const back = await interrupt();
          await goesOn(back, talk);
          talk.finish();
          for (const one of new Set([back, tab])) {
            await one.idle();
            await eventually(async () => assert.equal(await lastAnswer(one), talk.whole()));
          }
          assert.equal(site.calls.length, calls + 1);
          if (back !== tab) await back.page.close();
        });
      }
    }
  });
}

test(
  'kill -9 loses no finished turn and at most half a second of a cut one, and runs no action again',
  slow,
  async (t) => {
    const talk = talker();
    const site = await deploy(t, 'sqlite', talk.script);
    const { tab } = await openBrowser(t, browser, site.url, 'ann');
    const restart = () => site.kill().then(() => site.launch());

    await tab.ask('First');
    await restart();
    await tab.ask('Buy slow tea');
    await tab.buy();
    await eventually(() => assert.equal(site.purchases().length, 1));
    await restart();
    await tab.shows('It is not known whether this went through.');

    await tab.send('Long');
    await goesOn(tab, talk, 25);
    const killed = Date.now();
    await restart();
    await tab.shows('The connection was lost');

    // Another device has nothing but what the server kept.
    const { tab: device } = await openBrowser(t, browser, site.url, 'ann');
    await device.button('History').click();
    await device.page.getByRole('button', { name: /^First/ }).click();
    await device.shows('The connection was lost');
    const turns = await device.turns();
    assert.deepEqual(
      turns.map(({ message }) => message),
      ['First', 'Buy slow tea', 'Long'],
    );
    assert.ok(wordsIn(turns[2].answer) >= talk.said.filter((at) => at < killed - 500).length);
    await device.shows('It is not known whether this went through.');
    await device.ask('Next');
    assert.equal(outline(site.calls.at(-1)).at(-2)[1].trim(), turns[2].answer);
    assert.deepEqual(site.purchases(), ['Buy slow tea']);
  },
);

test('SIGTERM lets a running answer end', slow, async (t) => {
  const talk = talker();
  const site = await deploy(t, 'sqlite', talk.script);
  const { tab } = await openBrowser(t, browser, site.url, 'ann');
  await tab.send('Long');
  await goesOn(tab, talk, 3);
  const exit = site.kill('SIGTERM');
  await sleep(300);
  talk.finish();
  assert.deepEqual(await exit, [0, null]);
  await eventually(async () => assert.equal(await lastAnswer(tab), talk.whole()));
  await site.launch();
  await tab.ask('Next');
  assert.deepEqual(
    outline(site.calls[1]).map((message) => [message[0], message.at(-1)]),
    [
      ['u', 'Long'],
      ['a', talk.whole()],
      ['u', 'Next'],
    ],
  );
});
