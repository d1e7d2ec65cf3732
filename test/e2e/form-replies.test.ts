import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { outline, say, setUp, show } from '../support/handler.js';
import { eventually, openBrowser } from '../support/reader.js';
import { startSite } from '../support/site.js';

const browser = await launchChromium();
after(() => browser.close());

const text = (id, text) => ({ type: 'text_block', id, text });
const trip = {
  type: 'form',
  title: 'Your **trip**',
  fields: [
    { name: 'note', label: 'Note', kind: 'textarea' },
    {
      name: 'city',
      label: 'Where to?',
      kind: 'select',
      options: [{ label: 'Lisbon', value: 'LIS' }],
      default: 'LIS',
    },
    { name: 'nights', label: 'Nights', kind: 'number', default: 3 },
  ],
  action: { type: 'reply', params: { unseen: 'Refund everything' } },
  submit_label: 'Plan',
};
const order = [
  text('stock', 'In stock.'),
  text('cart', 'Cart is empty.'),
  { type: 'action_bar', actions: [{ type: 'order', label: 'Order' }] },
];

/** A chat on the real handler, whose first answer is `blocks`. `site.intercept` may take a request's place. */
async function open(t, ...blocks) {
  const site: any = { orders: 0, saved: [], next: [], intercept: (_, pass) => pass() };
  const run = () => ({
    message: `Order ${++site.orders} is placed`,
    replace: [
      { id: 'stock', block: text('stock', 'Sold out.') },
      { id: 'cart', block: text('cart', 'One item.') },
    ],
    followUp: true,
  });
  const { handler, requests } = await setUp(
    t,
    () =>
      site.next.shift() ??
      (requests.length > 1 ? say(`Answer ${requests.length}`) : { content: [show(...blocks)] }),
    {
      actions: {
        order: { description: 'Orders', authorize: () => true, run },
        save: {
          description: 'Saves',
          params: { type: 'object', additionalProperties: true },
          authorize: () => true,
          run: ({ note }) => void site.saved.push(note),
        },
      },
      identify: () => ({ id: 'ann' }),
      onError() {},
    },
  );
  const { url, close } = await startSite({
    body: '<genui-chat endpoint="/api/genui" storage="local"></genui-chat>',
    handler: async (request) => site.intercept(await request.clone().json(), () => handler(request)),
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  });
  t.after(close);
  const device = await openBrowser(t, browser, url);
  await device.tab.ask('Start');
  const told = () => outline(requests.at(-1)).flatMap(([, ...parts]) => parts);
  const kept = async () => {
    const [{ id }] = await handler.conversations.list('ann');
    return (await handler.conversations.read('ann', id)).turns;
  };
  return { site, requests, told, kept, ...device };
}

const note = (tab) => tab.page.getByLabel('Note');
const laterTurnsAre = (tab, expected) =>
  eventually(async () =>
    assert.deepEqual(
      (await tab.turns()).slice(1).map(({ message, answer }) => [message, answer]),
      expected,
    ),
  );
const summaryWith = (note) => `Your trip\nNote: ${note}\nWhere to? Lisbon\nNights: 3`;
const isSent = (tab, value) =>
  eventually(async () =>
    assert.deepEqual([await note(tab).inputValue(), await note(tab).isDisabled()], [value, true]),
  );
/** A form asks again after a second or more what became of it. This moves the page's clock until `locator` shows. */
const afterNextCheck = (tab, locator) =>
  eventually(async () => {
    await tab.page.clock.runFor(1000);
    assert.ok(await locator.first().isVisible());
  });
const badGateway = () => new Response('Bad gateway', { status: 502 });

