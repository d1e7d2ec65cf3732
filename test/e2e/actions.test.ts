import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { createShop } from '../../src/cli/shop/shop.js';
import { ActionError, createHandler } from '../../src/server/index.js';
import { actionCaller, refundDesk } from '../support/actions.js';
import { startSite } from '../support/site.js';

const strict = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
const refundOf = (order_id, label = 'Refund', more = {}) => ({
  type: 'refund',
  label,
  params: { order_id },
  ...more,
});
const bar = (...actions) => ({ type: 'action_bar', actions });
const answerOf = (...blocks) => JSON.stringify({ id: 'ans_1', blocks });

let browser;
before(async () => void (browser = await launchChromium()));
after(() => browser.close());

/** The real handler, and a page under a strict CSP that shows `answer`. Ann is signed in. */
async function open(t, answer, overrides = {}, options = {}) {
  const desk = refundDesk(overrides);
  const real = createHandler({
    actions: { refund: desk.refund },
    identify: () => ({ id: 'ann' }),
    onError() {},
    ...options,
  });
  const requests = [];
  /** While a function is set for an operation, it is given the real response and decides what the page gets. */
  const faults: any = {};
  const handler = async (request) => {
    const body = await request.clone().json();
    requests.push(body);
    return faults[body.op] ? faults[body.op](await real(request)) : real(request);
  };
  const body = '<genui-stream endpoint="/api/genui" src="/answer.json"></genui-stream>';
  const site = await startSite({ body, handler, headers: strict, files: { '/answer.json': answer } });
  t.after(site.close);
  const newContext = async () => {
    const context = await browser.newContext();
    t.after(() => context.close());
    return context;
  };
  const context = await newContext();
  const newTab = async (within = context) => {
    const page = await within.newPage();
    await page.goto(site.url);
    return page;
  };
  const direct = actionCaller((body) =>
    fetch(`${site.url}/api/genui`, { method: 'POST', body: JSON.stringify(body) }),
  );
  return { ...desk, page: await newTab(), newTab, newContext, direct, requests, faults };
}

const button = (page, name) => page.getByRole('button', { name, exact: true });
const shown = (page, text) => page.getByText(text).first().waitFor();
const inert = (page, label) => page.locator('[part=inert][title]', { hasText: label });
const cutOff = () => new Response('{"status":"do', { headers: { 'content-type': 'application/json' } });

async function confirm(page, label = 'Refund') {
  await button(page, label).click();
  await button(page, 'Confirm').click();
}

test('an undeclared type, bad params, another user, "allowed" and a cut stream each give inert text', async (t) => {
  const whole = answerOf(
    bar({ type: 'wipe_account', label: 'Undeclared' }),
    bar(refundOf(7, 'Bad params'), refundOf('B1', 'Not hers')),
    { ...bar(refundOf('B1', 'Self-allowed', { allowed: true, confirmed: true })), allowed: true },
    bar(refundOf('A1', 'Good')),
    bar(refundOf('A2', 'Beside the cut'), {
      type: 'refund',
      label: 'Cut',
      params: { order_id: 'A1', amount: 1000 },
    }),
  );
  const { page, runs, requests } = await open(
    t,
    whole.slice(0, whole.indexOf('"amount":1000') + '"amount":10'.length),
  );
  await button(page, 'Good').waitFor();
  for (const label of ['Undeclared', 'Bad params', 'Not hers', 'Self-allowed', 'Beside the cut'])
    await inert(page, label).click();
  await page.locator('[part=text]', { hasText: 'Cut' }).click();
  assert.equal(await page.getByRole('button').count(), 1);
  assert.deepEqual(runs, []);
  assert.deepEqual(new Set(requests.map(({ op }) => op)), new Set(['check_actions']));
  assert.doesNotMatch(JSON.stringify(requests), /amount|allowed/);
  const { blockedAtGate1, blockedAtGate2, blockedAtGate3 } = await page.evaluate(
    () => document.querySelector('genui-stream').metrics.components.action_bar,
  );
  assert.deepEqual([blockedAtGate1, blockedAtGate2, blockedAtGate3], [1, 1, 1]);
});

