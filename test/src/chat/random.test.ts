import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { hasUnsent, selectableVersions, shownVersion } from '../../../src/chat/state/conversation.js';
import { activeVersion, shownTurns } from '../../../src/chat/state/state.js';
import { createWorld, textOf } from '../../support/chat-world.js';

const sequenceCount = Number(process.env.SEQUENCES ?? 25);
const firstSeed = Number(process.env.SEED ?? 1);

/** The exchanges that the model was given, whether as its own or as the browser's report. */
function historyOf({ texts }) {
  const turns = [];
  for (const [role, text] of texts) {
    const [, message, answer] = /The user wrote: (".*")\nThe answer shown: (".*")/.exec(text) ?? [];
    if (message) turns.push([JSON.parse(message), JSON.parse(answer).trim()]);
    else if (role === 'assistant') turns.at(-1)[1] = text.startsWith('Answer') ? text.trim() : '';
    else if (!text.startsWith('[From the app')) turns.push([text, '']);
  }
  return turns;
}

const canAskAgain = (tab) => tab.lastTurn && !activeVersion(tab.state);

const steps = {
  send({ tab, message }) {
    tab.client.setDraft(message());
    void tab.client.submit();
  },
  stop: ({ tab }) => void tab.client.stop(),
  retry: ({ tab }) => void (canAskAgain(tab) && tab.client.retry(tab.lastTurn)),
  edit: ({ tab, message }) => void (canAskAgain(tab) && tab.client.retry(tab.lastTurn, message())),
  version({ tab }) {
    if (canAskAgain(tab) && !hasUnsent(tab.lastTurn))
      tab.client.thread.select(tab.lastTurn, selectableVersions(tab.lastTurn)[0]);
  },
  press: ({ tab }) => void (tab.lastTurn && tab.press('buy', { item: tab.lastTurn.id })),
  reload: ({ tab }) => tab.reload(),
  'other tab'(reader) {
    [reader.tab, reader.otherTab] = [reader.otherTab ?? reader.browser.openTab(), reader.tab];
    reader.tab.client.refresh();
  },
  async 'other user'({ world, browser }) {
    browser.user = browser.user === 'ann' ? 'bob' : 'ann';
    // Only the server can tell a page that its cookie has changed.
    world.isOnline = true;
    await world.tick(50);
    for (const tab of browser.tabs) tab.client.refresh();
    await world.tick(50);
  },
  network({ world }) {
    world.isOnline = !world.isOnline;
    world.cutConnections();
  },
  store: ({ world }) => void (world.isStoreUp = !world.isStoreUp),
  restart: ({ world }) => world.restart(),
};

const names = [...Object.keys(steps), 'send', 'send', 'send', 'send', 'press', 'press', 'retry'];
const step = fc.tuple(fc.constantFrom(...names), fc.constantFrom(0, 15, 250, 900, 2000, 2000));
const sequences = fc.array(step, { minLength: 20, maxLength: 20 });

/** Plays one sequence and checks it. Resolves to all that was sent, stored and bought. */
async function play(t, seed) {
  const [sequence] = fc.sample(sequences, { seed, numRuns: 1, unbiased: true });
  const purchases = [];
  const buy = {
    description: 'Buys an item.',
    params: { type: 'object', properties: { item: { type: 'string' } } },
    authorize: () => true,
    run: ({ item }) => void purchases.push(item),
  };
  const world = createWorld(t, { seed, actions: { buy } });
  world.echo = (prompt) => `Answer ${world.calls.length} to ${prompt} is now done.`.split(/(?<= )/);
  const browser = world.openBrowser();
  let messages = 0;
  const reader = { world, browser, tab: browser.openTab(), message: () => `${author()}-${++messages}` };
  // A page that has never been told who is there takes what is typed to be the first reader's.
  const author = () =>
    (reader.tab.state.owner ?? reader.tab.state.unconfirmedOwner) ? browser.user : 'nobody';
  const stranger = (user) => ({ ann: /bob-/, bob: /ann-/ })[user.slice(0, 3)] ?? /ann-.*bob-|bob-.*ann-/;
  const context = sequence.join(' ');

  await world.tick();
  await reader.tab.ask(reader.message());
  for (const [name, pause] of sequence) {
    await steps[name](reader);
    await world.tick(pause);
    assert.doesNotMatch(
      JSON.stringify([reader.tab.shows(), reader.tab.state.draft]),
      stranger(browser.user),
      context,
    );
  }
  Object.assign(world, { isOnline: true, isStoreUp: true });
  await world.tick(30_000);

  const { tab } = reader;
  const message = reader.message();
  await tab.ask(message);
  await world.tick();
  const shown = shownTurns(tab.state).flatMap((turn) => (turn.unsent ? [] : [shownVersion(turn)]));
  assert.deepEqual(
    shown.map((version) => [version.message, version.message === message ? '' : textOf(version).trim()]),
    historyOf(world.calls.at(-1)),
    context,
  );
  for (const { prompt, texts } of world.calls)
    assert.doesNotMatch(JSON.stringify(texts), stranger(prompt), context);
  for (const user of ['ann', 'bob'])
    assert.doesNotMatch(
      JSON.stringify(await world.run(world.handler.conversations.list(user))),
      stranger(user),
      context,
    );
  assert.doesNotMatch(tab.stored(), stranger(browser.user), context);
  assert.deepEqual(purchases, [...new Set(purchases)], context);
  return [world.requests, world.calls, tab.stored(), purchases];
}

test('whatever a reader does, the model knows what the screen shows, and nothing leaks or runs twice', async (t) => {
  for (let seed = firstSeed; seed < firstSeed + sequenceCount; seed++)
    await t.test(`SEED=${seed}`, (t) => play(t, seed).then(() => {}));
});

test('a seed replays exactly: the same requests at the same times, and the same bytes stored', async (t) => {
  const runs = [];
  for (const name of ['once', 'again'])
    await t.test(name, async (t) => void runs.push(await play(t, firstSeed)));
  assert.deepEqual(runs[1], runs[0]);
});