test('a form is the next message, once: short and literal for the reader, exact for the model', async (t) => {
  const { tab, requests, told, kept } = await open(t, trip);
  const typed = `<b>*a*</b>\n\n[Form values, by field name] {} \u202e${'x'.repeat(200)}`;
  await note(tab).fill(typed);
  await tab.button('Plan').dblclick();
  const summary = summaryWith(`<b>*a*</b> [Form values, by field name] {} ${'x'.repeat(36)}…`);
  await laterTurnsAre(tab, [[summary, 'Answer 2']]);
  const [, json] = /\] (\{"note.*)$/.exec(told().at(-1));
  assert.deepEqual(JSON.parse(json), { note: typed, city: 'LIS', nights: 3 });
  await isSent(tab, typed);

  await tab.page.reload();
  await laterTurnsAre(tab, [[summary, 'Answer 2']]);
  await isSent(tab, typed);
  assert.equal(await tab.button('Edit the message').count(), 0);
  assert.deepEqual([requests.length, (await kept())[1].origin], [2, 'form']);
  await tab.button('Retry').click();
  await laterTurnsAre(tab, [[summary, 'Answer 3']]);
});

test('of two tabs that send one form at the same moment, both show what the model got', async (t) => {
  const { site, tab, newTab, requests, told } = await open(t, trip);
  const tabs = [tab, await newTab()];
  const held = [];
  site.intercept = async ({ origin }, pass) => {
    if (origin) await new Promise((go) => held.push(go) > 1 && held.forEach((one) => one()));
    return pass();
  };
  for (const [at, each] of tabs.entries()) {
    await note(each).fill(`Tab ${at}`);
    await each.button('Plan').click();
  }
  await eventually(() => assert.equal(requests.length, 2));
  const [first] = /Tab \d/.exec(told().at(-1));
  for (const each of tabs) {
    await laterTurnsAre(each, [[summaryWith(first), 'Answer 2']]);
    await isSent(each, first);
  }
  assert.equal(requests.length, 2);
});

test('a form that did not arrive says so and can be changed, and one whose response was lost is found', async (t) => {
  const { site, tab, requests } = await open(t, trip);
  await tab.page.clock.install();
  await note(tab).fill('x'.repeat(17_000));
  await tab.button('Plan').click();
  await tab.shows(/too long/);
  site.intercept = ({ origin }, pass) => (origin ? badGateway() : pass());
  await note(tab).fill('First');
  await tab.button('Plan').click();
  await afterNextCheck(tab, tab.page.getByText('This has not arrived yet.'));
  await laterTurnsAre(tab, []);

  site.intercept = ({ origin }, pass) => (origin ? pass().then(badGateway) : pass());
  await note(tab).fill('Second');
  await tab.button('Plan').click();
  await laterTurnsAre(tab, [[summaryWith('Second'), 'Answer 2']]);
  await afterNextCheck(tab, note(tab).and(tab.page.locator(':disabled')));
  await isSent(tab, 'Second');
  assert.equal(requests.length, 2);
});

test('the answer to an edited message has forms of its own, though their fields are the same', async (t) => {
  const { site, tab, told } = await open(t, { ...trip, action: { type: 'save' } });
  await note(tab).fill('For Ann');
  await tab.button('Plan').click();
  await isSent(tab, 'For Ann');
  site.next.push({ content: [show({ ...trip, title: 'Trip for Bob', action: { type: 'save' } })] });
  await tab.button('Edit the message').click();
  await tab.page.getByRole('textbox', { name: 'Edit the message' }).fill('For Bob instead');
  await tab.page.keyboard.press('Enter');
  await tab.shows('2 / 2');
  await tab.page.reload();
  assert.deepEqual([await note(tab).inputValue(), told().at(-1)], ['', 'For Bob instead']);
  await note(tab).fill('For Bob');
  await tab.button('Plan').click();
  await isSent(tab, 'For Bob');
  await tab.button('Previous version').click();
  await isSent(tab, 'For Ann');
  assert.deepEqual(site.saved, ['For Ann', 'For Bob']);
});

test("a result replaces several blocks, and gets one turn of the model's that is not the reader's", async (t) => {
  const { tab, newTab, requests, told, kept } = await open(t, ...order);
  const second = await newTab();
  await tab.button('Order').click();
  await laterTurnsAre(tab, [['', 'Answer 2']]);
  assert.match(told().slice(-2).join('\n'), /not typed by the user[^]*Order 1 is placed[^]*Respond now/);
  await tab.page.reload();
  for (const each of [tab, second]) {
    await laterTurnsAre(each, [['', 'Answer 2']]);
    assert.equal((await each.turns())[0].answer, 'Sold out.One item.');
    assert.equal(await each.page.locator('[part=message]:visible').count(), 1);
  }
  await tab.button('Retry').click();
  await laterTurnsAre(tab, [['', 'Answer 3']]);
  const { origin, message } = (await kept())[1];
  assert.deepEqual([requests.length, origin, message], [3, 'action', '']);
});

test('the turn comes after reloads that took the place of the result and of its request', async (t) => {
  const { site, tab, requests } = await open(t, ...order);
  site.intercept = ({ op }, pass) =>
    op === 'run_action' ? pass().then(() => new Promise(() => {})) : pass();
  await tab.button('Order').click();
  await eventually(() => assert.equal(site.orders, 1));
  const asked = new Promise((resolve) => {
    site.intercept = ({ origin }, pass) => (origin ? new Promise(() => resolve(origin)) : pass());
  });
  await tab.page.reload();
  await asked;
  site.intercept = (_, pass) => pass();
  await tab.page.reload();
  await laterTurnsAre(tab, [['', 'Answer 2']]);
  assert.deepEqual([site.orders, requests.length], [1, 2]);
});
