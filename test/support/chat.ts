import { fixture, html, waitUntil } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { encodeEvent } from '../../src/wire/events.js';
import { deep, deepAll, visibleText } from './dom.js';

export const until = (condition, message = String(condition)) =>
  waitUntil(condition, message, { timeout: 15_000, interval: 10 });

/** Takes the place of `fetch` for each test. The test writes every answer itself, event by event. */
export function fakeServer() {
  const realFetch = window.fetch;
  const server: any = {};
  const fake = async (url, init) => {
    if (init.body instanceof File) return server.upload(init.body);
    const body = JSON.parse(init.body);
    if (body.op) return server.operations[body.op]?.(body) ?? new Response(null, { status: 400 });
    let controller;
    const stream = new ReadableStream({ start: (given) => void (controller = given) });
    const write = (...events) =>
      controller.enqueue(new TextEncoder().encode(events.map(encodeEvent).join('')));
    const call = { url, init, body, write, drop: () => controller.error(new TypeError('network error')) };
    server.calls.push(call);
    if (server.reply) write(...server.reply(body), { type: 'end' });
    return new Response(stream);
  };
  beforeEach(() => {
    sessionStorage.clear();
    localStorage.clear();
    Object.assign(server, {
      calls: [],
      operations: {},
      reply: ({ message }) => [start(), text(`Re: ${message}`)],
    });
    window.fetch = fake;
  });
  afterEach(() => (window.fetch = realFetch));
  /** Sends a message whose answer stays open. */
  server.hold = async (chat, message = 'Hello') => {
    const { reply, calls } = server;
    const count = calls.length;
    server.reply = undefined;
    const done = chat.send(message);
    await until(() => calls.length > count);
    server.reply = reply;
    return { ...calls.at(-1), done };
  };
  return server;
}

export const start = (more = {}) => ({ type: 'start', id: 'ans_1', conversation: 'conv_1', ...more });
export const text = (delta) => ({ type: 'text', delta });
export const blocks = (...list) => ({ type: 'tool_input', delta: JSON.stringify({ blocks: list }) });

export async function createChat(properties = {}) {
  const parent = await fixture(html`<div></div>`);
  const chat: any = Object.assign(document.createElement('genui-chat'), { endpoint: '/chat', ...properties });
  parent.append(chat);
  await chat.updateComplete;
  await until(() => chat.client.state.obstacle !== 'checking');
  await Promise.all(streamsOf(chat).map((stream) => stream.updateComplete));
  return chat;
}

/** What a reload does to a chat: it saves, and then hears nothing more. The end-to-end tests really reload. */
export function reload(chat, properties = {}) {
  chat.remove();
  chat.client.suspend();
  return createChat(properties);
}

export const streamsOf = (chat): any[] => [...chat.querySelectorAll('genui-stream')];
export const answersOf = (chat) => streamsOf(chat).map(visibleText);
export const part = (chat, name) => deep(chat, `[part=${name}]`);
export const buttons = (root, name) =>
  deepAll(root, 'button').filter((one) => (one.ariaLabel ?? visibleText(one)) === name && !one.hidden);

export async function typeInto(input, value) {
  input.value = value;
  input.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
  await Promise.resolve();
}

export function click(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return sendMouse({ type: 'click', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
}
