import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toStandardJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { z } from 'zod';
import { defineBlock } from '../../registry/define-block.js';
import { Ajv } from 'ajv';
import { memberSchemas } from '../../registry/schema/schema.js';
import { validateBuiltIn } from '../../registry/schema/validate.js';
import { builtInBlocks, createRegistry } from '../../registry/blocks/index.js';
import { toolSpec } from '../../registry/tool/spec.js';
import { toolPrompt } from '../../registry/tool/prompt.js';
import { readAnswer } from '../../src/answer/read-answer.js';
import { outline } from '../support/answers.js';

const rating = (schema, more = {}) =>
  defineBlock({ kind: 'rating', description: 'Stars out of five.', height: 40, schema, ...more });
const resolveWith = async (blocks, options) =>
  outline(await readAnswer(JSON.stringify(blocks), { registry: createRegistry(options) }));

const schemas = {
  'JSON Schema': {
    type: 'object',
    properties: { stars: { type: 'integer', minimum: 1, maximum: 5 }, note: { type: 'string' } },
    required: ['stars'],
  },
  Zod: z.object({ stars: z.number().int().min(1).max(5), note: z.string().optional() }),
  Valibot: toStandardJsonSchema(
    v.object({
      stars: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(5)),
      note: v.optional(v.string()),
    }),
  ),
};

for (const [name, schema] of Object.entries(schemas)) {
  test(`a block with a ${name} schema is validated, repaired and degraded like a built-in one`, async () => {
    const blocks = await resolveWith(
      [
        { type: 'Rating', stars: '4', innerHTML: '<b>' },
        { type: 'rating', stars: 4, note: ['Good'] },
        { type: 'rating', stars: 9 },
      ],
      { blocks: [rating(schema)] },
    );
    assert.deepEqual(
      blocks.map(({ level, props, text }) => [level, props, text]),
      [
        [1, { stars: 4 }, ''],
        [2, { stars: 4 }, 'Note: Good'],
        [3, {}, 'Stars: 9'],
      ],
    );
  });
}

test('the usual Zod constructs give the values that Zod would', async () => {
  const point = z.object({ x: z.number() }).meta({ id: 'Point' });
  const schema = z.object({
    size: z.enum(['s', 'm']).default('m'),
    owner: z.string().nullable(),
    note: z.string().nullish(),
    from: point,
    stops: z.array(point),
    pair: z.tuple([z.string(), z.number()]),
    value: z.union([z.string(), z.number()]),
    scores: z.record(z.string(), z.number()),
    shape: z.discriminatedUnion('is', [
      z.object({ is: z.literal('dot') }),
      z.object({ is: z.literal('box'), side: z.number() }),
    ]),
  });
  const input = {
    owner: null,
    from: { x: 1 },
    stops: [{ x: 2 }],
    pair: ['a', 1],
    value: 3,
    scores: { a: 1 },
    shape: { is: 'box', side: 2 },
  };
  const [block] = await resolveWith([{ type: 'rating', ...input }], { blocks: [rating(schema)] });
  assert.deepEqual([block.level, block.props], [1, schema.parse(input)]);
});

test('a URL that the page does not allow never reaches a custom block', async () => {
  const schema = z.object({
    stars: z.number(),
    source: z.url().nullish(),
    photos: z.array(z.string().meta({ role: 'image' })),
  });
  const block = {
    type: 'rating',
    stars: 4,
    source: 'https://no.test/a',
    photos: ['/ok.png', 'https://no.test/b'],
  };
  const registry = createRegistry({ blocks: [rating(schema)] });
  const answer = await readAnswer(JSON.stringify(block), {
    registry,
    allowsUrl: (_, url) => url.startsWith('/'),
  });
  const [{ level, props, text, faults }] = outline(answer);
  assert.deepEqual([level, props, text], [2, { stars: 4, photos: ['/ok.png'] }, 'Source: https://no.test/a']);
  assert.deepEqual(faults, [
    { reason: 'link-refused', field: 'source' },
    { reason: 'image-refused', field: 'photos[1]' },
  ]);
});

