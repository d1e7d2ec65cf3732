import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { createHandler } from '../../src/server/index.js';
import { buyButton } from '../support/deployment.js';
import { claude, outline, say, setUp, show } from '../support/handler.js';
import { bedrock } from '../../src/providers/bedrock/index.js';
import { byCookie, eventually, openBrowser } from '../support/reader.js';
import { startSite } from '../support/site.js';

const browser = await launchChromium();
after(() => browser.close());

const stalling = (text) => ({ content: [{ text }, { fault: 'stall' }] });

/** A chat on the real handler. `site.next` lists replies that take the place of the echo. */
async function open(t, { attributes = 'storage="local"', user = 'ann' } = {}) {
  const site: any = { next: [], bought: [], up: true };
  const buy = {
    description: 'Buys',
    params: { type: 'object', properties: { item: { type: 'string' }, city: { type: 'string' } } },
    irreversible: true,
    authorize: () => true,
    describe: () => 'One item',
    run: ({ item }) => `Order ${site.bought.push(item)} is placed`,
  };
  const options = {
    actions: { buy },
    identify: user ? byCookie : undefined,
    onError() {},
    limits: { messagesPerMinute: 100 },
  };
  const { handler, requests, standIn } = await setUp(
    t,
    ({ prompt }) => site.next.shift() ?? say(`Re: ${prompt}`),
    options,
  );
  Object.assign(site, {
    handler,
    requests,
    history: () =>
      outline(requests.at(-1)).flatMap(([, ...parts]) => parts.filter((text) => !text.includes('Today is'))),
    restart: () =>
      (site.handler = createHandler({
        ...options,
        model: bedrock({ model: claude, client: standIn.client }),
      })),
  });
  const { url, close } = await startSite({
    body: `<genui-chat endpoint="/api/genui" ${attributes}></genui-chat>`,
    async handler(request) {
      site.up ||= site.isUpAtNextMessage && !(await request.clone().json()).op;
      return site.up ? site.handler(request) : new Response('Bad gateway', { status: 502 });
    },
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  });
  t.after(close);
  const device = (name = user) => openBrowser(t, browser, url, name);
  return { site, device, ...(await device()) };
}

const answersAre = (tab, answers) =>
  eventually(async () =>
    assert.deepEqual(
      (await tab.turns()).map(({ answer }) => answer),
      answers,
    ),
  );
const stored = (tab) => tab.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const entries = (tab) => tab.page.locator('[part=conversation] .name');
const titlesAre = (tab, titles) =>
  eventually(async () => assert.deepEqual(await entries(tab).allTextContents(), titles));

test("a user's turns, draft and unsent message never reach the next user", async (t) => {
  const { site, tab, newTab, signIn } = await open(t);
  await tab.ask('Private one');
  const second = await newTab();
  await answersAre(second, ['Re: Private one']);
  site.up = false;
  await tab.ask('Private two');
  await second.input.fill('Private draft');
  // Until then no other request can find out first.
  site.isUpAtNextMessage = true;

  await signIn('bob');
  await tab.input.fill('Mine');
  await tab.input.press('Enter');
  await tab.shows('How can I help?');
  assert.deepEqual([await tab.input.inputValue(), site.requests.length], ['Mine', 1]);
  await tab.input.press('Enter');
  await answersAre(tab, ['Re: Mine']);
  assert.deepEqual(site.history(), ['Mine']);
  await second.page.close({ runBeforeUnload: true });
  await tab.page.reload();
  await answersAre(tab, ['Re: Mine']);
  assert.equal(await tab.input.inputValue(), '');
  assert.doesNotMatch(await stored(tab), /Private/);
});

test('what is typed while nobody can say who is signed in does not reach another user', async (t) => {
  const { site, tab, signIn } = await open(t);
  await tab.ask('Private one');
  site.up = false;
  await tab.page.reload();
  await tab.shows('cannot be reached');
  await tab.ask('Private two');
  await signIn('bob');
  site.up = true;
  await tab.revisit();
  await tab.shows('How can I help?');
  assert.doesNotMatch(await stored(tab), /Private/);
});

test('a reload in an outage or after a lapsed sign-in says so, and erases nothing', async (t) => {
  const { site, tab, context, signIn } = await open(t);
  await tab.ask('One');
  site.up = false;
  await tab.page.reload();
  await tab.shows('cannot be reached');
  await tab.ask('Two');
  await tab.shows('Not sent');
  site.up = true;
  await tab.revisit();
  await tab.shows('Re: One');
  await tab.ask('Three');
  await tab.button('Retry').first().click();
  await answersAre(tab, ['Re: One', 'Re: Three', 'Re: Two']);
  assert.deepEqual(site.history(), ['One', 'Re: One', 'Three', 'Re: Three', 'Two']);

  await context.clearCookies();
  await tab.page.reload();
  await tab.shows('You are signed out');
  await signIn('ann');
  await tab.revisit();
  await answersAre(tab, ['Re: One', 'Re: Three', 'Re: Two']);
});

