import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, test } from 'node:test';
import { hasUnsent, selectableVersions } from '../../../src/chat/state/conversation.js';
import { sleep } from '../../../src/timing/backoff.js';
import { encodeEvent } from '../../../src/wire/events.js';
import { createWorld } from '../../support/chat-world.js';

const stall = (signal) => signal.aborted || once(signal, 'abort');
const fail = () => Promise.reject(new Error('The model failed.'));
const gateway = (status) => new Response('Gateway', { status });

async function open(t, { storage, ...options }: any = {}) {
  const world = createWorld(t, options);
  const browser = world.openBrowser();
  const tab = browser.openTab(storage);
  await tab.ask('One');
  const told = () => world.calls.at(-1).texts.map(([, text]) => text);
  return { world, browser, tab, told };
}

describe('a sign-out', () => {
  for (const storage of ['local', 'session']) {
    for (const identifies of [true, false]) {
      test(`reaches every tab, open or not, with ${storage} storage and ${identifies ? 'users' : 'visitors'}`, async (t) => {
        const { world, browser, tab } = await open(t, { storage, identifies });
        const [listening, away, frozen] = [1, 2, 3].map(() => browser.openTab(storage));
        for (const other of [listening, away, frozen]) {
          await other.ask('Private');
          other.client.setDraft('Private draft');
          await world.run(other.client.history.open());
        }
        away.unload();
        browser.tabs.delete(frozen);
        tab.client.reset();
        await world.tick();
        frozen.client.save();
        frozen.client.refresh();
        away.load();
        await world.tick();
        for (const other of [listening, away, frozen]) {
          assert.deepEqual(
            [other.shows(), other.state.draft, other.state.history?.entries ?? []],
            [[], '', []],
          );
          other.reload();
          await world.tick();
          assert.deepEqual([other.shows(), other.state.draft], [[], '']);
          assert.doesNotMatch(other.stored(), /Private|One/);
        }
      });
    }
  }

  test('erases nothing that comes after it', async (t) => {
    const { world, browser, tab } = await open(t, { identifies: false });
    const other = browser.openTab();
    tab.client.reset();
    await tab.ask('Two');
    for (const each of [tab, other]) each.reload();
    await world.tick();
    assert.deepEqual([tab.shows(), other.shows()], Array(2).fill([['Two', 'Re: Two']]));
  });
});

describe('when the cookie changes under a visible tab', () => {
  for (const [name, act, draft] of [
    ['Retry', (client) => client.retry(), ''],
    ['an edit', (client) => client.retry(undefined, 'Edited'), ''],
    ['a form', (client) => client.sendForm('key', 'Form'), ''],
    ['a typed message', (client) => client.send('Typed'), 'Typed'],
  ] as const) {
    test(`${name} files nothing under the next user`, async (t) => {
      const { world, browser, tab } = await open(t);
      browser.user = 'bob';
      await world.run(act(tab.client));
      assert.deepEqual(await world.run(world.handler.conversations.list('bob')), []);
      assert.deepEqual([tab.shows(), tab.state.draft, world.calls.length], [[], draft, 1]);
    });
  }
});

test("a visitor's conversation does not open in another browser", async (t) => {
  const { world, tab } = await open(t, { identifies: false });
  const stranger = world.openBrowser().openTab();
  const { id } = tab.state.conversation;
  stranger.client.open({ key: id, id, durable: true, turns: [] });
  await world.tick();
  assert.deepEqual(stranger.shows(), []);
  tab.reload();
  await tab.ask('Two');
  assert.deepEqual([tab.state.conversation.id, tab.shows().length], [id, 2]);
});

test('an address opens its conversation once the reader has signed in, and for nobody else', async (t) => {
  const { world, tab } = await open(t);
  for (const [user, shown] of [
    ['ann', [['One', 'Re: One']]],
    ['bob', []],
  ]) {
    const browser = world.openBrowser('');
    const arriving = browser.openTab();
    await world.run(arriving.client.openById(tab.state.conversation.id));
    assert.equal(arriving.state.obstacle, 'signed-out');
    browser.user = user;
    await world.tick(4000);
    assert.deepEqual([arriving.shows(), !!arriving.state.conversationMissing], [shown, user === 'bob']);
  }
});

