import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import fc from 'fast-check';
import { launchChromium } from '../../scripts/chromium.js';
import { createHandler } from '../../src/server/index.js';
import { startSite } from '../support/site.js';

// Customers and amounts repeat within a region and across them, so only the id tells two orders apart.
const orders = ['West', 'East'].flatMap((region, at) =>
  ['Ann', 'Bob', 'Ann'].map((customer, place) => ({
    customer,
    id: 100 * (at + 1) + place,
    region,
    amount: [20, 48.5, 48.5][(place + at) % 3],
  })),
);
const expr = (source) => ({ expr: source });
const blocks = [
  {
    type: 'controls',
    fields: [
      { name: 'region', label: 'Region', kind: 'select', options: ['West', 'East'], default: 'West' },
      { name: 'fee', label: 'Fee', kind: 'number', default: 1, max: 9 },
    ],
  },
  { type: 'table', data_ref: expr('orders.filter(o => o.region === region)'), select: 'row' },
  {
    type: 'form',
    when: 'row',
    fields: [{ name: 'amount', label: 'Amount', kind: 'number', default: expr('row.amount') }],
    action: { type: 'pay', label: 'Pay', params: { order: expr('row.id'), fee: expr('fee') } },
  },
];
const answer = {
  genui_snapshot: 1,
  events: [
    { type: 'start', id: 'answer' },
    { type: 'data', name: 'orders', headers: Object.keys(orders[0]), rows: orders.map(Object.values) },
    { type: 'tool_input', delta: JSON.stringify({ blocks }) },
  ],
};

const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant('pick'), fc.nat(2)) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('filter'), fc.nat(1)) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('amount'), fc.integer({ min: 1, max: 9 })) },
  // A fee over 9 is invalid.
  { weight: 2, arbitrary: fc.tuple(fc.constant('fee'), fc.integer({ min: 1, max: 11 })) },
  { weight: 5, arbitrary: fc.tuple(fc.constant('press'), fc.constantFrom('arrives', 'lost', 'held')) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom('again', 'wait', 'reload', 'reload')) },
);

let browser;
before(async () => void (browser = await launchChromium()));
after(() => browser.close());

/** The real handler, behind a gateway that can lose the response to a run, or hold the request back. */
async function openShop(t) {
  const shop = { runs: [], fate: 'arrives', held: [] };
  const pay = {
    description: 'Pays an order.',
    params: { type: 'object' },
    authorize: () => true,
    run: (params) => `Payment ${shop.runs.push(params)}.`,
  };
  const real = createHandler({ actions: { pay: pay as any }, identify: () => ({ id: 'ann' }) });
  const handler = async (request) => {
    const body = await request.text();
    const forward = () => real(new Request(request.url, { method: 'POST', body }));
    if (JSON.parse(body).op !== 'run_action' || shop.fate === 'arrives') return forward();
    if (shop.fate === 'held') shop.held.push(forward);
    else await forward();
    return new Response('Bad gateway', { status: 502 });
  };
  const site = await startSite({ body: '<genui-stream endpoint="/api/genui"></genui-stream>', handler });
  const page = await browser.newPage();
  t.after(() => Promise.all([page.close(), site.close()]));
  await page.clock.install();
  await page.addInitScript('window.__name = (value) => value');
  await page.goto(site.url);
  return { shop, page };
}

/** What a reader sees, read from the DOM alone. */
const screenOf = (page) =>
  page.evaluate(async () => {
    const stream: any = document.querySelector('genui-stream');
    await stream.updateComplete;
    const all = (root) =>
      [...root.querySelectorAll('*')].flatMap((one) => [one, ...(one.shadowRoot ? all(one.shadowRoot) : [])]);
    await Promise.all(all(document).map((one) => one.updateComplete));
    const shown = all(document).filter((one) => one.checkVisibility() || one.matches('details .note'));
    const find = (selector) => shown.find((one) => one.matches(selector));
    const numberIn = (name) => Number(find(`[name=field-${name}]`)?.value);
    return {
      order: Number(/\d{3}/.exec(find('[aria-pressed=true]')?.closest('tr').textContent)?.[0]) || undefined,
      fee: numberIn('fee'),
      amount: numberIn('amount'),
      locked: !!find('fieldset:disabled'),
      live: !!find('[type=submit][aria-disabled=false]'),
      checking: !!find('form [part=inert]:not([title]), [part~=pending]'),
      again: !!find('[part=again]'),
      notes: shown
        .filter((one) => one.matches('.note'))
        .map((one) => ({ text: one.textContent.replace(/\s+/g, ' ').trim(), inForm: !!one.closest('form') })),
    };
  });