test('a server that has forgotten is told what the page shows', async (t) => {
  const { site, tab } = await open(t);
  await tab.ask('I am Ann');
  site.restart();
  await tab.page.reload();
  await tab.ask('Who am I?');
  assert.match(site.history()[0], /unverified[^]*"I am Ann"[^]*"Re: I am Ann"/);
  await tab.page.reload();
  await answersAre(tab, ['Re: I am Ann', 'Re: Who am I?']);
});

test('two tabs that opened empty keep two conversations, and closing one overwrites nothing', async (t) => {
  const { tab, newTab } = await open(t);
  const second = await newTab();
  await tab.ask('First tab');
  await second.ask('Second tab');
  await tab.ask('Again');
  await second.page.close({ runBeforeUnload: true });
  await tab.page.reload();
  await answersAre(tab, ['Re: First tab', 'Re: Again']);
});

test('a retry that is stopped stays, one that is refused does not, and the model gets the version on show', async (t) => {
  const { site, tab } = await open(t);
  await tab.ask('One');
  site.next.push(stalling('Hm'), { refuse: 'ValidationException', status: 400 }, say('Better'));
  await tab.button('Retry').click();
  await tab.shows('Hm');
  await tab.button('Stop').click();
  await answersAre(tab, ['Hm']);
  await tab.button('Previous version').click();
  await answersAre(tab, ['Re: One']);
  await tab.button('Retry').click();
  await eventually(async () => assert.ok((await tab.turns())[0].note));
  await answersAre(tab, ['Re: One']);
  await tab.button('Retry').click();
  await tab.shows('3 / 3');
  await tab.ask('Two');
  assert.deepEqual(site.history(), ['One', 'Better', 'Two']);

  await tab.page.reload();
  for (const count of ['2 / 3', '1 / 3']) {
    await tab.button('Previous version').click();
    await tab.shows(count);
  }
  await tab.ask('Three');
  assert.deepEqual(site.history().slice(0, 3), ['One', 'Re: One', 'Two']);
});

test('a receipt and typed input outlast a retry, a reload, a restart and a change of device', async (t) => {
  const { site, tab, device } = await open(t);
  const form = show({
    type: 'form',
    id: 'ship',
    action: { type: 'buy' },
    fields: [{ name: 'city', label: 'City', kind: 'text' }],
  });
  const offer = { content: [buyButton('tea'), form] };
  site.next.push(offer, offer, { content: [form] });
  await tab.ask('Tea');
  await tab.page.getByLabel('City').fill('Oslo');
  await tab.buy();
  await tab.shows('Order 1 is placed');
  for (const count of ['2 / 2', '3 / 3']) {
    await tab.button('Retry').click();
    await tab.shows(count);
    await tab.shows('Order 1 is placed');
    assert.equal(await tab.page.getByRole('button', { name: 'Buy', disabled: false }).count(), 0);
    assert.equal(await tab.page.getByLabel('City').inputValue(), 'Oslo');
  }

  const { tab: phone } = await device();
  await phone.button('History').click();
  await entries(phone).click();
  await phone.shows('Order 1 is placed');
  await eventually(async () => assert.equal(await phone.page.getByLabel('City').inputValue(), 'Oslo'));
  site.restart();
  await tab.page.reload();
  await tab.shows('Order 1 is placed');
  assert.deepEqual(site.bought, ['tea']);
});

test('the receipt of a button with computed params shows once', async (t) => {
  const { site, tab } = await open(t);
  const buy = { type: 'buy', label: 'Buy', params: { item: { expr: "'green ' + 'tea'" } } };
  site.next.push({ content: [show({ type: 'action_bar', actions: [buy] })] });
  await tab.ask('Tea');
  await tab.buy();
  for (const step of [() => {}, () => tab.page.reload()]) {
    await step();
    await tab.shows('Order 1 is placed');
    assert.equal(await tab.page.locator('[part=receipt]').count(), 0);
  }
  assert.deepEqual(site.bought, ['green tea']);
});

