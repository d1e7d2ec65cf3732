import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { defineBlock } from '../../../registry/define-block.js';
import { createRegistry } from '../../../registry/blocks/index.js';
import { diffManifests } from '../../../src/contract/diff.js';
import { exportManifest } from '../../../src/contract/manifest.js';
import { customConfig, genui, scratch } from '../../support/cli.js';

const manifestOf = (schema) =>
  exportManifest(
    createRegistry({
      blocks: [defineBlock({ kind: 'gauge', description: 'A reading', height: 80, schema })],
    }),
  );
const brief = ({ changes }) =>
  changes.map(({ severity, first, path }) => `${severity} ${first} ${path}`).join('; ');

const before = manifestOf({
  type: 'object',
  properties: {
    value: { type: 'number', unit: 'cm', minimum: 0 },
    label: { type: 'string', aliases: ['caption'] },
    marks: { type: 'array', items: { $ref: '#/$defs/mark' } },
  },
  required: ['value'],
  $defs: { mark: { type: 'object', properties: { tone: { enum: ['good', 'bad'] } } } },
});

const rename = (fields, from, to, aliases) => (
  (fields[to] = { ...fields[from], aliases }),
  delete fields[from]
);
const edits = [
  ['nothing but the order', '', ({ blocks, tone }) => (blocks.reverse(), tone.enum.reverse())],
  ['a new optional field', 'safe renderer gauge.note', ({ fields }) => (fields.note = { type: 'string' })],
  ['a new block', 'safe renderer dial', ({ blocks, block }) => blocks.push({ ...block, kind: 'dial' })],
  [
    'a new required field',
    'breaking generator gauge.max',
    ({ fields, schema }) => ((fields.max = {}), schema.required.push('max')),
  ],
  ['a field made required', 'breaking generator gauge.label', ({ schema }) => schema.required.push('label')],
  ['a field made optional', 'safe renderer gauge.value', ({ schema }) => (schema.required = [])],
  ['a removed field', 'breaking generator gauge.label', ({ fields }) => delete fields.label],
  ['a changed type', 'breaking neither gauge.value', ({ fields }) => (fields.value = { type: 'string' })],
  ['a narrower type', 'breaking generator gauge.value', ({ fields }) => (fields.value.type = 'integer')],
  [
    'a wider type',
    'breaking renderer gauge.value',
    ({ fields }) => (fields.value.type = ['number', 'string']),
  ],
  ['a removed block', 'breaking generator gauge', ({ blocks }) => blocks.pop()],
  ['a deprecated block', 'safe either gauge', ({ block }) => (block.deprecated = true)],
  [
    'a block renamed with an alias',
    'safe renderer dial',
    ({ block }) => Object.assign(block, { kind: 'dial', aliases: ['gauge'] }),
  ],
  [
    'a field renamed with aliases',
    'safe renderer gauge.title',
    ({ fields }) => rename(fields, 'label', 'title', ['label', 'caption']),
  ],
  [
    'a field renamed without',
    'breaking generator gauge.label; safe renderer gauge.title',
    ({ fields }) => rename(fields, 'label', 'title', []),
  ],
  ['a removed alias', 'breaking generator gauge.label', ({ fields }) => delete fields.label.aliases],
  [
    'an alias that a new field takes',
    'breaking generator gauge.label; safe renderer gauge.caption',
    ({ fields }) => (fields.caption = {}),
  ],
  ['a lower depth limit', 'breaking generator policy.maxDepth', ({ policy }) => policy.maxDepth--],
  ['a higher depth limit', 'safe renderer policy.maxDepth', ({ policy }) => policy.maxDepth++],
  [
    'repairs turned off',
    'breaking generator policy.decodeStrings',
    ({ policy }) => (policy.decodeStrings = false),
  ],
  ['earlier folding', 'safe either policy.maxBlocks', ({ policy }) => (policy.maxBlocks = 10)],
  ["a block's description", 'meaning either gauge', ({ block }) => (block.description = 'A target')],
  ["a field's description", 'meaning either gauge.value', ({ fields }) => (fields.value.description = 'Net')],
  ['a changed unit', 'meaning either gauge.value', ({ fields }) => (fields.value.unit = 'mm')],
  ['a tighter bound', 'breaking generator gauge.value', ({ fields }) => (fields.value.minimum = 1)],
  ['a looser bound', 'safe renderer gauge.value', ({ fields }) => (fields.value.minimum = -1)],
  ['a new pattern', 'breaking generator gauge.label', ({ fields }) => (fields.label.pattern = '^a')],
  [
    'a new option behind a reference',
    'safe renderer gauge.marks[].tone',
    ({ tone }) => tone.enum.push('odd'),
  ],
  ['a removed option', 'breaking generator gauge.marks[].tone', ({ tone }) => tone.enum.pop()],
];

for (const [name, expected, edit] of edits) {
  test(`${name}: ${expected || 'no change'}`, () => {
    const after = structuredClone(before);
    const block = after.blocks.at(-1);
    const { schema } = block;
    edit({ ...after, block, schema, fields: schema.properties, tone: schema.$defs.mark.properties.tone });
    const diff = diffManifests(before, after);
    assert.equal(brief(diff), expected);
    assert.equal(diff.breaking, expected.includes('breaking'));
  });
}

test("a change inside one of Zod's unions is classed by itself", () => {
  const withPlace = (fields) => manifestOf(z.object({ place: z.object(fields).nullable() }));
  const diff = diffManifests(
    withPlace({ x: z.number() }),
    withPlace({ x: z.number(), y: z.number().optional() }),
  );
  assert.equal(brief(diff), 'safe renderer gauge.place.y');
});

test('changes that need opposite orders cannot ship together', () => {
  const after = exportManifest(createRegistry({ policy: { maxDepth: 4 } }));
  assert.equal(diffManifests(before, after).first, 'both');
});

test('genui diff compares what genui manifest exports', async (t) => {
  const [plain, custom] = await Promise.all([
    genui(['manifest']),
    genui(['manifest', '--config', customConfig]),
  ]);
  const old = scratch(t, 'old.json', `\uFEFF${plain.out.replaceAll('\n', '\r\n')}`);

  const safe = await genui(['diff', old, '-'], custom.out);
  assert.equal(safe.status, 0);
  assert.match(safe.out, /^safe +renderer first +gauge: new block\n[^]*Ship the renderer first/);

  const breaking = await genui(['diff', '-', old], custom.out);
  assert.equal(breaking.status, 1);
  assert.match(breaking.out, /gauge: block removed\n[^]*Ship the generator first/);

  const wrong = await genui(['diff', old, 'package.json']);
  assert.equal(wrong.status, 2);
  assert.match(wrong.err, /package.json is not a manifest/);
});
