import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { bedrock } from '../../src/providers/bedrock/index.js';
import { failures } from '../../src/wire/failures.js';
import { createHandler } from '../../src/server/index.js';
import { startStandIn } from '../../src/providers/bedrock/stand-in/index.js';
import { startSite } from '../support/site.js';

const table = '{"blocks":[{"type":"table","headers":["Item","Left"],"rows":[["Tea",4],["Jam",1250]]}]}';
const whole = { content: [{ text: 'Here is the stock.' }, { tool: 'generateUI', input: table }] };
const cutTable = table.slice(0, table.indexOf('50'));
const cutBy = (fault) => ({
  content: [whole.content[0], { tool: 'generateUI', input: cutTable }, fault],
});
const policy = "default-src 'self'; require-trusted-types-for 'script'";

describe('a chat whose answer fails', { timeout: 600_000 }, () => {
  let browser, standIn, reply, lastRequest;
  before(async () => {
    standIn = await startStandIn({ script: (request) => ((lastRequest = request), reply) });
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), standIn.close()]));

  /** Each event but the last of a cut answer is announced as slow, so a short timeout cannot fire too early. */
  const withOnlyScriptedStalls = (model) => ({
    async *stream(request, signal) {
      let input = '';
      yield { type: 'buffering' };
      for await (const event of model.stream(request, signal)) {
        yield event;
        input += event.type === 'tool_input' ? event.delta : '';
        if (reply === whole || input !== cutTable) yield { type: 'buffering' };
      }
    },
  });

  async function ask(test, first, options = {}) {
    const real = bedrock({ model: 'us.anthropic.claude-sonnet-5', client: standIn.client });
    const model = options.limits?.stallTimeout ? withOnlyScriptedStalls(real) : real;
    const site = await startSite({
      body: '<genui-chat endpoint="/api/genui"></genui-chat>',
      handler: createHandler({ model, onError() {}, ...options }),
      headers: { 'content-security-policy': policy },
    });
    const page = await browser.newPage();
    const violations: string[] = [];
    page.on(
      'console',
      (message) => /Content Security|Trusted/.test(message.text()) && violations.push(message.text()),
    );
    page.setDefaultTimeout(60_000);
    test.after(async () => {
      await page.close();
      await site.close();
      assert.deepEqual(violations, []);
    });
    await page.goto(site.url);
    reply = first;
    const input = page.getByRole('textbox', { name: 'Message' });
    await input.fill('What is in stock?');
    await input.press('Enter');
    await input.fill('And tomorrow?');
    return { page, input };
  }

  async function assertPartial(page) {
    await page.getByText('Here is the stock.').waitFor();
    await page.getByRole('cell', { name: 'Tea' }).waitFor();
    assert.equal(await page.getByRole('cell', { name: '12' }).count(), 0);
  }

  async function assertRetryWorks(page, input) {
    reply = whole;
    await page.getByRole('button', { name: 'Retry' }).click();
    await page.getByRole('cell', { name: '1250' }).waitFor();
    await page.getByRole('button', { name: 'Retry' }).waitFor();
    assert.equal(await page.locator('genui-stream [part=notice]').count(), 0);
    assert.equal(await page.getByText('What is in stock?').count(), 1);
    assert.equal(await input.inputValue(), 'And tomorrow?');
    assert.equal(lastRequest.body.messages.length, 1, 'the retry takes the place of the failed turn');
  }

  for (const [name, first, code, options] of [
    ['throttling', { refuse: 'ThrottlingException', status: 429, message: 'secret' }, 'busy'],
    [
      'an in-stream exception',
      cutBy({ exception: 'modelStreamErrorException', message: 'secret' }),
      'failed',
    ],
    ['a dropped connection', cutBy({ fault: 'drop' }), 'disconnected'],
    ['a stall', cutBy({ fault: 'stall' }), 'stalled', { limits: { stallTimeout: 50 } }],
  ] as any) {
    it(`stays readable after ${name}, and a retry works`, async (test) => {
      const { page, input } = await ask(test, first, options);
      await page.getByRole('button', { name: 'Retry' }).waitFor();
      assert.equal(await page.locator('[part=blocks] > [part=notice]').textContent(), failures[code][0]);
      if (first.content) await assertPartial(page);
      assert.equal(await page.getByText('secret').count(), 0);
      await assertRetryWorks(page, input);
    });
  }

  it('is not shown to the next user who signs in', async (test) => {
    let id = 'first';
    const { page, input } = await ask(test, cutBy({ fault: 'end' }), { identify: () => ({ id }) });
    await assertPartial(page);
    await page.reload();
    await assertPartial(page);
    id = 'second';
    await page.reload();
    await page.getByText('How can I help?').waitFor();
    assert.equal(await input.inputValue(), '');
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
  });
});
