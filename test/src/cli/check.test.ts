import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { defaultRegistry as registry } from '../../../registry/blocks/index.js';
import { linesOf, readSaved, savedAnswers } from '../../../src/cli/check/saved-answers.js';
import { parseThreshold } from '../../../src/cli/check/thresholds.js';
import { encodeEvent } from '../../../src/wire/events.js';
import { customConfig, fromRoot, genui, scratch, start } from '../../support/cli.js';

const mixPath = 'test/fixtures/mix.jsonl';
const mix = readFileSync(fromRoot(mixPath), 'utf8');
const expected = JSON.parse(readFileSync(fromRoot('test/fixtures/mix-rates.json'), 'utf8'));

test('a known mix gives each rate exactly, and every block in document order', async () => {
  const { out, err, status } = await genui(['check', '--json', mixPath]);
  const { blocks, rates } = JSON.parse(out, (key, value) => (key === 'degraded' ? undefined : value));
  assert.deepEqual([status, err], [0, '']);
  assert.deepEqual(rates, expected);
  assert.equal(
    blocks.map(({ type, level }) => `${type}:${level}`).join(' '),
    'text_block:1 key_value_list:1 table:1 table:2 hologram:3 text_block:1 card_list:1 product_card:1 ' +
      'product_card:3 card:1 table:1 text_block:1 key_value_list:2 text_block:1 card:3 text_block:1',
  );
  assert.deepEqual(
    [blocks[8].line, blocks[8].path, blocks[8].faults],
    [5, '0.1', [{ reason: 'missing-field', field: 'price' }]],
  );
});

test("it evaluates expressions with a snapshot's inputs, and says why one fails", async () => {
  const blocks = [
    { type: 'controls', fields: [{ name: 'people', label: 'People', kind: 'number', default: 2 }] },
    { type: 'text_block', text: { expr: '60 / people' } },
  ];
  const events = [{ type: 'tool_input', delta: JSON.stringify(blocks) }];
  const log = [{}, { people: 0 }].map((values) => JSON.stringify({ genui_snapshot: 1, events, values }));
  const { out } = await genui(['check'], log.join('\n'));
  assert.match(
    out,
    /^stdin:2: block 1 \(text_block\) is level 2: compute-failed at text \(It gives Infinity.\)\n\n/,
  );
});

test('the report names each fault, and a limit sets the exit status', async () => {
  const over = await genui(['check', '--max', 'level3=10%', '--max', 'Table.level2=0.5', mixPath]);
  assert.match(over.out, /mix.jsonl:3: block 0 \(table\) is level 2: ragged-rows at rows\[1\]/);
  assert.match(over.out, /^all +16 +12\.5% +18\.75% /m);
  assert.deepEqual([over.status, over.err], [1, 'Over the limit level3=10%: it is 18.75%.\n']);

  const within = await genui(
    ['check', '--quiet', '--max', 'degraded=31.25%', '--max', 'chart.level2=0'],
    mix,
  );
  assert.equal(within.status, 0);
  assert.match(within.out, /^10 answers, 16 blocks\n/);
});

test('a limit that could never trip is refused', () => {
  for (const [limit, message] of [
    ['level4=1%', /must be one of/],
    ['level3=5', /% sign/],
    ['tabel.level3=0', /no block "tabel"/],
    ['table.parseFailure=0', /must be one of/],
    ['5%', /not a limit/],
  ])
    assert.throws(() => parseThreshold(limit, registry), message);
});

test('a log saved on Windows reads the same', async () => {
  const windows = `\uFEFF\r\n${mix.replaceAll('\n', '\r\n\r\n')}`;
  const [clean, saved] = await Promise.all(
    [mix, windows].map((log) => genui(['check', '--json', '--quiet'], log)),
  );
  assert.deepEqual(saved, clean);
});

const [card, note] = [
  { type: 'card', title: 'A' },
  { type: 'text', text: 'B' },
];
const [one, two, envelope] = [card, note, { blocks: [card, note] }].map((value) => JSON.stringify(value));
const pretty = JSON.stringify({ blocks: [card, note] }, null, 2);
const events = [{ type: 'tool_input', delta: envelope }, { type: 'end' }];
const wire = [{ type: 'heartbeat' }, ...events].map(encodeEvent).join('');
const snapshot = { genui_snapshot: 1, events, views: {}, actions: {} };

