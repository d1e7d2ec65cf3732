import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { ann, png, upload } from '../../../support/files.js';
import { byHeader, call, claude, llama, say, setUp, show } from '../../../support/handler.js';

const guarded = (more = {}) => ({
  guardrail: { block: /forbidden fruit/i, mask: /Ada Lovelace|5551234567/ },
  bedrock: { guardrail: { guardrailIdentifier: 'g1', guardrailVersion: '1', streamProcessingMode: 'async' } },
  ...more,
});
const outline = ({ body }) =>
  body.messages.map(({ role, content }) => [
    role[0],
    ...content
      .filter((block) => !block.cachePoint)
      .map((block) => block.text ?? block.guardContent?.text?.text ?? Object.keys(block)[0]),
  ]);
const long = { type: 'text_block', text: 'Harmless words. '.repeat(50) };
const propsOf = async ({ events }) => (await readAnswer(events)).blocks().map(({ props }) => props);

for (const [place, input] of Object.entries({
  'a value': show(long, { type: 'card', title: 'The forbidden fruit' }).input,
  'a key': show(long, { type: 'table', rows: [{ 'forbidden fruit': 1 }] }).input,
  escapes: show(long, { type: 'card', title: 'X' }).input.replace('X', 'forbidden\\u0020fruit'),
  'a cut value': `${show(long).input.slice(0, -2)},{"type":"card","title":"A forbidden fruit`,
  'broken JSON': `${show(long).input.slice(0, -2)},{"type":"card","title": forbidden fruit"}]}`,
})) {
  test(`blocked text in ${place} never reaches the reader, and the blocks before it do`, async (t) => {
    const { ask, requests } = await setUp(
      t,
      [{ content: [{ tool: 'generateUI', input }] }, say('Bye')],
      guarded(),
    );
    const answer = await ask('One');
    assert.doesNotMatch(JSON.stringify(answer.events), /forbidden|fruit/);
    assert.deepEqual([answer.code, (await propsOf(answer))[0].text], ['blocked', long.text]);
    await ask('Two');
    assert.deepEqual(outline(requests[1]), [['u', 'Two']]);
  });
}

for (const model of [claude, llama]) {
  test(`${model}: masked text is shown masked, in prose and in blocks, and its turn is kept`, async (t) => {
    const table = {
      type: 'table',
      headers: ['Who', 'Phone'],
      rows: [['Dr "Ada Lovelace"\nLondon', 5551234567]],
    };
    const replies = [{ content: [{ text: 'Ask Ada Lovelace.' }, show(table)] }, say('Bye')];
    const { ask, requests } = await setUp(t, replies, guarded({ model }));
    const answer = await ask('One');
    const [prose, { rows }] = await propsOf(answer);
    assert.deepEqual(
      [answer.code, prose.text, rows],
      [undefined, 'Ask {NAME}.', [['Dr "{NAME}"\nLondon', '{NAME}']]],
    );
    await ask('Two');
    assert.deepEqual(outline(requests[1])[1], ['a', 'Ask {NAME}.', 'toolUse']);
  });
}

test('blocked prose never reaches the reader, though async mode was asked for', async (t) => {
  const { ask } = await setUp(t, say('Eat the forbidden fruit'), guarded());
  const { text, code } = await ask('One');
  assert.deepEqual([text, code], ['Sorry, the model cannot answer this.', 'blocked']);
});

test('blocks are withheld when the guardrail cannot be asked', async (t) => {
  const { ask, standIn } = await setUp(t, { content: [show(long)] }, guarded());
  standIn.client.middlewareStack.add(
    (next, { commandName }) =>
      (args) =>
        commandName === 'ApplyGuardrailCommand' ? Promise.reject(new Error('Down')) : next(args),
  );
  const { inputs, code } = await ask('One');
  assert.deepEqual([inputs, code], [[], 'failed']);
});

test('thirty turns with reasoning, trimming, changing page data and a guardrail run to their end', async (t) => {
  const script = ({ prompt, toolResults }) => {
    const title = prompt === 'Turn 17' ? 'forbidden fruit' : `Ada Lovelace, ${prompt}`;
    const step = toolResults.length ? show({ type: 'card', title }) : call('find', {});
    return { content: [{ reasoning: `About ${prompt}` }, step] };
  };
  const tools = { find: { description: 'Finds', run: () => 'x'.repeat(300) } };
  const { ask, requests, errors, standIn } = await setUp(
    t,
    script,
    guarded({ tools, limits: { historyLength: 8000, messagesPerMinute: 99 } }),
  );
  let calls = 0;
  standIn.client.middlewareStack.add((next, { commandName }) => (args) => {
    calls += Number(commandName === 'ConverseStreamCommand');
    return next(args);
  });
  for (let turn = 1; turn <= 30; turn++) {
    const page = {
      data: { [`set${turn >> 2}`]: { headers: ['a'] } },
      kinds: turn > 20 ? ['card'] : undefined,
    };
    const answer = await ask(`Turn ${turn}`, page);
    assert.doesNotMatch(JSON.stringify(answer.events), /fruit|Lovelace/);
    assert.equal(answer.code, turn === 17 ? 'blocked' : undefined);
  }
  assert.deepEqual([calls, errors.length], [60, 1], 'No request was refused and sent again.');
  assert.notEqual(outline(requests.at(-1))[0][1], 'Turn 1');
  const sentBack = requests.map(
    (request) =>
      outline(request)
        .flat()
        .filter((one) => one === 'reasoningContent').length,
  );
  assert.ok(
    sentBack.every((count, at) => at % 2 === 0 || count > 0),
    'A turn keeps its own reasoning.',
  );
  assert.ok(Math.max(...sentBack) > 2, 'Earlier reasoning is kept while it holds.');
});

test("the user's words and pictures are marked for the guardrail, and the model's earlier answers are not", async (t) => {
  const { ask, handler, requests } = await setUp(
    t,
    say('Seen'),
    guarded({ attachments: true, identify: byHeader }),
  );
  const files = await Promise.all([upload(handler, 'a.png', png()), upload(handler, 'b.txt', 'Notes')]);
  await ask('One', { headers: ann, attachments: files.map(({ id }) => id) });
  assert.equal((await ask('Two', { headers: ann })).text, 'Seen');
  const blocks = requests[1].body.messages.flatMap(({ content }) => content);
  assert.deepEqual(
    blocks.flatMap(({ text }) => text ?? []),
    ['[The user attached "b.txt"]', 'Seen'],
  );
  assert.deepEqual(
    blocks.flatMap(({ guardContent: marked }) => marked?.text?.text ?? marked?.image.format ?? []).sort(),
    ['One', 'Two', '[The user attached "a.png"]', 'png'],
  );
  assert.equal(requests[1].prompt, 'Two');
});
