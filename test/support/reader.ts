import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `check` until it passes, and fails with its last error. */
export async function eventually(check, timeout = 30_000) {
  for (const deadline = Date.now() + timeout; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Runs in the page. The text of each turn that is drawn. */
function readTurns() {
  return [...document.querySelectorAll('genui-turn')].map(({ shadowRoot, lastElementChild }) => ({
    message: shadowRoot?.querySelector('.text')?.textContent,
    answer: Array.from(lastElementChild.querySelectorAll('genui-text'), (text) =>
      text.shadowRoot?.textContent.trim(),
    )
      .join('')
      .trim(),
    note: shadowRoot?.querySelector('[role=status]')?.textContent.trim(),
  }));
}

/** One tab with a chat in it. */
function tabOf(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const input = page.getByRole('textbox', { name: 'Message' });
  return {
    page,
    button,
    input,
    turns: () => page.evaluate(readTurns),
    shows: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    async idle() {
      await button('Send').waitFor();
      await page.locator('genui-stream[aria-busy]').last().waitFor({ state: 'detached' });
    },
    async send(message) {
      await button('Send').waitFor();
      await input.fill(message);
      await input.press('Enter');
      await page.locator('genui-turn [part=message]', { hasText: message }).waitFor();
    },
    async ask(message) {
      await this.send(message);
      await this.idle();
    },
    async buy() {
      await button('Buy').last().click();
      await button('Confirm').click();
    },
    /** What a tab hears when the reader comes back to it. */
    revisit: () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
  };
}

/** The `identify` that goes with `signIn`. */
export const byCookie = (request) => {
  const [, id] = /user=(\w+)/.exec(request.headers.get('cookie')) ?? [];
  return id && { id };
};

/** One person's browser. No page in it may throw. */
export async function openBrowser(t, browser, url, user?, options = {}) {
  const context = await browser.newContext(options);
  const errors = [];
  context.setDefaultTimeout(30_000);
  context.on('weberror', (error) => errors.push(error.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  const signIn = (value) => context.addCookies([{ name: 'user', value, url }]);
  const newTab = async () => {
    const page = await context.newPage();
    await page.goto(url);
    return tabOf(page);
  };
  if (user) await signIn(user);
  return { context, signIn, newTab, tab: await newTab() };
}
