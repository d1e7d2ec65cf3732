import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { bedrock } from '../../src/providers/bedrock/index.js';
import { startStandIn } from '../../src/providers/bedrock/stand-in/index.js';
import { createHandler } from '../../src/server/index.js';
import { claude, listen, talkTo } from './handler.js';

const pieces = (text) => text.match(/.{1,7}/gsu) ?? [];
const stopOf = ({ content, stopReason }) =>
  stopReason ?? (content.some(({ tool }) => tool) ? 'tool_use' : 'end_turn');
let calls = 0;

/** Each writes a stand-in's reply in its own format, and reads a request as a list of `[role, ...parts]`. */
const formats = {
  'OpenAI-compatible': {
    model: (url) => createOpenAICompatible({ name: 'local', baseURL: url, includeUsage: true })('qwen3'),
    *write(reply) {
      const chunk = (delta, finish_reason?) => ({ choices: [{ index: 0, delta, finish_reason }] });
      for (const [index, { text, reasoning, tool, input, fault, extra }] of reply.content.entries()) {
        if (fault) return yield fault;
        if (tool)
          yield chunk({
            tool_calls: [{ index, id: `call_${++calls}`, function: { name: tool, arguments: '' }, ...extra }],
          });
        for (const piece of pieces(text ?? reasoning ?? input))
          yield chunk(
            tool
              ? { tool_calls: [{ index, function: { arguments: piece } }] }
              : { [text ? 'content' : 'reasoning_content']: piece },
          );
      }
      yield chunk({}, { tool_use: 'tool_calls', end_turn: 'stop', max_tokens: 'length' }[stopOf(reply)]);
      yield {
        choices: [],
        usage: { prompt_tokens: 30, completion_tokens: 5, prompt_tokens_details: { cached_tokens: 20 } },
      };
    },
    read({ messages }) {
      const said = [];
      for (const { role, content, reasoning_content, tool_calls = [] } of messages.filter(
        ({ role }) => role !== 'system',
      )) {
        const own = Array.isArray(content)
          ? content.map(({ text, type }) => text ?? type.replace('_url', ''))
          : [content];
        if (role !== 'tool')
          said.push([
            role[0],
            ...[reasoning_content && 'reasoning', ...own].filter(Boolean),
            ...tool_calls.map(() => 'call'),
          ]);
        else if (said.at(-1)[0] === 'u') said.at(-1).push('result');
        else said.push(['u', 'result']);
      }
      return said;
    },
  },
  Anthropic: {
    model: (url) => createAnthropic({ baseURL: url, apiKey: 'dummy' })('claude-sonnet-5'),
    *write(reply) {
      yield {
        type: 'message_start',
        message: { id: 'msg', usage: { input_tokens: 10, cache_read_input_tokens: 20 } },
      };
      for (const [index, { text, reasoning, tool, input, fault, citation }] of reply.content.entries()) {
        if (fault) return yield fault;
        const delta = (delta) => ({ type: 'content_block_delta', index, delta });
        const content_block = tool
          ? { type: 'tool_use', id: `toolu_${++calls}`, name: tool, input: {} }
          : text
            ? { type: 'text', text: '' }
            : { type: 'thinking', thinking: '' };
        yield { type: 'content_block_start', index, content_block };
        if (citation) yield delta({ type: 'citations_delta', citation });
        for (const piece of pieces(text ?? reasoning ?? input))
          yield delta(
            tool
              ? { type: 'input_json_delta', partial_json: piece }
              : text
                ? { type: 'text_delta', text: piece }
                : { type: 'thinking_delta', thinking: piece },
          );
        if (reasoning) yield delta({ type: 'signature_delta', signature: `signed ${reasoning}` });
        if (!reply.content[index + 1]?.fault) yield { type: 'content_block_stop', index };
      }
      yield { type: 'message_delta', delta: { stop_reason: stopOf(reply) }, usage: { output_tokens: 5 } };
      yield { type: 'message_stop' };
    },
    read: ({ messages }) =>
      messages.map(({ role, content }) => [
        role[0],
        ...content.map(({ type, text, thinking, signature }) => {
          if (thinking) assert.equal(signature, `signed ${thinking}`);
          return text ?? { thinking: 'reasoning', tool_use: 'call', tool_result: 'result' }[type] ?? type;
        }),
      ]),
  },
};

/** Plays `replies` on loopback. One may also be `{ status, body, headers }`, or `{ recording }` with the bytes of a stream. */
export async function startModelServer(t, format, replies) {
  const requests = [];
  const url = await listen(t, async (request, response) => {
    if (request.method === 'GET') return response.end('{"data":[]}');
    const body = await json(request);
    const reply = Array.isArray(replies) ? replies[requests.length] : replies;
    const closed = new Promise((resolve) => response.on('close', resolve));
    requests.push({
      body,
      closed,
      url: request.url,
      headers: request.headers,
      said: () => formats[format].read(body),
    });
    if (reply.status)
      return response
        .writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers })
        .end(JSON.stringify(reply.body));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of reply.recording ? [] : formats[format].write(reply)) {
      if (event === 'stall') return;
      if (event === 'drop') return response.write(':\n\n', () => setTimeout(() => response.destroy(), 100));
      if (event !== 'end') response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    // A recording may lack its last blank line.
    response.end(`${reply.recording ?? ''}\n\n`);
  });
  return { url, requests, model: formats[format].model(url) };
}

async function startBedrock(t, replies) {
  const requests = [];
  const names = { reasoningContent: 'reasoning', toolUse: 'call', toolResult: 'result' };
  const standIn = await startStandIn({
    script({ body, signal }) {
      const said = () =>
        body.messages.map(({ role, content }) => [
          role[0],
          ...content
            .filter((block) => !block.cachePoint)
            .map((block) => block.text ?? names[Object.keys(block)[0]] ?? Object.keys(block)[0]),
        ]);
      const closed = new Promise((resolve) => signal.addEventListener('abort', resolve));
      return replies[requests.push({ body, closed, said }) - 1];
    },
  });
  t.after(() => standIn.close());
  return { requests, model: bedrock({ model: claude, client: standIn.client }) };
}

export const providers = ['Bedrock', ...Object.keys(formats)];

/** The real handler and the provider's real SDK, against a loopback server that plays `replies` in order. */
export async function setUpWith(t, provider, replies, options = {}) {
  const server = await (provider === 'Bedrock'
    ? startBedrock(t, replies)
    : startModelServer(t, provider, replies));
  const errors = [];
  const handler = createHandler({ model: server.model, onError: (error) => errors.push(error), ...options });
  return { ...server, ...talkTo(handler), handler, errors };
}
