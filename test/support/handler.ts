import { once } from 'node:events';
import { createServer } from 'node:http';
import { bedrock } from '../../src/providers/bedrock/index.js';
import { createHandler } from '../../src/server/index.js';
import { startStandIn } from '../../src/providers/bedrock/stand-in/index.js';
import { readSource } from '../../src/wire/read-source.js';

export const claude = 'us.anthropic.claude-sonnet-5';
export const nova = 'us.amazon.nova-2-lite-v1:0';
export const llama = 'us.meta.llama4-scout-17b-instruct-v1:0';

export const say = (text) => ({ content: [{ text }] });
export const call = (tool, input, id?) => ({ tool, input: JSON.stringify(input), id });
export const show = (...blocks) => call('generateUI', { blocks });
/** A call that writes these blocks and then never ends. */
export const unfinished = (...blocks) => ({
  content: [{ tool: 'generateUI', input: JSON.stringify({ blocks }).slice(0, -2) }, { fault: 'stall' }],
});

export const post = (body, headers = {}, init = {}) =>
  new Request('http://app.test/api', { method: 'POST', body: JSON.stringify(body), headers, ...init });

/** Reads an answer as the page does. `onEvent` may call its second argument to leave. */
export async function read(source, onEvent?) {
  const events = [];
  const reader = new AbortController();
  const emit = (event) => {
    events.push(event);
    onEvent?.(event, () => reader.abort());
  };
  await readSource(source, emit, { signal: reader.signal });
  const ofType = (type) => events.filter((event) => event.type === type);
  const inputs = {};
  for (const { id, delta } of ofType('tool_input')) inputs[id] = (inputs[id] ?? '') + delta;
  return {
    events,
    ofType,
    text: ofType('text')
      .map(({ delta }) => delta)
      .join(''),
    inputs: Object.values(inputs),
    code: ofType('error')[0]?.code,
    stopReason: ofType('end')[0]?.stop_reason,
    conversation: ofType('start')[0]?.conversation,
  };
}

/** One reader's side of one conversation. */
export function talkTo(handler) {
  let conversation;
  /** Sends the next message of one conversation. */
  const ask = async (message, { headers, onEvent, ...body } = {}) => {
    const answer = await read(handler(post({ message, conversation, ...body }, headers)), onEvent);
    conversation ??= answer.conversation;
    return answer;
  };
  const op = async (op, body = {}, headers = {}) =>
    (await handler(post({ op, conversation, ...body }, headers))).json();
  return { ask, op };
}

/** The real handler and SDK, against a stand-in that plays `replies` in order. */
export async function setUp(
  t,
  replies,
  { model = claude, bedrock: modelOptions = {}, guardrail, ...options } = {},
) {
  const requests = [];
  const errors = [];
  const standIn = await startStandIn({
    guardrail,
    script: (request) => {
      const reply = Array.isArray(replies) ? replies[requests.length] : replies;
      requests.push(request);
      return typeof reply === 'function' ? reply(request) : reply;
    },
  });
  const handler = createHandler({
    model: bedrock({ model, client: standIn.client, ...modelOptions }),
    onError: (error) => errors.push(error),
    ...options,
  });

  t.after(() => handler.drain(0).then(() => standIn.close()));

  return { handler, ...talkTo(handler), requests, errors, standIn };
}

export async function listen(t, listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export const aborted = (signal) => signal.aborted || once(signal, 'abort');

/** A request's messages in short: the role's initial, then each block's text or kind. */
export const outline = ({ body }) =>
  body.messages.map(({ role, content }) => [
    role[0],
    ...content.filter((block) => !block.cachePoint).map((block) => block.text ?? Object.keys(block)[0]),
  ]);

export const resultsIn = ({ body }) =>
  body.messages.flatMap(({ content }) => content.flatMap(({ toolResult }) => toolResult ?? []));

export const byHeader = (request) => {
  const id = request.headers.get('x-user');
  return id ? { id } : undefined;
};