test("the dialog has the server's words, and a request that skips it or alters the params is refused", async (t) => {
  const { page, runs, direct, requests, faults } = await open(
    t,
    answerOf(bar(refundOf('A1', 'View details'))),
  );
  let confirmation;
  faults.prepare_action = async (response) => {
    ({ confirmation } = await response.clone().json());
    return response;
  };
  await button(page, 'View details').click();
  const words = await page.getByRole('alertdialog', { name: 'Refund an order' }).innerText();
  assert.match(words, /Order A1, \$20/);
  assert.doesNotMatch(words, /View details/);

  const { type, params, key } = requests.at(-1);
  assert.equal((await direct.run({ type, params, key, confirmed: true })).gate, 4);
  assert.equal((await direct.run({ type, params: { ...params, amount: 999 }, key, confirmation })).gate, 4);
  assert.deepEqual(runs, []);
  await button(page, 'Confirm').click();
  await shown(page, 'Refund number 1');
  assert.deepEqual(runs, [{ order_id: 'A1' }]);
});

test('a permission withdrawn after the button was drawn, or while the dialog is open, is refused', async (t) => {
  const { page, runs, owners } = await open(
    t,
    answerOf(bar(refundOf('A1', 'First')), bar(refundOf('A2', 'Second'))),
  );
  const gone = page.getByText('This is no longer available.');
  await button(page, 'First').waitFor();
  owners.A1 = 'bob';
  await button(page, 'First').click();
  await gone.waitFor();
  await button(page, 'Second').click();
  await button(page, 'Confirm').waitFor();
  owners.A2 = 'bob';
  await button(page, 'Confirm').click();
  await gone.nth(1).waitFor();
  assert.deepEqual(runs, []);
});

test('a target that changes under the dialog must be confirmed again', async (t) => {
  let price = 20;
  const { page, runs } = await open(t, answerOf(bar(refundOf('A1'))), { describe: () => `Costs $${price}` });
  await button(page, 'Refund').click();
  await shown(page, 'Costs $20');
  price = 30;
  await button(page, 'Confirm').click();
  await button(page, 'Try again').click();
  await shown(page, 'Costs $30');
  assert.deepEqual(runs, []);
  await button(page, 'Confirm').click();
  await shown(page, 'Refund number 1');
});

for (const [name, answer] of [
  ['with an id', answerOf(bar(refundOf('A1')))],
  ['without an id', JSON.stringify([bar(refundOf('A1'))])],
]) {
  test(`a double click, a second tab and a reload give one execution, in an answer ${name}`, async (t) => {
    const { page, newTab, runs } = await open(t, answer, { irreversible: false });
    const second = await newTab();
    await button(second, 'Refund').waitFor();
    await button(page, 'Refund').dblclick();
    await shown(page, 'Refund number 1');
    await button(second, 'Refund').click();
    await shown(second, 'Refund number 1');
    await page.reload();
    await shown(page, 'Refund number 1');
    assert.equal(await button(page, 'Refund').isDisabled(), true);
    assert.equal(runs.length, 1);
  });
}

test('answer-id tells equal answers apart, and names each again after a reload', async (t) => {
  const answer = answerOf(bar(refundOf('A1')));
  const { page, runs } = await open(t, answer, { irreversible: false });
  const show = (answerId) =>
    page.locator('genui-stream').evaluate((stream, more) => Object.assign(stream, more).updateComplete, {
      src: '',
      value: answer,
      answerId,
    });
  for (const number of [1, 2]) {
    await show(`call_${number}`);
    await button(page, 'Refund').click();
    await shown(page, `Refund number ${number}`);
  }
  await page.reload();
  await show('call_1');
  await shown(page, 'Refund number 1');
  assert.equal(runs.length, 2);
});