test('a custom block has a place in the tool, and an omitted or deprecated one has none', async () => {
  const blocks = [rating(schemas.Zod), rating(schemas.Zod, { kind: 'old_rating', deprecated: true })];
  const registry = createRegistry({ blocks, omit: ['email'] });
  const offered = JSON.stringify(toolSpec({ registry })) + toolPrompt({ registry });
  assert.match(offered, /Stars out of five/);
  assert.doesNotMatch(offered, /old_rating|"subject"/);
  const drawn = await resolveWith(
    [
      { type: 'old_rating', stars: 2 },
      { type: 'email', subject: 'Hi', html: '<p>There</p>' },
    ],
    { blocks, omit: ['email'] },
  );
  assert.deepEqual(
    drawn.map(({ level, text }) => [level, text]),
    [
      [1, ''],
      [3, 'Hi\nThere'],
    ],
  );
});

test('a custom block replaces the built-in one of its kind, aliases included', async () => {
  const schema = { type: 'object', properties: { words: { type: 'string', aliases: ['text'] } } };
  const [block] = await resolveWith([{ type: 'text', text: 'Hi' }], {
    blocks: [rating(schema, { kind: 'text_block' })],
  });
  assert.deepEqual([block.type, block.props], ['text_block', { words: 'Hi' }]);
});

test('a definition that cannot work is refused with its cause', () => {
  assert.throws(() => rating({ type: 'string' }), /a schema of type "object"/);
  assert.throws(() => rating(schemas.Zod, { height: undefined }), /a height/);
  assert.throws(() => rating(schemas.Zod, { tag: 'div' }), /custom element/);
  assert.throws(() => rating(z.object({ innerHTML: z.string() })), /"innerHTML"/);
  assert.throws(() => rating(v.object({})), /toStandardJsonSchema/);
  assert.throws(() => createRegistry({ omit: ['emial'] }), /"emial"/);
});

test('a custom block that names a data set gets its rows', async () => {
  const gauge = (kind, rows) =>
    defineBlock({
      kind,
      description: 'A gauge',
      height: 40,
      schema: { type: 'object', properties: { data_ref: { type: 'string' }, ...rows } },
    });
  const registry = createRegistry({
    blocks: [gauge('objects'), gauge('arrays', { rows: { type: 'array', items: { type: 'array' } } })],
  });
  const input = JSON.stringify([
    { type: 'objects', data_ref: 'sales' },
    { type: 'arrays', data_ref: 'sales' },
    { type: 'objects', data_ref: 'lost' },
  ]);
  const [objects, arrays, lost] = (
    await readAnswer(input, { registry, data: { sales: [{ month: 'May' }] } })
  ).blocks();
  assert.deepEqual(
    [objects.props.rows, arrays.props.rows, arrays.props.headers],
    [[{ month: 'May' }], [['May']], ['month']],
  );
  assert.equal(lost.faults[0].reason, 'data-missing');
});

test('the compiled validators cover every keyword of every node of every built-in schema', () => {
  const nodesOf = (schema) => [schema, ...memberSchemas(schema).flatMap(nodesOf)];
  const walked =
    /^(properties|additionalProperties|required|items|description|default|deprecated|aliases|role|asText|inline|keepsEmpty|joinsList|shorthand|defaultFrom|examples)$/;
  const ajv = new Ajv({ allowUnionTypes: true });
  for (const node of builtInBlocks.flatMap(({ schema }) => nodesOf(schema))) {
    const own = Object.fromEntries(Object.entries(node).filter(([keyword]) => !walked.test(keyword)));
    assert.deepEqual(
      Object.keys(own).filter((keyword) => !/^(type|enum|pattern)$/.test(keyword)),
      [],
    );
    for (const value of ['', 'EUR', 'euros', 1.5, true, null, [], {}, ...(node.enum ?? [])])
      assert.equal(validateBuiltIn(node, value), ajv.validate(own, value), JSON.stringify([own, value]));
  }
});
