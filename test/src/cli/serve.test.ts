import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { test } from 'node:test';
import getPort from 'get-port';
import { startStandIn } from '../../../src/providers/bedrock/stand-in/index.js';
import { customConfig, genui, scratch, start } from '../../support/cli.js';
import { startModelServer } from '../../support/model-servers.js';
import { claude, listen, read, say } from '../../support/handler.js';
import { kindsIn } from '../../support/offered.js';

const keys = { AWS_ACCESS_KEY_ID: 'dummy', AWS_SECRET_ACCESS_KEY: 'dummy' };

async function serve(t, args, env?) {
  const child = start(['serve', '--port', '0', ...args], env);
  t.after(() => child.kill());
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const [first] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = /http:\/\/127\.0\.0\.1:\d+/.exec(first)?.[0];
  assert.ok(url, log);
  const logged = async (pattern) => {
    while (!pattern.test(log)) await once(child.stderr, 'data');
  };
  const ask = (message, headers?) =>
    read(fetch(`${url}/api/genui`, { method: 'POST', body: JSON.stringify({ message }), headers }));
  return { url, ask, logged };
}

test('genui serve answers through the SDK, serves its page and turns strangers away', async (t) => {
  const standIn = await startStandIn({
    script: ({ prompt, body }) =>
      prompt === 'Denied' ? { refuse: 'AccessDeniedException', status: 403 } : say(body.system[0].text),
  });
  t.after(standIn.close);
  const { url, ask, logged } = await serve(
    t,
    ['--model', claude, '--region', 'us-east-1', '--config', customConfig, '--origin', 'https://shop.test'],
    { ...keys, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: standIn.url },
  );

  const page = await fetch(url);
  assert.match(await page.text(), /<genui-chat endpoint="\/api\/genui"/);
  assert.match(page.headers.get('content-security-policy'), /default-src 'self'/);
  assert.equal((await ask('Hi', { origin: 'https://shop.test' })).text, 'You read meters.');
  assert.equal((await ask('Hi', { origin: 'https://other.test' })).code, 'forbidden');

  const rebound = request(`${url}/api/genui`, { method: 'POST', headers: { host: 'other.test' } });
  const [response] = await once(rebound.end('{"message":"Hi"}'), 'response');
  assert.equal(response.resume().statusCode, 403);

  assert.equal((await ask('Denied')).code, 'unavailable');
  await logged(/Allow bedrock:InvokeModelWithResponseStream/);
});

test('genui serve --base-url uses an OpenAI-compatible server, however its address is written', async (t) => {
  const server = await startModelServer(t, 'OpenAI-compatible', say('Hello'));
  for (const address of [server.url.replace('http://', ''), `${server.url}/v1/chat/completions/`]) {
    const { ask } = await serve(t, ['--base-url', address, '--model', 'qwen3'], { GENUI_API_KEY: 'dummy' });
    assert.equal((await ask('Hi')).text, 'Hello');
    const { url, headers, body } = server.requests.at(-1);
    assert.deepEqual(
      [url, headers.authorization, body.model],
      ['/v1/chat/completions', 'Bearer dummy', 'qwen3'],
    );
  }
});

test('genui serve --demo needs no AWS settings, and says that it is scripted', async (t) => {
  const { url, ask } = await serve(t, ['--demo']);
  assert.match(await (await fetch(url)).text(), /answers are scripted/);
  assert.match((await ask('Recommend some products')).inputs[0], /product_card/);
});

test('what keeps it from starting gets a message that says what to do', async (t) => {
  const { port } = new URL(await listen(t, () => {}));
  const ready = { ...keys, AWS_REGION: 'us-east-1' };
  const cases = [
    [[], {}, /Name a model/],
    [['--base-url', `127.0.0.1:${port}`], {}, /--model or GENUI_MODEL/],
    [
      ['--base-url', `127.0.0.1:${await getPort()}`, '--model', 'qwen3'],
      {},
      /cannot be reached[^]*Start the server/,
    ],
    [['--model', claude], keys, /Set AWS_REGION/],
    [['--model', claude], { AWS_REGION: 'us-east-1' }, /aws configure/],
    [['--model', claude, '--port', port], ready, /in use.*--port/],
    [
      ['--model', claude, '--config', scratch(t, 'c.json', '\uFEFF{"sytem":""}')],
      ready,
      /no option.*"sytem"/,
    ],
  ];
  for (const [args, env, message] of cases) {
    const { err, status } = await genui(['serve', '--port', '0', ...args], '', env);
    assert.match(err, message);
    assert.equal(status, 2);
  }
});

test("genui schema prints the same tool and prompt in each provider's form", async () => {
  const print = async (format) =>
    JSON.parse(
      (await genui(['schema', '--format', format, '--config', customConfig, '--kinds', 'Gauge', 'table']))
        .out,
    );
  const [bedrock, anthropic, chat, responses] = await Promise.all(
    ['bedrock', 'anthropic', 'openai', 'openai-responses'].map(print),
  );
  const { name, inputSchema } = bedrock.toolConfig.tools[0].toolSpec;
  assert.equal(name, 'generateUI');
  assert.deepEqual(kindsIn(inputSchema.json), ['table', 'gauge']);
  assert.match(bedrock.system[0].text, /^You read meters\.\n\nCall generateUI[^]*sales/);
  for (const pair of [
    [anthropic.system, anthropic.tools[0].input_schema],
    [chat.messages[0].content, chat.tools[0].function.parameters],
    [responses.instructions, responses.tools[0].parameters],
  ])
    assert.deepEqual(pair, [bedrock.system[0].text, inputSchema.json]);
});

test('behind a proxy each visitor has a limit, a reached limit is logged, and an open endpoint is warned of', async (t) => {
  const standIn = await startStandIn({ script: () => say('Hi') });
  t.after(standIn.close);
  const config = scratch(t, 'config.json', '{"limits": {"messagesPerMinute": 1}}');
  const { ask, logged } = await serve(
    t,
    ['--model', claude, '--region', 'us-east-1', '--config', config, '--allow-host', 'shop.test'],
    { ...keys, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: standIn.url },
  );
  const codeFor = async (forwarded) => (await ask('Hi', { 'x-forwarded-for': forwarded })).code;
  assert.equal(await codeFor('203.0.113.1'), undefined);
  assert.equal(await codeFor('203.0.113.2'), undefined);
  await logged(/Set "identify"/);
  assert.equal(await codeFor('198.51.100.9, 203.0.113.1'), 'busy');
  await logged(/messagesPerMinute was reached by address:203.0.113.1/);
});

test('genui schema asks for streamed input, and has no list of types', async () => {
  const schema = async (...args) => (await genui(['schema', ...args])).out;
  const [bedrock, nova, anthropic] = await Promise.all([
    schema(),
    schema('--model', 'nova-lite'),
    schema('--format', 'anthropic'),
  ]);
  assert.match(bedrock, /fine-grained-tool-streaming/);
  assert.doesNotMatch(nova, /anthropic_beta/);
  assert.equal(JSON.parse(anthropic).tools[0].eager_input_streaming, true);
  assert.doesNotMatch(anthropic, /"type": \[/);
});