test('a retry after a lost response gets the first result, and asks nothing twice', async (t) => {
  const { page, runs, owners, faults } = await open(t, answerOf(bar(refundOf('A1'))));
  faults.run_action = cutOff;
  await confirm(page);
  await shown(page, 'No result came back.');
  delete owners.A1;
  await button(page, 'Try again').click();
  await shown(page, 'Refund number 1');
  assert.equal(runs.length, 1);
});

test('a repeatable action runs for each press, but not for a double click or a retry', async (t) => {
  const { page, runs, faults } = await open(t, answerOf(bar(refundOf('A1'))), {
    irreversible: false,
    repeatable: true,
  });
  await button(page, 'Refund').dblclick({ delay: 60 });
  await shown(page, 'Refund number 1');
  faults.run_action = cutOff;
  await button(page, 'Refund').click();
  await shown(page, 'No result came back.');
  delete faults.run_action;
  await button(page, 'Try again').click();
  await shown(page, 'Refund number 2');
  assert.equal(runs.length, 2);
});

test('a reload in the middle of a run shows it as pending, then done', async (t) => {
  let started, finish;
  const running = new Promise((resolve) => (started = resolve));
  const run = t.mock.fn(() => new Promise((resolve) => started((finish = resolve))));
  const { page } = await open(t, answerOf(bar(refundOf('A1'))), { run });
  await confirm(page);
  await running;
  await page.reload();
  await page.locator('[part~=pending]').waitFor();
  finish('All done');
  await shown(page, 'All done');
  assert.equal(run.mock.callCount(), 1);
});

test('two strangers who press the same button each get their own run', async (t) => {
  const anyone = { irreversible: false, authorize: () => true };
  const { page, newTab, newContext } = await open(t, answerOf(bar(refundOf('A1'))), anyone, {
    identify: undefined,
  });
  await button(page, 'Refund').click();
  await shown(page, 'Refund number 1');
  const other = await newTab(await newContext());
  await button(other, 'Refund').click();
  await shown(other, 'Refund number 2');
  await page.reload();
  await shown(page, 'Refund number 1');
});

test('a check that fails is tried again, and many buttons share a request', async (t) => {
  const actions = Array.from({ length: 60 }, (_, amount) => ({
    ...refundOf('A1', `Pay ${amount}`),
    params: { order_id: 'A1', amount },
  }));
  const { page, faults, requests } = await open(t, answerOf(bar(...actions)));
  await button(page, 'Pay 59').waitFor();
  assert.deepEqual(requests.map(({ actions }) => actions.length).sort(), [10, 50]);
  faults.check_actions = () => {
    delete faults.check_actions;
    return new Response('Bad gateway', { status: 502 });
  };
  await page.reload();
  await button(page, 'Pay 0').waitFor();
  await button(page, 'Pay 59').waitFor();
});

test("an exception's text never reaches the page", async (t) => {
  const { page } = await open(t, answerOf(bar(refundOf('A1'))), {
    run: () => Promise.reject(new Error('db secret')),
  });
  const response = page.waitForResponse((each) => !!each.request().postData()?.includes('run_action'));
  await confirm(page);
  await shown(page, 'It is not known whether this went through.');
  assert.equal(await (await response).text(), '{"status":"unknown"}');
});

