import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { genui, scratch, start } from '../../support/cli.js';
import { connect, mcpConfig, stdio, textOf } from '../../support/mcp.js';

const A1 = { type: 'track', params: { order_id: 'A1' }, key: 'k' };
const show = (client) =>
  client.callTool({ name: 'generateUI', arguments: { blocks: [{ type: 'card', title: 'Hi' }] } });

test('over stdio it keeps its store beside the config, and a press outlasts a restart', async (t) => {
  const config = scratch(t, 'config.mjs', `export { default } from '${pathToFileURL(mcpConfig)}';`);
  const first = await connect(stdio('--config', config));
  assert.equal(first.getInstructions(), 'You help in a shop.');
  // Its element is not in the view without --script.
  assert.doesNotMatch(JSON.stringify(await first.listTools()), /gauge|"email"\]/);
  const { ticket } = (await show(first))._meta['genui-elements/answer'];
  await first.callTool({ name: 'genui_run_action', arguments: { ...A1, ticket } });
  await first.close();
  assert.ok(existsSync(join(dirname(config), '.genui/store.db')));

  const second = await connect(stdio('--config', config), {
    versionNegotiation: { mode: { pin: '2026-07-28' } },
  });
  t.after(() => second.close());
  const check = await second.callTool({ name: 'genui_check_actions', arguments: { actions: [A1], ticket } });
  assert.equal((check.structuredContent as any).body.verdicts[0].status, 'done');
  assert.ok((await show(second))._meta['genui-elements/answer'].ticket);
});

test("it ends with its input, and a config's logging stays out of the protocol", async () => {
  assert.deepEqual(await genui(['mcp', '--config', mcpConfig]), {
    out: '',
    err: 'A config may log.\n',
    status: 0,
  });
});

test('with --port it serves loopback only, to no other site or host name', async (t) => {
  const child = start(['mcp', '--port', '0']);
  t.after(() => child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const url = /http:\/\/127\.0\.0\.1:\d+\/mcp/.exec(line)[0];
  for (const [ui, text] of [
    [true, /^Shown to the user\.$/],
    [false, /### Hi$/],
  ] as const) {
    const client = await connect(new StreamableHTTPClientTransport(new URL(url)), { ui });
    assert.match(textOf(await show(client)), text);
    await client.close();
  }
  for (const headers of [{ origin: 'https://example.com' }, { host: 'example.com' }]) {
    const [response] = await once(get(url, { headers }), 'response');
    assert.equal(response.resume().statusCode, 403);
  }
});

test('with --port and identify, a signed-out host is sent to --auth-server', async (t) => {
  const config = scratch(t, 'config.mjs', 'export default { identify: () => undefined };');
  const child = start([
    'mcp',
    '--port',
    '0',
    '--config',
    config,
    '--auth-server',
    'https://login.example.com',
  ]);
  t.after(() => child.kill());
  const [line] = await once(createInterface(child.stdout), 'line');
  const url = /http:\S+/.exec(line)[0];
  const { status, headers } = await fetch(url, { method: 'POST', body: '{}' });
  assert.equal(status, 401);
  const metadata = await fetch(/resource_metadata="(.*)"/.exec(headers.get('www-authenticate'))[1]);
  assert.deepEqual(await metadata.json(), {
    resource: url,
    authorization_servers: ['https://login.example.com'],
  });
});
