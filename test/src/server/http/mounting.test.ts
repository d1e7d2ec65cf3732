import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getRequestListener } from '@hono/node-server';
import express from 'express';
import { Hono } from 'hono';
import { build } from 'vite';
import { toNodeListener } from '../../../../src/server/index.js';
import { aborted, listen, read, say, setUp } from '../../../support/handler.js';

const { Request: OriginalRequest, Response: OriginalResponse } = globalThis;

const mounts = {
  'plain Node': (handler) => toNodeListener(handler),
  Express: (handler) => express().all('/api', toNodeListener(handler)),
  'Express after express.json()': (handler) =>
    express().use(express.json()).use('/api', toNodeListener(handler)),
  Hono: (handler) => {
    const app = new Hono().all('/api', (context) => handler(context.req.raw));
    return getRequestListener(app.fetch, { overrideGlobalObjects: false });
  },
};

const send = (url, body, headers = {}) =>
  fetch(`${url}/api`, {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json', origin: url, ...headers },
  });

for (const [name, mount] of Object.entries(mounts)) {
  test(`in ${name} it answers, streams, stops and refuses`, async (t) => {
    const replies = [say('Héllo 你好'), { content: [{ text: 'Well' }, { fault: 'stall' }] }];
    const { handler, requests, errors } = await setUp(t, replies, { limits: { bodyBytes: 2000 } });
    const url = await listen(t, mount(handler));

    assert.equal((await read(send(url, { message: 'Ça va?' }))).text, 'Héllo 你好');
    assert.equal(requests[0].prompt, 'Ça va?');
    const request_id = crypto.randomUUID();
    const leave = (event, leave) => event.type === 'text' && leave();
    assert.equal((await read(send(url, { message: 'Hi', request_id }), leave)).text, 'Well');
    await send(url, { op: 'stop_answer', request_id });
    await aborted(requests[1].signal);
    assert.equal((await read(send(url, { message: 'x'.repeat(3000) }))).code, 'message_too_long');
    assert.deepEqual(errors, []);
    assert.ok(globalThis.Request === OriginalRequest && globalThis.Response === OriginalResponse);
  });
}

test('the rate limit follows Express\'s "trust proxy" setting', async (t) => {
  for (const [trusted, second] of [
    [true, undefined],
    [false, 'busy'],
  ]) {
    const { handler } = await setUp(t, say('Hi'), { limits: { messagesPerMinute: 1 } });
    const url = await listen(t, mounts.Express(handler).set('trust proxy', trusted));
    await read(send(url, { message: 'Hi' }, { 'x-forwarded-for': '192.0.2.1' }));
    assert.equal((await read(send(url, { message: 'Hi' }, { 'x-forwarded-for': '192.0.2.2' }))).code, second);
  }
});

/** The packages that importing `entry` loads at once. */
async function eagerImports(entry) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, lib: { entry, formats: ['es'] }, rolldownOptions: { external: /^[@a-z][^.]*$/ } },
  });
  const loaded = new Set([output.find(({ isEntry }) => isEntry).fileName]);
  for (const name of loaded)
    for (const imported of output.find(({ fileName }) => fileName === name)?.imports ?? [])
      loaded.add(imported);
  return [...loaded];
}

test('the server and adapter entries load nothing from Node or from a provider', async () => {
  const server = await eagerImports('src/server/index.ts');
  assert.ok(server.includes('@cfworker/json-schema'));
  const all = [...server, ...(await eagerImports('src/adapters/index.ts'))];
  assert.deepEqual(
    all.filter((name) => /^(node:|@aws-sdk|@smithy|@hono|redis)/.test(name)),
    [],
  );
});
