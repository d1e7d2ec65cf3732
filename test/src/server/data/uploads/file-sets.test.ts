import assert from 'node:assert/strict';
import { test } from 'node:test';
import iconv from 'iconv-lite';
import { memoryStore } from '../../../../../src/server/index.js';
import { ann, upload, workbook } from '../../../../support/files.js';
import { byHeader, outline, post, say, setUp, show } from '../../../../support/handler.js';

const open = (t, replies, options = {}) =>
  setUp(t, replies, { attachments: true, identify: byHeader, ...options });
const table = (data_ref) => ({ content: [show({ type: 'table', data_ref })] });
const setsIn = ({ events }) =>
  Object.fromEntries(events.filter(({ type }) => type === 'data').map(({ name, rows }) => [name, rows]));
const totalOf = (set) => ({ queries: [{ set, query: { values: { Sum: 'sum(Total)' } } }], time_zone: 'UTC' });

test('a file becomes a set of its name: the model gets its first rows and its notes, and a later answer its rows', async (t) => {
  const { handler, ask, requests, errors } = await open(t, [say('Seen'), table('costs')]);
  const file = await upload(handler, 'Costs.csv', 'Day;Total\n03/04/2025;12,50\n05/06/2025;7');
  const note = { type: 'ambiguousDate', column: 'Day', row: 2, value: '03/04/2025' };
  assert.deepEqual(file.sheets, [{ name: '', rowCount: 2, headers: ['Day', 'Total'], notes: [note] }]);
  await ask('Look', { headers: ann, attachments: [file.id] });
  const told = outline(requests[0]).flat().join('\n');
  assert.match(told, /"data_ref":"costs".*"row_count":2.*12\.5.*day and month cannot be told apart/);
  assert.doesNotMatch(JSON.stringify(requests[0].body.messages), /"document"/);
  assert.deepEqual(setsIn(await ask('Show it', { headers: ann })), {
    costs: [
      ['03/04/2025', 12.5],
      ['05/06/2025', 7],
    ],
  });
  assert.deepEqual(errors, []);
});

test('each sheet is a set, and no file takes the name of another set', async (t) => {
  const replies = [
    {
      content: [
        show(
          ...['costs', 'costs_2', 'costs_q1', 'costs_q2'].map((data_ref) => ({ type: 'table', data_ref })),
        ),
      ],
    },
  ];
  const { handler, ask } = await open(t, replies, { data: { costs: [{ N: 0 }] } });
  const files = [
    await upload(handler, 'costs.tsv', 'N\n1'),
    await upload(handler, 'Costs.xlsx', workbook({ Q1: [['N'], [2]], Q2: [['N'], [3]] })),
  ];
  const answer = await ask('All', { headers: ann, attachments: files.map(({ id }) => id) });
  assert.deepEqual(setsIn(answer), { costs: [[0]], costs_2: [[1]], costs_q1: [[2]], costs_q2: [[3]] });
});

test('a large file is only queried, by its owner alone, and is downloaded as it came', async (t) => {
  const text = `Item,Total\n${`${'x'.repeat(100)},0.10\n`.repeat(50_000)}`;
  const { handler, ask, op } = await open(t, [table('orders')], { store: memoryStore({ maxDataSize: 1e6 }) });
  const { id } = await upload(handler, 'orders.csv', text);
  assert.deepEqual(setsIn(await ask('Sum it', { headers: ann, attachments: [id] })), { orders: [] });
  assert.deepEqual((await op('query', totalOf('orders'), ann)).results[0].rows, [[5000]]);
  assert.match((await op('query', totalOf('orders'), { 'x-user': 'bob' })).results[0].error, /no data set/);
  assert.equal(await (await handler(post({ op: 'download', id }, ann))).text(), text);
  await op('delete_conversation', {}, ann);
  assert.match((await op('query', totalOf('orders'), ann)).results[0].error, /no data set/);
});

test('a sheet is read again from its file after it has left memory', async (t) => {
  const { handler, ask, op } = await open(t, [say('Seen')]);
  const { id } = await upload(handler, 'costs.csv', 'Total\n1\n2');
  await ask('Look', { headers: ann, attachments: [id] });
  // Before a large file is read, the others make room for it.
  await upload(handler, 'large.csv', `Note\n${'x'.repeat(10_000_001)}`);
  assert.deepEqual((await op('query', totalOf('costs'), ann)).results[0].rows, [[3]]);
});

test('other text reaches the model in UTF-8, as does a CSV file that is no table', async (t) => {
  const { handler, ask, requests } = await open(t, [say('Seen')]);
  const texts = ['Grüße aus Köln, für 12 €', '日付と地域ごとの売上をまとめました', 'a,b\n1,2\n3,4,é'];
  const ids = [];
  for (const [at, [name, encoding]] of [
    ['a.txt', 'win1252'],
    ['b.md', 'sjis'],
    ['c.csv', 'utf16'],
  ].entries())
    ids.push((await upload(handler, name, iconv.encode(texts[at], encoding))).id);
  await ask('Read', { headers: ann, attachments: ids });
  const documents = requests[0].body.messages.flatMap(({ content }) =>
    content.flatMap(({ document }) => document ?? []),
  );
  assert.deepEqual(
    documents.map(({ source }) => source.text),
    texts,
  );
});

test('a file past a limit, or a broken workbook, is refused with its cause', async (t) => {
  const { handler } = await open(t, []);
  const refusal = async (name, body) =>
    upload(handler, name, body).then(({ status, code }) => [status, code]);
  assert.deepEqual(await refusal('wide.csv', 'a,'.repeat(600)), [413, 'too_large']);
  assert.deepEqual(await refusal('broken.xlsx', workbook({ A: [['N']] }).subarray(0, 300)), [
    415,
    'unreadable_file',
  ]);
  assert.deepEqual(await refusal('blank.csv', ',,\n\n'), [415, 'unreadable_file']);
  assert.equal((await refusal('long.csv', Buffer.alloc(50_000_001, 'a')))[0], 413);
});
