import { once } from 'node:events';
import { createServer, type Http2Session, type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ApplyGuardrailRequest, BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime';
import { loadSdk } from '../sdk.js';
import { standInClient } from './client.js';
import { applyGuardrail, guardAnswer, type ScriptedGuardrail } from './guardrail.js';
import { eventStreamType, playStream, wholeResponse } from './play.js';
import { requestFaults, signerAfter } from './rules.js';
import { readPrompt, type RequestBody, type Script, type ScriptedRefusal } from './script.js';

export type { ScriptedGuardrail } from './guardrail.js';
export type { Script, ScriptedAnswer, ScriptedReply, StandInRequest, Step, Tokens } from './script.js';

export interface StandInOptions {
  script: Script;
  /** By default there is no pacing. */
  tokensPerSecond?: number | undefined;
  /** By default, a guardrail passes everything. */
  guardrail?: ScriptedGuardrail | undefined;
}

export interface StandIn {
  /** Pass it to `bedrock({ model, client })`. */
  client: BedrockRuntimeClient;
  url: string;
  close(): Promise<void>;
}

const route = /^\/model\/([^/]+)\/converse(-stream)?$/;
const guardrailRoute = /^\/guardrail\/[^/]+\/version\/[^/]+\/apply$/;

function sendJson(stream: ServerHttp2Stream, status: number, body: object, headers = {}): void {
  stream.respond({ ':status': status, 'content-type': 'application/json', ...headers });
  stream.end(JSON.stringify(body));
}

function refuse(stream: ServerHttp2Stream, { refuse, status, message = refuse }: ScriptedRefusal): void {
  sendJson(stream, status, { message }, { 'x-amzn-errortype': refuse });
}

async function respond(stream: ServerHttp2Stream, path: string, options: StandInOptions): Promise<void> {
  const readBody = (): Promise<unknown> => json(stream.iterator({ destroyOnReturn: false }));
  if (guardrailRoute.test(path))
    return sendJson(
      stream,
      200,
      applyGuardrail((await readBody()) as ApplyGuardrailRequest, options.guardrail),
    );
  const [, encodedId, streamSuffix] = route.exec(path) ?? [];
  if (!encodedId) return refuse(stream, { refuse: 'UnknownOperationException', status: 404 });
  const closed = new AbortController();
  stream.once('close', () => closed.abort());
  const body = (await readBody()) as RequestBody;
  const modelId = decodeURIComponent(encodedId);
  const request = { modelId, streaming: !!streamSuffix, body, signal: closed.signal, ...readPrompt(body) };

  const [message] = requestFaults(request);
  const reply = message
    ? { refuse: 'ValidationException', status: 400, message }
    : await options.script(request);
  if ('refuse' in reply) return refuse(stream, reply);
  if ('recording' in reply) {
    stream.respond({ ':status': 200, 'content-type': eventStreamType });
    return void stream.end(reply.recording);
  }
  const answer = guardAnswer(reply, body, options.guardrail);
  const sign = signerAfter(body, body.messages?.length ?? 0);
  if (request.streaming) await playStream(stream, answer, sign, options.tokensPerSecond ?? Infinity);
  else sendJson(stream, 200, wholeResponse(answer, sign));
}

/** Starts a server on loopback that plays scripted answers to the real SDK, in Bedrock's own formats. */
export async function startStandIn(options: StandInOptions): Promise<StandIn> {
  // First, so that an SDK which cannot run leaves no server listening.
  await loadSdk();
  const sessions = new Set<Http2Session>();
  const server = createServer();
  server.on('session', (session) => {
    sessions.add(session);
    session.once('close', () => sessions.delete(session));
  });
  server.on('stream', (stream, headers) => {
    // A client that leaves mid-answer is no fault of the server's.
    stream.on('error', () => {});
    respond(stream, headers[':path'] ?? '', options).catch((error: unknown) => {
      if (stream.destroyed || stream.closed) return;
      if (stream.headersSent) stream.destroy();
      else
        refuse(stream, {
          refuse: 'ModelErrorException',
          status: 424,
          message: `The script failed: ${String(error)}`,
        });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = await standInClient(url);
  const close = async (): Promise<void> => {
    client.destroy();
    for (const session of sessions) session.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { client, url, close };
}
