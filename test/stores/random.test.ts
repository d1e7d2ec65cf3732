import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { launchChromium } from '../../scripts/chromium.js';
import { databases } from '../support/databases.js';
import { buyButton, deploy } from '../support/deployment.js';
import { outline } from '../support/handler.js';
import { eventually, openBrowser } from '../support/reader.js';

const browser = await launchChromium();
after(() => browser.close());
const numRuns = Number(process.env.SEQUENCES ?? 2);
const firstSeed = Number(process.env.SEED ?? 1);

function script({ prompt }, count) {
  const words = `Answer ${count} to ${prompt} is here and now done.`.split(/(?<= )/);
  return { content: [{ text: words }, buyButton(prompt)] };
}

/** The exchanges that the model was given, whether as its own or as the browser's report. */
function historyOf(call) {
  const turns = [];
  for (const [role, ...parts] of outline(call)) {
    for (const part of parts.filter((text) => !/^(toolUse|toolResult|Done\.)$/.test(text))) {
      const [, message, answer] = /The user wrote: (".*")\nThe answer shown: (".*")/.exec(part) ?? [];
      if (message) turns.push([JSON.parse(message), JSON.parse(answer).replace(/\{.*/s, '').trim()]);
      else if (role === 'a') turns.at(-1)[1] = part.trim();
      else if (!part.startsWith('[From the app')) turns.push([part, '']);
    }
  }
  return turns;
}

/** A button may go away as it is pressed, or not be there at all. */
const tryClick = (button) =>
  button
    .last()
    .click({ timeout: 400 })
    .then(
      () => true,
      () => false,
    );

const steps = {
  async send({ tab, message }) {
    await tab.input.fill(message());
    await tab.input.press('Enter');
  },
  stop: ({ tab }) => tryClick(tab.button('Stop')),
  retry: ({ tab }) => tryClick(tab.button('Retry')),
  version: ({ tab }) => tryClick(tab.button('Previous version')),
  async press({ tab }) {
    if (await tryClick(tab.button(/^(Buy|Try again)$/))) await tryClick(tab.button('Confirm'));
    await tab.page.keyboard.press('Escape');
  },
  reload: ({ tab }) => tab.page.reload(),
  async 'other tab'(state) {
    [state.tab, state.otherTab] = [state.otherTab ?? (await state.newTab()), state.tab];
    await state.tab.revisit();
  },
  async 'other user'(state) {
    const before = state.user;
    await state.signIn((state.user = before === 'ann' ? 'bob' : 'ann'));
    // Only the server can tell a page that its cookie has changed.
    state.site.reachable = true;
    for (const tab of [state.tab, state.otherTab ?? []].flat()) {
      await tab.revisit();
      await eventually(() => assertNothingOf(before, tab));
    }
  },
  async outage(state) {
    const { site } = state;
    state.down = !state.down;
    if (site.database.stop) return state.down ? site.database.stop() : site.database.start();
    site.reachable = !state.down;
    if (state.down) site.cutConnections();
  },
  async restart(state) {
    await state.site.kill();
    if (state.down) await steps.outage(state);
    await state.site.launch();
  },
};

async function assertNothingOf(user, tab) {
  assert.equal(await tab.page.getByText(`${user}-`).count(), 0, `${user}'s text is on the page`);
  assert.doesNotMatch(await tab.input.inputValue(), new RegExp(user));
}

const names = [...Object.keys(steps), 'send', 'send', 'send', 'press', 'press', 'retry'];
const sequences = fc.array(fc.tuple(fc.constantFrom(...names), fc.constantFrom(0, 30, 250, 900, 900)), {
  minLength: 16,
  maxLength: 16,
});

for (const [at, kind] of Object.keys(databases).entries()) {
  test(`${kind}: whatever a reader does, the model knows what the screen shows, and nothing leaks or runs twice`, async (t) => {
    const site = await deploy(t, kind, script, { attributes: 'storage="local"' });
    let messages = 0;
    for (let run = 0; run < numRuns; run++) {
      const seed = firstSeed + run;
      const [sequence] = fc.sample(sequences, { seed: 10 * seed + at, numRuns: 1, unbiased: true });
      await t.test(`SEED=${seed}: ${sequence.join(' ')}`, { timeout: 180_000 }, async (t) => {
        const state = { ...(await openBrowser(t, browser, site.url, 'ann')), site, user: 'ann', down: false };
        state.message = () => `${state.user}-${++messages}`;
        const stranger = () => (state.user === 'ann' ? 'bob' : 'ann');
        await state.tab.ask(state.message());
        try {
          for (const [name, pause] of sequence) {
            await steps[name](state);
            await sleep(pause);
            await assertNothingOf(stranger(), state.tab);
          }
        } finally {
          if (state.down) await steps.outage(state);
        }

        const { tab } = state;
        await tab.page.getByText('cannot be reached').waitFor({ state: 'hidden' });
        const last = await eventually(async () => {
          const message = state.message();
          await tab.ask(message);
          return site.calls.findLast(({ prompt }) => prompt === message) ?? assert.fail('It was not sent.');
        });
        await eventually(async () => {
          const shown = (await tab.turns()).filter(({ note }) => note !== 'Not sent');
          assert.deepEqual(
            shown.slice(0, -1).map(({ message, answer }) => [message, answer]),
            historyOf(last).slice(0, -1),
          );
        }, 10_000);
        for (const { body, prompt } of site.calls)
          assert.doesNotMatch(JSON.stringify(body.messages), prompt.startsWith('ann') ? /bob-/ : /ann-/);
        assert.deepEqual(site.purchases(), [...new Set(site.purchases())]);
      });
    }
  });
}