test('the history opens, renames and deletes, on any device', async (t) => {
  const { site, tab, device } = await open(t, { attributes: '' });
  await tab.ask('About <b>tea</b>');
  await tab.input.fill('A draft');
  await tab.button('New conversation').click();
  assert.equal(await tab.input.inputValue(), 'A draft');
  await tab.ask('About jam');

  const { tab: phone } = await device();
  await phone.button('History').click();
  await titlesAre(phone, ['About jam', 'About <b>tea</b>']);
  await phone.button('Rename: About <b>tea</b>').click();
  await phone.page.keyboard.type('Tea');
  await phone.page.keyboard.press('Enter');
  await phone.button('Delete: About jam').click();
  await phone.button('Delete').click();
  await titlesAre(phone, ['Tea']);
  await entries(phone).click();
  await phone.ask('More');
  assert.deepEqual(site.history(), ['About <b>tea</b>', 'Re: About <b>tea</b>', 'More']);

  await tab.revisit();
  await tab.shows('How can I help?');
  assert.doesNotMatch(await stored(tab), /jam/);
  const { tab: stranger } = await device('bob');
  await stranger.button('History').click();
  await stranger.shows('No conversations yet');
});

test("a visitor's history stays in that browser, until reset()", async (t) => {
  const { tab, newTab, device } = await open(t, { attributes: '', user: '' });
  await tab.ask('Hello');
  const [second, { tab: elsewhere }] = [await newTab(), await device()];
  for (const one of [second, elsewhere]) await one.button('History').click();
  await titlesAre(second, ['Hello']);
  await elsewhere.shows('No conversations yet');
  await tab.page.locator('genui-chat').evaluate((chat) => chat.reset());
  await tab.button('History').click();
  await tab.shows('No conversations yet');
});

test('reset() empties the other tabs too, for good', async (t) => {
  const { tab, newTab } = await open(t, { attributes: '', user: '' });
  const second = await newTab();
  await second.ask('Private');
  await second.input.fill('Private draft');
  await tab.page.locator('genui-chat').evaluate((chat) => chat.reset());
  await second.shows('How can I help?');
  await second.page.reload();
  await second.shows('How can I help?');
  assert.equal(await second.input.inputValue(), '');
  assert.doesNotMatch(await stored(second), /Private/);
});

test('with storage="none", a visitor\'s receipt reaches their conversation', async (t) => {
  const { site, tab } = await open(t, { attributes: 'storage="none"', user: '' });
  site.next.push({ content: [buyButton('tea')] });
  await tab.ask('Tea');
  await tab.buy();
  await tab.shows('Order 1 is placed');
  await tab.ask('Done?');
  assert.match(site.history().join(), /Order 1 is placed/);
});

test('a double click on Stop sends no draft, and a chip that is pressed twice sends once', async (t) => {
  const { site, tab } = await open(t);
  site.next.push(
    { content: [show({ type: 'action_bar', actions: [{ type: 'reply', label: 'More' }] })] },
    stalling('Hm'),
  );
  await tab.ask('One');
  await tab.page.getByRole('button', { name: 'More', disabled: false }).focus();
  for (let press = 0; press < 2; press++) await tab.page.keyboard.press('Enter');
  await tab.shows('Hm');
  await tab.input.fill('A draft');
  await tab.button('Stop').dblclick();
  await tab.shows('Stopped');
  assert.equal(await tab.input.inputValue(), 'A draft');
  assert.deepEqual(
    site.requests.map(({ prompt }) => prompt),
    ['One', 'More'],
  );
});

test('a long conversation opens at its end, and earlier turns come without moving it', async (t) => {
  const { site, tab } = await open(t);
  await tab.ask('Turn 1');
  const chat = tab.page.locator('genui-chat');
  await chat.evaluate(async (chat) => {
    for (let turn = 2; turn <= 25; turn++) await chat.send(`Turn ${turn}`);
  });
  await tab.page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
  await tab.page.reload();
  await tab.button('History').click();
  await entries(tab).click();
  const topOf = (text) =>
    tab.page.getByText(text, { exact: true }).evaluate((node) => node.getBoundingClientRect().top);
  await eventually(async () => assert.ok((await topOf('Re: Turn 25')) < 600));
  assert.equal((await tab.turns()).length, 20);

  const before = await chat.evaluate((chat) => {
    chat.shadowRoot.querySelector('[part=log]').scrollTop = 100;
    return chat.querySelector('genui-turn').getBoundingClientRect().top;
  });
  await tab.page.getByText('Re: Turn 1', { exact: true }).waitFor({ state: 'attached' });
  await eventually(async () => {
    const { y } = await tab.page.locator('genui-turn').nth(5).boundingBox();
    assert.ok(Math.abs(y - before) < 2, `${before} to ${y}`);
  }, 3000);
  assert.equal(site.requests.length, 25);
});