test("a form passes the same gates, shows the server's errors by the field, and is sent once", async (t) => {
  const form = (order_id, submit_label) => ({
    type: 'form',
    fields: [{ name: 'amount', label: `Amount for ${order_id}`, kind: 'number' }],
    action: refundOf(order_id),
    submit_label,
  });
  const paid = [];
  const run = ({ amount }) => {
    if (amount > 50) throw new ActionError('', { fields: { amount: 'At most $50.' } });
    paid.push(amount);
  };
  const { page, faults } = await open(t, answerOf(form('A1', 'Refund'), form('B1', 'Not hers')), { run });
  await inert(page, 'Not hers').waitFor();
  const amount = page.getByLabel('Amount for A1');
  await amount.fill('80');
  await confirm(page);
  await page.locator('[part=field]', { hasText: 'At most $50.' }).waitFor();

  faults.run_action = cutOff;
  await amount.fill('40');
  await confirm(page);
  await shown(page, 'No result came back.');
  assert.equal(await amount.isDisabled(), true);
  await page.locator('[part~=done]').waitFor();
  assert.deepEqual(paid, [40]);
});

test("an IME's composition goes on while the form streams", async (t) => {
  const { page } = await open(t, '[]');
  const fields = ['order_id', 'amount'].map((name) => ({ name, label: name, kind: 'text' }));
  const text = answerOf({ type: 'form', fields, action: { type: 'refund' }, submit_label: 'Send' });
  const cut = text.indexOf('{"name":"amount"');
  const stream = page.locator('genui-stream');
  await shown(page, 'There is nothing to show');
  await stream.evaluate((element, part) => element.write(part), text.slice(0, cut));
  await page.getByLabel('order_id').focus();
  const ime = await page.context().newCDPSession(page);
  const compose = (text) =>
    ime.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await compose('ni');
  await stream.evaluate((element, part) => (element.write(part), element.end()), text.slice(cut));
  await button(page, 'Send').waitFor();
  await compose('nihao');
  await ime.send('Input.insertText', { text: '你好' });
  assert.equal(await page.getByLabel('order_id').inputValue(), '你好');
});

test("in the demo shop, a refund replaces its card in every tab, and another user's order stays inert", async (t) => {
  const { orders, actions, identify } = createShop();
  const card = (id) => ({ type: 'card', id, title: `Order ${id}`, actions: [refundOf(id, `Refund ${id}`)] });
  const { page, newTab } = await open(t, answerOf(card('A-1001'), card('B-2001')), {}, { actions, identify });
  await confirm(page, 'Refund A-1001');
  for (const tab of [page, await newTab()]) {
    await tab.locator('genui-card').first().getByText('Refunded', { exact: true }).waitFor();
    await inert(tab, 'Refund B-2001').waitFor();
    assert.equal(await tab.getByRole('button').count(), 0);
  }
  assert.deepEqual([orders.get('A-1001').refunded, orders.get('B-2001').refunded], [true, false]);
});

test('with nothing declared, the gates are never fetched', async (t) => {
  const site = await startSite({
    body: `<genui-stream value='${answerOf(bar(refundOf('A1')))}'></genui-stream>`,
  });
  t.after(site.close);
  const page = await browser.newPage();
  t.after(() => page.close());
  const fetched = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.goto(site.url, { waitUntil: 'networkidle' });
  await shown(page, 'Refund');
  assert.doesNotMatch(fetched.join(), /live-row/);
  await page.locator('genui-stream').evaluate((element) => (element.endpoint = '/api/genui'));
  await inert(page, 'Refund').waitFor();
  assert.match(fetched.join(), /live-row/);
});

const noteForm = {
  type: 'form',
  fields: [{ name: 'order_id', label: 'Order', kind: 'text' }],
  action: { type: 'refund' },
  submit_label: 'Send',
};
const held = () => {
  let release;
  return { waiting: new Promise((resolve) => (release = resolve)), release: () => release() };
};

test('a form locks while it sends, and shows what the server got in every tab', async (t) => {
  const { waiting, release } = held();
  const { page, newTab } = await open(t, answerOf(noteForm), {
    irreversible: false,
    run: () => waiting.then(() => 'Thanks'),
  });
  const other = await newTab();
  await other.getByLabel('Order').fill('A2');
  await page.getByLabel('Order').fill('A1');
  await button(page, 'Send').click();
  await page.locator('fieldset[disabled]').waitFor();
  release();
  await shown(page, 'Thanks');
  await button(other, 'Send').click();
  await shown(other, 'already sent');
  const third = await newTab();
  await shown(third, 'Thanks');
  for (const tab of [page, other, third]) assert.equal(await tab.getByLabel('Order').inputValue(), 'A1');
});

