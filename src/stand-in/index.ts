import { once } from 'node:events';
import { createServer, type Http2Session, type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime';
import { standInClient } from './client.js';
import { eventStreamType, playStream, wholeResponse } from './play.js';
import { requestFaults } from './rules.js';
import { readPrompt, type RequestBody, type Script, type ScriptedRefusal } from './script.js';

export type { Script, ScriptedAnswer, ScriptedReply, StandInRequest, Step, Tokens } from './script.js';

export interface StandInOptions {
  script: Script;
  /** By default there is no pacing. */
  tokensPerSecond?: number | undefined;
}

export interface StandIn {
  /** Pass it to `bedrock({ model, client })`. */
  client: BedrockRuntimeClient;
  url: string;
  close(): Promise<void>;
}

const route = /^\/model\/([^/]+)\/converse(-stream)?$/;

function sendJson(stream: ServerHttp2Stream, status: number, body: object, headers = {}): void {
  stream.respond({ ':status': status, 'content-type': 'application/json', ...headers });
  stream.end(JSON.stringify(body));
}

function refuse(stream: ServerHttp2Stream, { refuse, status, message = refuse }: ScriptedRefusal): void {
  sendJson(stream, status, { message }, { 'x-amzn-errortype': refuse });
}

async function respond(stream: ServerHttp2Stream, path: string, options: StandInOptions): Promise<void> {
  const [, encodedId, streamSuffix] = route.exec(path) ?? [];
  if (!encodedId) return refuse(stream, { refuse: 'UnknownOperationException', status: 404 });
  const closed = new AbortController();
  stream.once('close', () => closed.abort());
  const body = (await json(stream.iterator({ destroyOnReturn: false }))) as RequestBody;
  const modelId = decodeURIComponent(encodedId);
  const request = { modelId, streaming: !!streamSuffix, body, signal: closed.signal, ...readPrompt(body) };

  const [message] = requestFaults(request);
  const reply = message
    ? { refuse: 'ValidationException', status: 400, message }
    : await options.script(request);
  if ('refuse' in reply) return refuse(stream, reply);
  if ('recording' in reply) {
    stream.respond({ ':status': 200, 'content-type': eventStreamType });
    stream.end(reply.recording);
  } else if (request.streaming) await playStream(stream, reply, options.tokensPerSecond ?? Infinity);
  else sendJson(stream, 200, wholeResponse(reply));
}

/** Starts a server on loopback that plays scripted answers to the real SDK, in Bedrock's own formats. */
export async function startStandIn(options: StandInOptions): Promise<StandIn> {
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
  const client = standInClient(url);
  const close = async (): Promise<void> => {
    client.destroy();
    for (const session of sessions) session.destroy();
    await new Promise((resolve) => server.close(resolve));
  };
  return { client, url, close };
}