async function eventually(page, check) {
  for (let tries = 0; ; tries++) {
    try {
      const screen = await screenOf(page);
      assert.ok(!screen.checking, 'The form is still being checked.');
      check(screen);
      return screen;
    } catch (error) {
      if (tries > 200) throw error;
      await page.clock.runFor(50);
    }
  }
}

/** Each receipt names a run with its real values, a run has one receipt, and every press is accounted for. */
function checkReceipts(screen, runs, { areAllKnown }) {
  const seen = screen.notes.flatMap(({ text, inForm }) => {
    const [, number] = /Payment (\d+)\./.exec(text) ?? [];
    if (!number) return [];
    const named = (name) =>
      Number(new RegExp(`${name}: ([\\d.]+)`, 'i').exec(text)?.[1] ?? (inForm ? screen[name] : NaN));
    assert.deepEqual(
      { order: named('order'), fee: named('fee'), amount: named('amount') },
      runs[+number - 1],
      text,
    );
    return [+number];
  });
  assert.equal(new Set(seen).size, seen.length, 'A receipt is shown twice.');
  const open = screen.notes.filter(({ text }) => /No result came back|not arrived/.test(text)).length;
  assert.ok(
    seen.length + (areAllKnown ? 0 : open) >= runs.length,
    `A run has no receipt: ${JSON.stringify(screen)}`,
  );
}

const seeds = process.env.SEED ? [Number(process.env.SEED)] : [1, 2, 3];
for (const seed of seeds) {
  test(`what ran is what the screen showed, and the screen shows what ran (seed ${seed})`, async (t) => {
    const { shop, page } = await openShop(t);
    const stream = page.locator('genui-stream');
    const show = async (value) => {
      await page.waitForFunction(() => customElements.get('genui-stream'));
      await stream.evaluate((element, value) => void (element.value = value), value);
      await page.getByLabel('Fee').waitFor();
    };
    const pressed = [];
    /** The order that the reader last clicked, and the amount that its form must hold while it is open. */
    let expected: { order?: number; amount?: number } = {};
    let region = 'West';

    const perform = {
      async pick(screen, place) {
        const { id, amount } = orders.filter((one) => one.region === region)[place];
        await page.locator('tbody .pick').nth(place).click();
        expected = screen.order === id ? {} : { order: id, amount };
      },
      async filter(_, at) {
        const next = ['West', 'East'][at];
        await page.getByLabel('Region').selectOption(next);
        if (next !== region) [region, expected] = [next, {}];
      },
      async amount({ order, locked }, amount) {
        if (!order || locked) return;
        await page.getByLabel('Amount').fill(`${amount}`);
        expected.amount = amount;
      },
      fee: (_, fee) => page.getByLabel('Fee').fill(`${fee}`),
      async press({ live, order, fee, amount }, fate) {
        if (!live) return;
        shop.fate = fate;
        pressed.push({ order, fee, amount });
        const answered = page.waitForResponse((response) =>
          response.request().postData()?.includes('run_action'),
        );
        await page.locator('[type=submit]').click();
        await answered;
      },
      again: ({ again }) => again && page.locator('[part=again]').click(),
      async wait() {
        for (const forward of shop.held.splice(0)) await forward();
        await page.clock.fastForward(11_000);
      },
      async reload() {
        const snapshot = await stream.evaluate((element) => element.snapshot());
        await page.reload();
        await show(snapshot);
      },
    };
    const checkScreen = (screen) => {
      assert.equal(screen.order, expected.order);
      if (screen.order && !screen.locked) assert.equal(screen.amount, expected.amount);
      if (screen.fee > 9) assert.ok(!screen.live, 'The form can be sent with an invalid fee.');
      checkReceipts(screen, shop.runs, { areAllKnown: false });
    };

    await show(answer);
    let screen = await eventually(page, checkScreen);
    for (const [name, value] of fc.sample(step, { seed, numRuns: 50 })) {
      await perform[name](screen, value);
      screen = await eventually(page, checkScreen);
    }
    await perform.wait();
    await perform.reload();
    await eventually(page, (last) => checkReceipts(last, shop.runs, { areAllKnown: true }));

    assert.ok(shop.runs.length >= 2, 'The steps ran too few actions to tell anything.');
    const shownAtPress = pressed.map((values) => JSON.stringify(values));
    for (const { order, fee, amount } of shop.runs)
      assert.ok(
        shownAtPress.includes(JSON.stringify({ order, fee, amount })),
        `${order} ran with other values.`,
      );
    assert.equal(new Set(shop.runs.map(({ order, fee }) => `${order} ${fee}`)).size, shop.runs.length);
  });
}