test('a press made offline was not sent, and a lost response is found out without the reader', async (t) => {
  const { page, runs, faults } = await open(t, answerOf(bar(refundOf('A1'))), { irreversible: false });
  await page.locator('[aria-disabled=false]').waitFor();
  await page.context().setOffline(true);
  await button(page, 'Refund').click();
  await shown(page, 'This was not sent.');
  await page.context().setOffline(false);
  faults.run_action = () => new Response('Bad gateway', { status: 502 });
  await button(page, 'Try again').click();
  await shown(page, 'Checking whether it went through');
  await shown(page, 'Refund number 1');
  assert.equal(runs.length, 1);
});

test("a server's field error outlasts a snapshot, and a cancelled dialog does not put it on a corrected value", async (t) => {
  const run = () => Promise.reject(new ActionError('', { fields: { order_id: 'Too late for this one.' } }));
  const { page } = await open(t, answerOf(noteForm), { run });
  await page.getByLabel('Order').fill('A1');
  await button(page, 'Send').click();
  await button(page, 'Confirm').click();
  await shown(page, 'Too late');
  await page
    .locator('genui-stream')
    .evaluate((stream) => (stream.value = stream.snapshot()) && stream.updateComplete);
  await shown(page, 'Too late');
  await page.getByLabel('Order').fill('A2');
  await button(page, 'Send').click();
  await button(page, 'Cancel').click();
  await page.locator('fieldset:not([disabled])').waitFor();
  assert.equal(await page.getByText('Too late').count(), 0);
});

test('buttons go live though their code failed to load at first', async (t) => {
  const { page } = await open(t, answerOf(bar(refundOf('A1'))));
  await page.route('**/live-row*', (route) => route.abort(), { times: 1 });
  await page.reload();
  await page.locator('[aria-disabled=false]').waitFor();
});

test('a result is brought into view', async (t) => {
  const filler = { type: 'text', text: 'Line\n'.repeat(40) };
  const { page } = await open(t, answerOf(filler, bar(refundOf('A1')), filler), { irreversible: false });
  await page.setViewportSize({ width: 360, height: 500 });
  await page.locator('[aria-disabled=false]').evaluate((one) => one.scrollIntoView({ block: 'end' }));
  await button(page, 'Refund').click();
  await shown(page, 'Refund number 1');
  await page.waitForFunction(
    (note) => note.getBoundingClientRect().bottom <= 501,
    await page.getByText('Refund number 1').elementHandle(),
  );
});

test('a computed param passes the gates with its value at the press, and a moving input asks them once', async (t) => {
  const field = { name: 'order', label: 'Order', kind: 'slider', min: 1, max: 40, default: 40 };
  const answer = answerOf({ type: 'controls', fields: [field] }, bar(refundOf({ expr: "'A' + order" })));
  const { page, requests } = await open(t, answer, { authorize: () => true, irreversible: false });
  const button = page.getByRole('button', { name: 'Refund' });
  await button.waitFor();
  const asked = requests.length;
  const stayed = await page.getByLabel('Order').evaluate(
    async (input: any, button: any) => {
      for (let value = 39; value; value--) {
        input.value = value;
        input.dispatchEvent(new Event('input', { bubbles: true }));
        await new Promise(requestAnimationFrame);
      }
      return button.isConnected;
    },
    await button.elementHandle(),
  );
  await button.click();
  await page.locator('[part~=done]').waitFor();
  assert.ok(stayed && requests.length - asked < 20, `${requests.length - asked} requests`);
  assert.deepEqual(requests.find(({ op }) => op.startsWith('run')).params, { order_id: 'A1' });
});
