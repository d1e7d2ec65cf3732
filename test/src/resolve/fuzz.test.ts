import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { defaultRegistry } from '../../../registry/blocks/index.js';
import { Answer } from '../../../src/answer/answer.js';
import { Parser } from '../../../src/parse/parser.js';
import { encodeEvent } from '../../../src/wire/events.js';
import { readSource } from '../../../src/wire/read-source.js';
import {
  blocksArbitrary,
  outline,
  read,
  sizesArbitrary,
  slip,
  slipArbitrary,
} from '../../support/answers.js';

// `npm run fuzz` raises this to 100,000.
const numRuns = Number(process.env.FUZZ_RUNS ?? 1000);
const check = (property, share = 1) =>
  fc.assert(property, { seed: 2027, numRuns: Math.ceil(numRuns * share) });
const showsSomething = (blocks) =>
  blocks.some(({ props, text, faults }) => text || faults.length || Object.keys(props).length);

test('valid JSON parses to the same values as JSON.parse', () => {
  check(
    fc.property(fc.json({ maxDepth: 6, stringUnit: 'binary' }), sizesArbitrary, (json, sizes) => {
      const text = `{"value": ${json}, "__proto__": [1.10, 1e3, -0]}`;
      const parser = new Parser();
      for (let at = 0, index = 0; at < text.length;)
        parser.write(text.slice(at, (at += sizes[index++ % sizes.length])));
      parser.end();
      assert.equal(JSON.stringify(parser.roots), JSON.stringify([JSON.parse(text)]));
      assert.equal(parser.errors + parser.repairs, 0);
    }),
    0.5,
  );
});

test('chunking never changes the result, for valid, broken and cut answers', () => {
  const wrappers = fc.constantFrom(['', ''], ['\ufeffHere:\n```json\n', '\n```\nDone.']);
  check(
    fc.property(
      blocksArbitrary,
      fc.array(slipArbitrary, { maxLength: 3 }),
      fc.option(fc.nat(), { freq: 2 }),
      wrappers,
      sizesArbitrary,
      (blocks, slips, cut, [before, after], sizes) => {
        const whole = slips.reduce(slip, before + JSON.stringify({ blocks }) + after);
        const text = cut === null ? whole : whole.slice(0, cut % whole.length);
        assert.deepEqual(outline(read(text, { sizes })), outline(read(text)));
      },
    ),
    0.5,
  );
});

test('no prefix of an answer throws or leaves a blank, and its whole blocks stay', () => {
  check(
    fc.property(blocksArbitrary, (blocks) => {
      const text = JSON.stringify({ blocks });
      const first = outline(read(JSON.stringify([blocks[0]])));
      const firstEnd = '{"blocks":['.length + JSON.stringify(blocks[0]).length;
      for (let length = '{"blocks":[{'.length; length <= text.length; length++) {
        const shown = outline(read(text.slice(0, length)));
        assert.ok(showsSomething(shown), text.slice(0, length));
        assert.ok(shown.every(({ state }) => state === 'done'));
        if (length >= firstEnd) assert.deepEqual(shown.slice(0, first.length), first);
      }
    }),
    0.02,
  );
});

test('a slip inside one block costs no other block', () => {
  check(
    fc.property(
      blocksArbitrary,
      fc.nat(),
      slipArbitrary,
      fc.constantFrom(0, 2),
      (blocks, pick, change, indent) => {
        const texts = blocks.map((block) => JSON.stringify(block, null, indent));
        const touched = pick % texts.length;
        const shown = outline(
          read(`{"blocks":[${texts.with(touched, slip(texts[touched], change)).join(',')}]}`),
        );
        const expected = texts.filter((_, index) => index !== touched).flatMap((text) => outline(read(text)));
        let found = 0;
        for (const block of shown) if (JSON.stringify(block) === JSON.stringify(expected[found])) found++;
        assert.equal(found, expected.length, slip(texts[touched], change));
      },
    ),
  );
});

test('a damaged wire stream ends once, and shows something or says why not', async () => {
  await check(
    fc.asyncProperty(blocksArbitrary, slipArbitrary, sizesArbitrary, async (blocks, change, sizes) => {
      const deltas = JSON.stringify({ blocks }).match(/[^]{1,40}/gu);
      const events = [
        { type: 'start', id: 'a' },
        ...deltas.map((delta) => ({ type: 'tool_input', delta })),
        { type: 'end' },
      ];
      const bytes = new TextEncoder().encode(slip(events.map(encodeEvent).join(''), change));
      const chunks = async function* () {
        for (let at = 0, index = 0; at < bytes.length;)
          yield bytes.slice(at, (at += 4 * sizes[index++ % sizes.length]));
      };
      const answer = new Answer(defaultRegistry);
      await readSource(chunks(), (event) => answer.push(event), { onError: assert.ifError });
      assert.equal(answer.events.filter(({ type }) => type === 'end').length, 1);
      assert.ok(answer.failure || showsSomething(outline(answer)));
    }),
    0.3,
  );
});
