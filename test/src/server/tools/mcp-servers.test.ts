import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { createHandler, toNodeListener } from '../../../../src/server/index.js';
import { createOrdersServer } from '../../../fixtures/orders-mcp.js';
import { decide, statesIn } from '../../../support/agents.js';
import { fromRoot } from '../../../support/cli.js';
import { setUpDirect, textsIn } from '../../../support/direct-model.js';
import { byHeader, call, listen, say, show } from '../../../support/handler.js';

const program = { command: process.execPath, args: [fromRoot('test/fixtures/orders-mcp.js')] };

/** A message names the tool to call, by a part of its name. Its result is then the answer. */
function script(request) {
  const { text, type } = request.messages.flatMap(({ parts }) => parts).at(-1);
  if (type === 'tool_result')
    return /data_ref/.test(text)
      ? { content: [show({ type: 'table', data_ref: JSON.parse(text).data_ref })] }
      : say(text);
  const tool = request.tools.find(({ name }) => name.includes(text));
  return tool ? { content: [call(tool.name, text === 'cancel' ? { id: 7 } : {})] } : say('No such tool');
}

async function overHttp(t) {
  const writes = [];
  const { fetch } = createMcpHandler(() => createOrdersServer((id) => writes.push(id)));
  return { writes, url: await listen(t, toNodeListener(fetch)) };
}

for (const transport of ['stdio', 'HTTP']) {
  test(`over ${transport}, every page of tools is offered, and rows become a data set`, async (t) => {
    const shop = transport === 'stdio' ? program : { url: (await overHttp(t)).url };
    const { ask, requests, errors } = setUpDirect(t, script, { mcpServers: { shop } });
    const { ofType } = await ask('list_orders');
    assert.match(
      requests[0].tools.map(({ name }) => name).join(),
      /^generateUI,shop_list_orders_\w{4},shop_cancel,shop_whoami,shop_broken$/,
    );
    assert.equal(ofType('data')[0].rows.length, 30);
    assert.deepEqual(JSON.parse(textsIn(requests[1], 'tool_result')[0]).details, { more: true });
    assert.ok(
      ofType('activity').some(({ label, progress }) => label === 'Listing orders' && progress === '1 / 2'),
    );
    assert.equal((await ask('broken')).text, 'No such order');
    assert.deepEqual(errors, []);
  });
}

test('a tool that is not marked read-only waits for approval, unless the app says otherwise', async (t) => {
  const { url, writes } = await overHttp(t);
  const { ask } = setUpDirect(t, script, { mcpServers: { shop: { url } } });
  const paused = await ask('cancel');
  assert.deepEqual([paused.ofType('approval')[0].title, writes], ['Cancel an order (shop)', []]);
  const resumed = await ask('-', decide(paused, true));
  assert.deepEqual(
    [resumed.text, statesIn(resumed), writes],
    ['Order 7 is cancelled', ['running', 'done'], [7]],
  );

  const trusting = setUpDirect(t, script, {
    mcpServers: { shop: { url, needsApproval: (_, { id }) => id > 100 } },
  });
  assert.equal((await trusting.ask('cancel')).text, 'Order 7 is cancelled');
});

test("each user's calls carry their own headers", async (t) => {
  const shop = {
    url: (await overHttp(t)).url,
    headers: ({ user }) => ({ authorization: `Bearer ${user.id}` }),
  };
  const { ask } = setUpDirect(t, script, { identify: byHeader, mcpServers: { shop } });
  const answers = await Promise.all(
    ['ann', 'bob', 'ann'].map((id) => ask('whoami', { headers: { 'x-user': id } })),
  );
  assert.deepEqual(
    answers.map(({ text }) => text),
    ['Bearer ann', 'Bearer bob', 'Bearer ann'],
  );
});

test('a program that has died is started again', async (t) => {
  const { ask, errors } = setUpDirect(t, script, { mcpServers: { shop: program } });
  const pid = Number((await ask('whoami')).text);
  process.kill(pid, 'SIGKILL');
  const next = Number((await ask('whoami')).text);
  assert.ok(next > 0 && next !== pid);
  assert.deepEqual(errors, []);
});

test('a server that is down costs only its tools, and is reported once', async (t) => {
  const down = { url: await listen(t, (_, response) => response.writeHead(502).end()) };
  const mcpServers = {
    down,
    missing: { command: fromRoot('test/fixtures/no-such-file') },
    shop: { url: (await overHttp(t)).url },
  };
  const { ask, errors } = setUpDirect(t, script, { mcpServers });
  for (let round = 0; round < 2; round++) assert.equal((await ask('broken')).text, 'No such order');
  assert.deepEqual(
    errors.map(({ message }) => message).sort(),
    ['down', 'missing'].map((name) => `The MCP server "${name}" gave no tools.`),
  );
  assert.throws(() => createHandler({ mcpServers: { odd: {} } }), /"odd" needs a command/);
});
