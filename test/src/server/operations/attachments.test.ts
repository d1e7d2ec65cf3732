import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler } from '../../../../src/server/index.js';
import { ann, png, upload } from '../../../support/files.js';
import { byHeader, outline, post, say, setUp } from '../../../support/handler.js';

const bob = { 'x-user': 'bob' };
const open = (t, replies = say('Seen'), options = {}) =>
  setUp(t, replies, { attachments: true, identify: byHeader, ...options });
const blocksOf = ({ body }, kind) =>
  body.messages.flatMap(({ content }) => content.flatMap((block) => block[kind] ?? []));

test('an upload is judged by what it is, and refused unless the handler takes that', async (t) => {
  const { handler } = await open(t);
  for (const [name, body, expected] of [
    ['PHOTO.JPG', png(), 'image/png'],
    ['notes.markdown', '# Hi', 'text/markdown'],
    ['page.png', '<script>alert(1)</script>', 415],
    ['logo.svg', '<svg/>', 415],
    ['wide.png', png(8001, 1), 415],
    ['report.pdf', 'Not a PDF', 415],
    ['program.txt', png(), 415],
    ['empty.txt', '', 415],
    ['long.txt', 'x'.repeat(4_500_001), 413],
  ]) {
    const { status, type } = await upload(handler, name, body);
    assert.equal(status === 200 ? type : status, expected, name);
  }
  assert.equal((await upload(handler, 'a.txt', 'x', {})).status, 401);
  assert.equal((await upload(handler, '../\u202Ea\n.txt', 'x')).name, '..a.txt');
  assert.equal(
    (await upload((await open(t, [], { attachments: undefined })).handler, 'a.png', png())).status,
    415,
  );
  assert.equal(
    (await upload((await open(t, [], { attachments: ['image/*', '.pdf'] })).handler, 'a.txt', 'x')).status,
    415,
  );
  assert.throws(() => createHandler({ attachments: ['mp4'] }), /"mp4", but the model reads only/);
});

test("a file is its owner's alone, is never served as a page, and goes with its conversation", async (t) => {
  const { handler, ask, op, requests } = await open(t);
  const { id } = await upload(handler, 'page.html', '<h1>Mine</h1>');
  const download = (headers) => handler(post({ op: 'download', id }, headers));
  assert.equal((await download(bob)).status, 404);
  assert.equal((await ask('Show it', { headers: bob, attachments: [id] })).code, 'unreadable_file');
  assert.equal(requests.length, 0);

  const own = await download(ann);
  assert.deepEqual(
    [own.headers.get('content-type'), own.headers.get('content-disposition'), await own.text()],
    ['application/octet-stream', 'attachment', '<h1>Mine</h1>'],
  );
  await ask('', { headers: ann, attachments: [id] });
  assert.equal((await handler.conversations.list('ann'))[0].title, 'page.html');
  assert.equal((await handler.conversations.file('ann', id)).name, 'page.html');
  await op('delete_conversation', {}, ann);
  assert.equal((await download(ann)).status, 404);
});

test('a request holds the latest files that Bedrock takes, and the model is told of the rest', async (t) => {
  const { handler, ask, requests, errors } = await open(t);
  const ids = [];
  for (const name of ['a.txt', 'a.txt', 'c.pdf', 'd.md', 'e.csv', 'f.docx'])
    ids.push(
      (await upload(handler, name, { pdf: '%PDF-1.7', ocx: 'PK\x03\x04' }[name.slice(-3)] ?? 'Words')).id,
    );
  assert.equal((await ask('All', { headers: ann, attachments: ids })).code, 'message_too_long');
  await ask('Five', { headers: ann, attachments: ids.slice(0, 5) });
  await ask('One more', { headers: ann, attachments: ids.slice(5) });
  assert.deepEqual(errors, []);
  assert.ok(blocksOf(requests[0], 'document').every(({ citations }) => citations.enabled));
  assert.deepEqual(
    blocksOf(requests[1], 'document').map(({ format }) => format),
    ['txt', 'pdf', 'md', 'csv', 'docx'],
  );
  assert.equal(outline(requests[1])[0][1], '[The user attached "a.txt", which you cannot see]');
});

test('a file that the model refuses does not spoil the rest of the conversation', async (t) => {
  const refusal = {
    refuse: 'ValidationException',
    status: 400,
    message: "This model doesn't support the image content block.",
  };
  const { handler, ask, requests } = await open(t, [refusal, say('Fine')]);
  const { id } = await upload(handler, 'a.png', png());
  assert.equal((await ask('Look', { headers: ann, attachments: [id] })).code, 'unreadable_file');
  assert.equal((await ask('Never mind', { headers: ann })).text, 'Fine');
  assert.deepEqual(blocksOf(requests[1], 'image'), []);
});

test('uploads are bounded for each client and each owner', async (t) => {
  const { handler } = await open(t, [], { limits: { uploadsPerDay: 3, filesPerOwner: 250_000 } });
  const kept = await upload(handler, 'b.txt', 'x', bob);
  const uploads = [];
  for (let count = 0; count < 4; count++) uploads.push(await upload(handler, 'a.txt', 'x'.repeat(100_000)));
  const held = await Promise.all(uploads.map(({ id = '' }) => handler.conversations.file('ann', id)));
  assert.deepEqual([held.map(Boolean), uploads[3].status], [[false, true, true, false], 429]);
  assert.ok(await handler.conversations.file('bob', kept.id));
  await handler.conversations.erase('ann');
  assert.equal(await handler.conversations.file('ann', uploads[2].id), undefined);
});