// The levels of each answer's blocks, then the layout if the guess is in doubt.
const files = {
  'a pretty-printed answer': [pretty, '11'],
  'the same, cut': [pretty.slice(0, -14), '13'],
  'the same, fenced in prose': [`Here:\n\`\`\`json\n${pretty}\n\`\`\`\n`, '111'],
  'one line, fenced': [`\`\`\`json\n${envelope}\n\`\`\``, '11'],
  'several pretty-printed answers': [`${pretty}\n${pretty}\n`, '11 11'],
  'pretty-printed blocks': [[card, note].map((block) => JSON.stringify(block, null, 2)).join('\n'), '11'],
  'an envelope with one block a line': [`{"blocks": [\n${one},\n${two}\n]}`, '11'],
  'the same, without commas': [`{"blocks": [\n${one}\n${two}\n]}`, '11'],
  'a list on a line of its own': [`{"blocks":\n[${one}]\n}`, '1'],
  'blocks, one a line': [`${one}\n${two}\n`, '11 answer?'],
  'a thousand of them': [`${one}\n`.repeat(1001), `${'1 '.repeat(1001)}log?`],
  'a log': [`${envelope}\n[${one}]\n${one}\nSorry.\n`, '11 1 1 1'],
  'a log whose first line is cut': [`${envelope.slice(0, 11)}\n${envelope}\n${envelope}`, ' 11 11'],
  'a log with prose before each answer': [`See: ${envelope}\n`.repeat(2), '111 111'],
  'joined files': [`\uFEFF${envelope}\r\uFEFF${envelope}\r`, '11 11'],
  'a log of strings': [[pretty, wire].map((answer) => JSON.stringify(answer)).join('\n'), '11 11'],
  'a log of records': [`{"at":1,"answer":${envelope}}\n{"name":"generateUI","input":${envelope}}`, '11 11'],
  'a snapshot': [JSON.stringify(snapshot, null, 2), '11'],
  'a log of snapshots': [`${JSON.stringify(snapshot)}\n`.repeat(2), '11 11'],
  'a wire stream': [wire.replaceAll('\n', '\r\n'), '11'],
  'two wire streams': [wire + wire, '11 11'],
};

async function levelsIn(content, layout?) {
  const found = [];
  const doubts = [];
  const lines = linesOf(Readable.from(content.match(/[^]{1,7}/g)), registry.policy.maxLength);
  for await (const saved of savedAnswers(lines, {
    registry,
    layout,
    onDoubt: (as) => doubts.push(`${as}?`),
  })) {
    const blocks = (await readSaved(saved.text, { registry })).blocks();
    found.push(blocks.map(({ level }) => level).join(''));
  }
  return [...found, ...doubts].join(' ');
}

for (const [name, [content, levels]] of Object.entries(files))
  test(`it tells ${name}`, async () => assert.equal(await levelsIn(content), levels));

test('a layout that is given is not guessed', async () => {
  assert.equal(await levelsIn(`${one}\n${two}`, 'log'), '1 1');
  assert.equal(await levelsIn(`${envelope}\n${envelope}`, 'answer'), '1111');
});

test('an endless line is not kept', async () => {
  const lengths = [];
  for await (const line of linesOf(Readable.from([...Array(100).fill('x'.repeat(10)), '\nnext']), 25))
    lengths.push(line.length);
  assert.deepEqual(lengths, [30, 4]);
});

test("a model's text cannot act on the terminal", async () => {
  const type = 'x\u001b[2J\u009b\u202e\nfake';
  const input = JSON.stringify([{ type, title: 'T' }]);
  const [plain, json] = await Promise.all([genui(['check'], input), genui(['check', '--json'], input)]);
  for (const { out } of [plain, json]) assert.doesNotMatch(out, /[^\n -~]|^fake/m);
  assert.equal(JSON.parse(json.out).blocks[0].type, type);
});

test('input that cannot be read is named, with status 2', async (t) => {
  const cases = [
    [['nowhere.json'], /no file nowhere.json/],
    [['test'], /test is a directory/],
    [[scratch(t, 'wide.json', Buffer.from(`\uFEFF${mix}`, 'utf16le'))], /UTF-16.*Save it as UTF-8/],
    [[scratch(t, 'blank.json', '\uFEFF\r\n')], /blank.json: it is empty/],
    [['--as', 'csv'], /answer, log/],
  ];
  for (const [args, message] of cases) {
    const { out, err, status } = await genui(['check', '--json', ...args]);
    assert.deepEqual([out, status], ['', 2]);
    assert.match(err, message);
  }
});

test("it takes a config's blocks and data, and a page's image hosts", async () => {
  const blocks = [
    { type: 'gauge', value: 1 },
    { type: 'gauge', value: 'high' },
    { type: 'table', data_ref: 'sales' },
    { ...card, image_url: 'https://cdn.test/a.png' },
    { ...card, image_url: 'https://other.test/a.png' },
  ];
  const args = ['check', '--json', '--config', customConfig, '--image-hosts', 'cdn.test'];
  const { out } = await genui(args, JSON.stringify(blocks));
  assert.deepEqual(
    JSON.parse(out).blocks.map(({ level }) => level),
    [1, 3, 1, 1, 2],
  );
});

test('a large log shows progress, and a reader who leaves does not change the status', async (t) => {
  const child = start(['check', '--max', 'level3=0', scratch(t, 'log', '[{"type":"x"}]\n'.repeat(10_000))]);
  child.stdout.once('data', () => child.stdout.destroy());
  const [err, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  assert.deepEqual([err, status], ['Checked 10,000 answers…\nOver the limit level3=0: it is 100%.\n', 1]);
});

test('a JSON array of answers is read as those answers', async () => {
  const answers = ['One', 'Two'].map((title) => ({ blocks: [{ type: 'card', title }] }));
  for (const indent of [0, 2]) {
    const { rates } = JSON.parse(
      (await genui(['check', '--json'], JSON.stringify(answers, null, indent))).out,
    );
    assert.deepEqual([rates.answers, rates.blocks, rates.degraded], [2, 2, 0]);
  }
});