describe('an edit', () => {
  for (const [name, first] of [
    ['fails', fail],
    ['is stopped', stall],
  ] as const) {
    test(`stays if its answer ${name} before the first word, and Retry asks it`, async (t) => {
      const { world, tab, told } = await open(t);
      world.replies.push([first]);
      void tab.client.retry(undefined, 'Uno');
      await world.tick();
      await world.run(tab.client.stop());
      tab.reload();
      await world.tick();
      assert.deepEqual(tab.shows(), [['Uno', '']]);
      tab.client.thread.select(tab.lastTurn, tab.lastTurn.versions[0]);
      await world.tick();
      const [, edit] = selectableVersions(tab.lastTurn);
      tab.client.thread.select(tab.lastTurn, edit);
      await world.run(tab.client.retry());
      assert.deepEqual([tab.shows(), told()], [[['Uno', 'Re: Uno']], ['Uno']]);
      assert.equal(selectableVersions(tab.lastTurn).length, 2);
    });
  }

  test('stays through a reload if it never reached the server, until it is sent or removed', async (t) => {
    const { world, tab } = await open(t);
    const editOffline = async (message) => {
      world.isOnline = false;
      await world.run(tab.client.retry(undefined, message));
      world.isOnline = true;
      tab.reload();
      await world.tick();
      assert.deepEqual([tab.shows(), hasUnsent(tab.lastTurn)], [[[message, '']], true]);
    };
    await editOffline('Uno');
    await world.run(tab.client.retry());
    await editOffline('Eins');
    tab.client.thread.removeUnsent(tab.lastTurn);
    assert.deepEqual(tab.shows(), [['Uno', 'Re: Uno']]);
  });

  test('does not rewrite a turn that others follow, and comes back to the composer', async (t) => {
    const { world, tab } = await open(t);
    const first = tab.lastTurn;
    void tab.client.send('Two');
    await world.run(tab.client.retry(first, 'Uno'));
    assert.deepEqual([tab.shows()[0], tab.state.draft], [['One', 'Re: One'], 'Uno']);
  });

  for (const keeps of [true, false]) {
    test(`has forms of its own, which a retry shares, ${keeps ? 'on the handler' : 'on any back end'}`, async (t) => {
      const world = createWorld(t);
      const answer = [{ type: 'text', delta: 'Yes' }, { type: 'end' }].map(encodeEvent as any).join('');
      if (!keeps) world.intercept = ({ op }) => (op ? gateway(400) : new Response(answer));
      const tab = world.openBrowser().openTab();
      await tab.ask('One');
      for (const edited of [undefined, 'Uno', undefined, 'Eins', 'One'])
        await world.run(tab.client.retry(undefined, edited));
      const marks = tab.lastTurn.versions.map(({ events: [start] }) => start.edit);
      assert.deepEqual(
        marks.map((mark) => marks.indexOf(mark)),
        [0, 0, 2, 2, 4, 0],
      );
      assert.equal(marks[0], undefined);
    });
  }
});

test('Stop during Retry keeps the text that is being read, for the model too', async (t) => {
  const { world, tab, told } = await open(t);
  world.replies.push(['So far', stall]);
  void tab.client.retry();
  await world.tick();
  await world.run(tab.client.stop());
  assert.deepEqual([tab.shows(), selectableVersions(tab.lastTurn).length], [[['One', 'So far']], 2]);
  await tab.ask('Two');
  assert.deepEqual(told().slice(0, 2), ['One', 'So far']);
});

test('an answer goes on through a long time offline, and is never silent for long enough to time out', async (t) => {
  const { world, tab } = await open(t);
  const times = [];
  tab.client.store.subscribe(({ type }) => type === 'answer_grew' && times.push(Date.now()));
  world.replies.push(['Before ', () => sleep(1000), 'after']);
  void tab.client.send('Two');
  await world.tick(500);
  world.isOnline = false;
  world.cutConnections();
  await world.tick(90_000);
  assert.ok(tab.state.disconnected);
  world.isOnline = true;
  await world.tick(4000);
  assert.deepEqual([tab.shows()[1], tab.state.disconnected], [['Two', 'Before after'], false]);
  assert.ok(Math.max(...times.slice(1).map((time, at) => time - times[at])) < 5000);
});

