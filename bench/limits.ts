// How quickly input past each limit is refused. It runs itself again with the heap capped at 256 MB.
import { defaultRegistry } from '../registry/blocks/index.js';
import { Answer } from '../src/answer/answer.js';
import { readAnswer } from '../src/answer/read-answer.js';
import { uploadHeader } from '../src/model/files.js';
import { createHandler } from '../src/server/index.js';
import { readSource } from '../src/wire/read-source.js';
import { capHeap } from './lib/cap-heap.js';
import { callOf, noRateLimits, scriptedModel } from './lib/scripted-model.js';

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

async function compute(expr: string): Promise<string | undefined> {
  const answer = await readAnswer(JSON.stringify({ type: 'text_block', text: { expr } }));
  return answer.blocks()[0]!.faults[0]?.message;
}

const streamOf = (start: string, unit: string): ReadableStream =>
  ReadableStream.from(endless(start, unit)).pipeThrough(new TextEncoderStream());

const handler = createHandler({
  model: scriptedModel(() => callOf('generateUI', { blocks: [{ type: 'card', title: 'Hi' }] })),
  identify: () => ({ id: 'ann' }),
  attachments: true,
  limits: noRateLimits,
  onError() {},
});

async function post(body: BodyInit, headers = {}): Promise<string> {
  const init = { method: 'POST', body, duplex: 'half', headers };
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
  'request body': () => post(streamOf('{"message":"', 'word ')),
  'message length': () => post(JSON.stringify({ message: 'word '.repeat(10_000) })),
  'an upload': () => post(streamOf('', 'word '), { [uploadHeader]: 'name=a.txt' }),
  "a page's context": () =>
    post(JSON.stringify({ message: 'Hi', context: { text: 'word '.repeat(20_000) } })),
  "a page's transcript": () => post(JSON.stringify({ message: 'Hi', transcript: Array(40_000).fill({}) })),
  'an expression: source': () => compute('1+'.repeat(1_000_000)),
  'an expression: items': () => compute('range(0, 1e9).length'),
  'an expression: steps': () => compute('sum(range(0, 200000), a => sum(range(0, 200000)))'),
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

// What one owner can make the server keep is bounded too.
for (let count = 0; count < 1200; count++) await post('{"message":"Hi"}');
for (let count = 0; count < 100; count++)
  await post('word '.repeat(800_000), { [uploadHeader]: 'name=a.txt' });
await handler.drain();
const { length } = await handler.conversations.list('ann');
console.log(
  `After 1,200 conversations and 400 MB of uploads from one user, under a 256 MB heap: ${length} conversations.`,
);
