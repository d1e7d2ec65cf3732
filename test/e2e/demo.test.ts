import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { demoAnswers } from '../../src/cli/shop/answers.js';
import { makeSales } from '../../src/cli/shop/sales.js';
import { answerFor } from '../../src/cli/shop/script.js';
import { png } from '../support/files.js';

function startDemo(env = {}) {
  const outside = Object.entries(process.env).filter(([name]) => !/^(AWS_|GENUI_|NODE_TEST)/.test(name));
  return spawn(process.execPath, ['--import', 'tsx', 'demo/server.ts'], {
    cwd: new URL('../..', import.meta.url),
    env: {
      ...Object.fromEntries(outside),
      AWS_EC2_METADATA_DISABLED: 'true',
      PORT: '0',
      GENUI_STORE: 'memory',
      ...env,
    },
  });
}

describe('the demo', { timeout: 600_000 }, () => {
  let server, browser, url;
  before(async () => {
    server = startDemo();
    server.stderr.pipe(process.stderr);
    for await (const line of createInterface(server.stdout)) if ((url = /http\S+/.exec(line)?.[0])) break;
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
    browser = await launchChromium();
  });
  after(async () => {
    await browser?.close();
    server.kill();
  });

  async function open(test, options = {}) {
    const page = await browser.newPage(options);
    const errors: string[] = [];
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => errors.push(error.message));
    test.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await page.goto(url);
    const button = (name) => page.getByRole('button', { name, exact: true });
    const ask = async (starter) => {
      await button(starter).click();
      await button('Retry').waitFor();
    };
    const levels = () =>
      page
        .locator('genui-slot')
        .evaluateAll((slots) => slots.map((slot) => slot.getAttribute('level')).join(''));
    return { page, button, ask, levels };
  }

  it('goes from a typed prompt, through the SDK and the wire, to product cards', async (test) => {
    const { page, button } = await open(test);
    await page.getByText('These answers are scripted').waitFor();
    await page.getByRole('textbox', { name: 'Message' }).fill('recommend some products!');
    await page.keyboard.press('Enter');
    await button('Retry').waitFor();
    assert.equal(await page.locator('genui-product-card').count(), 3);
    await page.getByText('$129.00').waitFor();
    for (const image of await page.locator('genui-product-card img').all())
      await image.evaluate((one) => one.decode());
    await page.getByRole('row', { name: 'Layout commits per answer 1', exact: true }).waitFor();

    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await button('Copy').click();
    await page.getByText('Copied').waitFor();
    assert.match(
      await page.evaluate(() => navigator.clipboard.readText()),
      /Burr grinder\n\nPrice: \$129\.00/,
    );

    await button('Compare them in a table').click();
    await page.getByText('Daily sales, fourth quarter').waitFor();
  });

  it('draws every starter in full, and the broken one with nothing lost', async (test) => {
    const { page, button, ask, levels } = await open(test);
    for (const { starter } of demoAnswers) {
      await ask(starter);
      if (starter.includes('broken')) {
        assert.equal(await levels(), '123331');
        for (const kept of [
          'recount due',
          '12 Harbour Street',
          'A pack of 100',
          'Nine to six',
          'Blocks lost',
        ])
          await page.getByText(kept).filter({ visible: true }).first().waitFor();
      } else assert.match(await levels(), /^1{2,}$/, starter);
      await button('New conversation').click();
    }
  });

  it("refunds the reader's own order only, and remembers it after a reload", async (test) => {
    const { page, ask } = await open(test);
    const refund = (order) =>
      page.locator('genui-card', { hasText: order }).getByRole('button', { name: 'Refund' });
    await ask('Refund one of my orders');
    await refund('A-1001').click();
    await page.getByRole('dialog').or(page.getByRole('alertdialog')).getByRole('button').last().click();
    await page.getByText('Refunded', { exact: true }).waitFor();
    await page.reload();
    await page.getByText('Refunded', { exact: true }).waitFor();
    await refund('A-1002').waitFor();
    await refund('B-2001').waitFor({ state: 'hidden' });
    await page
      .locator('genui-card', { hasText: 'B-2001' })
      .locator('[part=inert]', { hasText: 'Refund' })
      .waitFor();

    await page.getByRole('button', { name: 'New conversation' }).click();
    await ask('Refund one of my orders');
    await page.locator('genui-card', { hasText: 'A-1001' }).getByText('Refunded').waitFor();
  });

  it('keeps a half-filled form and a draft through a reload', async (test) => {
    const { page, ask } = await open(test);
    await ask('Book a class with a form');
    await page.getByLabel('Email').fill('reader@exam');
    await page.getByRole('textbox', { name: 'Message' }).fill('And on Sunday?');
    await page.reload();
    assert.equal(await page.getByLabel('Email').inputValue(), 'reader@exam');
    assert.equal(await page.getByRole('textbox', { name: 'Message' }).inputValue(), 'And on Sunday?');
  });

  it('queries a dashboard from SQLite, keeps its inputs, tells the model of them, and revises it', async (test) => {
    const revenueOf = (isCounted) =>
      `$${makeSales(100_000)
        .filter(isCounted)
        .reduce((sum, row) => sum + Number(row[4]), 0)
        .toLocaleString('en')}`;
    const online = revenueOf((row) => row[2] === 'Online');
    const { page, ask, button } = await open(test);
    const figure = (text, within = page) => within.getByText(text, { exact: true }).first().waitFor();
    await ask('Open the sales dashboard');
    await figure(revenueOf(() => true));
    await page.getByLabel('Channel').selectOption('Online');
    await figure(online);
    await page.locator('genui-chart svg[tabindex]').focus();
    for (const key of ['Home', 'Enter']) await page.keyboard.press(key);
    const january = revenueOf(
      ([day, product, channel]) => day < '2026-02' && product === 'Brew scale' && channel === 'Online',
    );
    await page.getByRole('cell', { name: january }).waitFor();
    await page.reload();
    await figure(online);
    await page.getByText('Products in Jan 2026').waitFor();

    const request = page.waitForRequest((request) => !!request.postData()?.includes('"live"'));
    await button('Make the chart a line').click();
    const [{ message, shows }] = (await request).postDataJSON().live;
    assert.equal(message, 'Open the sales dashboard');
    assert.match(shows, /^Inputs: channel = "Online", .*month = "2026-01"/);
    const revised = page.locator('genui-stream').nth(1);
    await figure(online, revised);
    await revised.getByRole('cell', { name: january }).waitFor();
    assert.equal(await revised.locator('genui-chart').evaluate((chart) => chart.chart_type), 'line');
  });

  it('runs its tool only once the reader approves', async (test) => {
    const { page, button } = await open(test);
    for (const [choice, outcome] of [
      ['Decline', 'Nothing was ordered.'],
      ['Approve', 'They arrive in three weeks.'],
    ]) {
      await button('Restock the grinders').click();
      await page.getByText('Order 200 × Burr grinder from the supplier?').waitFor();
      await button(choice).click();
      await page.getByText(outcome).waitFor();
      await button('New conversation').click();
    }
  });

  it('takes a spreadsheet as data', async (test) => {
    const { page, button } = await open(test);
    const chooser = page.waitForEvent('filechooser');
    await button('Attach files').click();
    const buffer = Buffer.from('Item;Cost\r\nBeans;12,50\r\nMilk;3,25\r\nBeans;7,75\r\n');
    await (await chooser).setFiles({ name: 'Costs.csv', mimeType: 'text/csv', buffer });
    await page.getByText('Costs.csv').first().waitFor();
    await button('Send').click();
    await page.getByRole('cell', { name: '3.25' }).waitFor();
    await page.locator('genui-chart').getByText('20.25').first().waitFor();
  });

  it('shows a slow tool, sources, a rating and an attachment, by keyboard alone at 360 px', async (test) => {
    const { page, button } = await open(test, { viewport: { width: 360, height: 720 } });
    const press = async (name, key = 'Tab') => {
      await button(name).last().waitFor();
      for (
        let tabs = 0;
        !(await button(name)
          .last()
          .evaluate((one) => one.matches(':focus')));
        tabs++
      ) {
        assert.ok(tabs < 40, `${name} cannot be reached`);
        await page.keyboard.press(key);
      }
      await page.keyboard.press('Enter');
    };
    await press('Look up the warranty');
    await page.getByText('Searching the help pages (section 2 of 3)').waitFor();
    await page.locator('genui-sources').getByRole('link', { name: 'Warranty' }).waitFor();
    await page.getByRole('link', { name: 'order a new set' }).waitFor();

    await press('Bad answer', 'Shift+Tab');
    await page.getByRole('textbox', { name: 'Tell us more' }).waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('Too slow');
    await page.keyboard.press('Enter');
    await page.getByText('Thank you').waitFor();

    const chooser = page.waitForEvent('filechooser');
    await press('Attach files');
    await (await chooser).setFiles({ name: 'burr.png', mimeType: 'image/png', buffer: png(40, 40) });
    await press('Send');
    await page.getByText('Your file reached the model').waitFor();

    await page.reload();
    await page.getByRole('button', { name: 'Bad answer', pressed: true }).waitFor();
    const download = page.waitForEvent('download');
    await press('Download burr.png');
    assert.deepEqual(await buffer(await (await download).createReadStream()), png(40, 40));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

  it('matches prompts loosely, and says so when it has no script', () => {
    for (const answer of demoAnswers) assert.equal(answerFor(` ${answer.starter.toUpperCase()}!! `), answer);
    assert.match(answerFor('a table of products, please').starter, /table/);
    assert.match(answerFor('Show my orders').starter, /Refund/);
    assert.match(answerFor('Is it going to rain?').text, /scripted/);
  });

  it('says what is wrong with a port that it cannot use', async () => {
    for (const [PORT, expected] of [
      ['eighty', /PORT must be a number/],
      [new URL(url).port, /in use/],
    ] as const) {
      const other = startDemo({ PORT });
      let message = '';
      other.stderr.on('data', (text) => (message += text));
      assert.deepEqual(await once(other, 'close'), [1, null]);
      assert.match(message, expected);
    }
  });

  it('stops cleanly', async () => {
    server.kill('SIGINT');
    assert.deepEqual(await once(server, 'exit'), [0, null]);
  });
});
