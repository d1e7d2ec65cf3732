// How quickly input past each limit is refused. It runs itself again with the heap capped at 256 MB.
import { defaultRegistry } from '../registry/blocks/index.js';
import { Answer } from '../src/answer/answer.js';
import { createHandler } from '../src/server/index.js';
import { readSource } from '../src/wire/read-source.js';
import { capHeap } from './lib/cap-heap.js';

capHeap(import.meta.url);

/** A source that never ends, so only a refusal can stop it. */
async function* endless(start: string, unit: string): AsyncGenerator<string> {
  const chunk = unit.repeat(Math.ceil(65_536 / unit.length));
  for (yield start; ;) yield chunk;
}

let stoppedAt = 0;

async function read(start: string, unit: string): Promise<string | undefined> {
  const answer = new Answer(defaultRegistry);
  const stop = new AbortController();
  await readSource(
    endless(start, unit),
    (event) => {
      answer.push(event);
      if (answer.overflowed) stop.abort();
    },
    { signal: stop.signal },
  );
  stoppedAt = performance.now();
  answer.push({ type: 'end' });
  answer.blocks();
  return answer.failure?.code;
}

async function post(body: BodyInit): Promise<string> {
  const handler = createHandler({ model: { stream() {} } as never, onError() {} });
  const init = { method: 'POST', body, duplex: 'half', headers: { 'content-type': 'application/json' } };
  return `HTTP ${(await handler(new Request('http://localhost/', init))).status}`;
}

const cases: Record<string, () => Promise<string | undefined>> = {
  '8 MB: one string': () => read('[{"type":"text","text":"', 'word '),
  '8 MB: escapes': () => read('[{"type":"text","text":"', '\\n'),
  '8 MB: table rows': () => read('[{"type":"table","headers":["A","B"],"rows":[', '["Item",12.5],'),
  '8 MB: chart values': () =>
    read('[{"type":"chart","chart_type":"line","series":[{"name":"A","values":[', '1234.56,'),
  '50,000 blocks: cards': () => read('[', '{"type":"card","title":"A title"},'),
  '50,000 blocks: empty ones': () => read('[', '{},'),
  '8 MB: after a syntax error': () => read('[{"type":"card" oops ', '[x] {y} '),
  '50,000 blocks: broken ones': () => read('[', '{"type":"card" x},'),
  '8 MB: prose': () => read('Hello ', 'word {a} [b] '),
  '8 MB: one wire event': () => read('data: {"type":"text","delta":"', 'word '),
  '8 MB: wire events': () => read('', 'data: {"type":"text","delta":"A few words. "}\n\n'),
  'depth 64': () => read('[{"type":"card","x":', '['),
  'request body': () =>
    post(ReadableStream.from(endless('{"message":"', 'word ')).pipeThrough(new TextEncoderStream())),
  'message length': () => post(JSON.stringify({ message: 'word '.repeat(10_000) })),
};

const rows = [];
for (const [limit, run] of Object.entries(cases).filter(([name]) => name.includes(process.env.ONLY ?? ''))) {
  const began = performance.now();
  const refusal = await run();
  const ended = performance.now();
  const refused = stoppedAt > began ? stoppedAt : ended;
  rows.push({
    limit,
    refusal,
    'refused, ms': Math.round(refused - began),
    'what came resolved, ms': Math.round(ended - refused),
  });
}
console.table(rows);
console.log('Target: under a second each.');