describe('a request that a gateway gives up on, and delivers 75 s later', () => {
  const hold = (world) =>
    (world.intercept = ({ op }, pass) => (op ? pass() : (setTimeout(pass, 75_000), gateway(504))));

  test('stops being "not sent" when it arrives', async (t) => {
    const { world, tab } = await open(t);
    hold(world);
    await tab.ask('Two');
    assert.ok(tab.lastTurn.unsent);
    await world.tick(90_000);
    assert.deepEqual([tab.shows()[1], hasUnsent(tab.lastTurn)], [['Two', 'Re: Two'], false]);
    const { length } = world.requests;
    await world.tick(60_000);
    assert.equal(world.requests.length, length);
  });

  test('is found by its form', async (t) => {
    const { world, tab } = await open(t);
    hold(world);
    assert.equal(await world.run(tab.client.sendForm('key', 'Form')), 'unavailable');
    assert.deepEqual([tab.shows().length, tab.client.sentTurn('key')], [1, undefined]);
    await world.tick(90_000);
    assert.deepEqual([tab.shows()[1], tab.client.sentTurn('key')], [['Form', 'Re: Form'], tab.lastTurn]);
  });
});

test('a message waits for the input that was typed before it, which a revision starts from', async (t) => {
  const { world, tab } = await open(t);
  const arrived = [];
  world.intercept = async ({ op = 'chat' }, pass) => (
    await sleep(op === 'chat' ? 0 : 500),
    arrived.push(op),
    pass()
  );
  tab.client.thread.saveInput(tab.lastTurn, tab.lastTurn.versions[0], { values: { region: 'North' } });
  await tab.ask('Two');
  assert.deepEqual(arrived, ['save_input', 'chat']);
});

test("a receipt of the server's is not hidden by what the page had yet to save", async (t) => {
  const { world, browser, tab } = await open(t);
  const other = browser.openTab();
  await world.tick();
  const save = ({ client, lastTurn }, cause) =>
    client.thread.saveInput(lastTurn, lastTurn.versions[0], { actions: { buy: { cause } } });
  save(other, 'done');
  await world.tick();
  world.intercept = ({ op }, pass) => (op === 'save_input' ? gateway(502) : pass());
  save(tab, 'unsent');
  await world.run(tab.client.thread.sync.run());
  assert.equal(tab.lastTurn.actions.buy.cause, 'done');
});

describe('files', () => {
  const note = (name = 'note.txt') => new File(['Some words'], name);
  const sent = (world) =>
    world.requests
      .filter(({ message }) => message)
      .map(({ message, attachments }) => [message, attachments?.length]);

  async function sendDuringUpload(t) {
    const { world, tab } = await open(t);
    world.intercept = ({ op }, pass) => (op === 'upload' ? sleep(5000).then(pass) : pass());
    tab.client.uploads.add([note()]);
    tab.client.setDraft('Read it');
    const sending = tab.client.submit();
    await world.tick();
    assert.ok(tab.state.awaitingUploads);
    return { world, tab, sending };
  }

  test('Send during an upload waits for it', async (t) => {
    const { world, tab, sending } = await sendDuringUpload(t);
    await world.run(sending);
    assert.deepEqual([sent(world)[1], tab.state.draft, tab.state.files], [['Read it', 1], '', []]);
  });

  for (const [name, cancel] of Object.entries({
    Stop: ({ client }) => client.stop(),
    'another conversation': ({ client }) => client.open(),
    'removing the file': ({ client, state }) => client.uploads.remove(state.files[0]),
  })) {
    test(`${name} calls that off, and the message stays in the composer`, async (t) => {
      const { world, tab } = await sendDuringUpload(t);
      cancel(tab);
      await world.tick(6000);
      assert.deepEqual(
        [sent(world).length, tab.state.draft, tab.state.awaitingUploads],
        [1, 'Read it', false],
      );
    });
  }

  test('a starter takes the files, and leaves the draft', async (t) => {
    const { world, tab } = await open(t);
    tab.client.uploads.add([note()]);
    tab.client.setDraft('Later');
    await world.run(tab.client.submit('Sum it up'));
    assert.deepEqual([sent(world)[1], tab.state.draft, tab.state.files], [['Sum it up', 1], 'Later', []]);
  });

  test('a refusal does not outlive its conversation', async (t) => {
    const { world, tab } = await open(t);
    tab.client.uploads.add([note('a.exe')]);
    await world.tick();
    assert.equal(tab.state.refusals[0].reason, 'fileWrongType');
    tab.client.open();
    assert.deepEqual(tab.state.refusals, []);
  });

  test('a message that is too long comes back with its file, and the shorter one takes its place', async (t) => {
    const { world, tab } = await open(t);
    tab.client.uploads.add([note()]);
    tab.client.setDraft('x'.repeat(17_000));
    await world.run(tab.client.submit());
    assert.deepEqual([tab.state.draft.length, tab.state.files[0].name], [17_000, 'note.txt']);
    tab.client.setDraft('Short');
    await world.run(tab.client.submit());
    tab.reload();
    await world.tick();
    assert.deepEqual(
      [tab.shows().map(([message]) => message), sent(world)[2]],
      [
        ['One', 'Short'],
        ['Short', 1],
      ],
    );
  });
});

describe('the history', () => {
  const list = async (world, { client, state }) => {
    await world.run(client.history.open());
    return state.history.entries;
  };

  test('takes its title from the first message as it is now', async (t) => {
    const { world, tab } = await open(t);
    await world.run(tab.client.retry(undefined, 'Uno'));
    assert.equal((await list(world, tab))[0].title, 'Uno');
  });

  test('says that a conversation is gone, and does not rename it', async (t) => {
    const { world, tab } = await open(t);
    const [{ conversation }] = await list(world, tab);
    await world.run(world.handler.conversations.erase('ann'));
    await world.run(tab.client.history.rename(conversation, 'New'));
    assert.deepEqual([tab.state.history, tab.shows()], [{ entries: [], saved: [], problem: 'deleted' }, []]);
  });

  test('renames one that only the cache has', async (t) => {
    const { world, tab } = await open(t);
    world.restart({ losesStore: true });
    await world.run(tab.client.history.rename((await list(world, tab))[0].conversation, 'New'));
    tab.reload();
    await world.tick();
    assert.equal((await list(world, tab))[0].title, 'New');
  });

  test('that stays open follows other tabs and the next user, and stays empty after a sign-out', async (t) => {
    const { world, browser, tab } = await open(t);
    const titles = async () => (await world.tick(), tab.state.history.entries.map(({ title }) => title));
    await list(world, tab);
    const other = browser.openTab('session');
    await other.ask('Two');
    assert.deepEqual(await titles(), ['Two', 'One']);
    tab.client.reset();
    tab.client.identity.introduce();
    assert.deepEqual(await titles(), []);
    browser.user = 'bob';
    await world.openBrowser('bob').openTab().ask('Mine');
    tab.client.refresh();
    assert.deepEqual(await titles(), ['Mine']);
  });

  test('tells a lapsed sign-in from an outage', async (t) => {
    const { world, browser, tab } = await open(t);
    const [{ conversation }] = await list(world, tab);
    world.isOnline = false;
    await world.run(tab.client.history.delete(conversation));
    assert.equal(tab.state.history.problem, 'unreachable');
    [world.isOnline, browser.user] = [true, undefined];
    await world.run(tab.client.history.rename(conversation, 'New'));
    assert.deepEqual([tab.state.history.problem, tab.state.history.entries[0].title], ['signed-out', 'One']);
    const stranger = world.openBrowser('').openTab();
    await list(world, stranger);
    assert.equal(stranger.state.history.problem, 'signed-out');
  });
});
