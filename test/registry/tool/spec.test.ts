import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getEncoding } from 'js-tiktoken';
import { z } from 'zod';
import { builtInBlocks, createRegistry } from '../../../registry/blocks/index.js';
import { defineBlock } from '../../../registry/define-block.js';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec, toolSpecWithPrompt } from '../../../registry/tool/spec.js';
import { queryToolSpec } from '../../../src/server/query/query-tool.js';
import { kindsIn, signaturesIn } from '../../support/offered.js';

const actions = { reply: { description: 'Send a message' } };

function describe(...schemas) {
  const blocks = schemas.map((schema, at) =>
    defineBlock({ kind: `own${at}`, description: 'Mine.', height: 80, schema }),
  );
  return toolSpec({ registry: createRegistry({ blocks }), kinds: blocks.map(({ kind }) => kind) }).schema;
}

test('the tool and its prompt, with every block, an action, queries and revisions, take at most 2,500 tokens', (t) => {
  const offer = { actions, revisable: true, data: { sales: { headers: ['month'], queried: true } } };
  const spec = toolSpec(offer);
  const tokens = getEncoding('o200k_base').encode(
    JSON.stringify([spec, queryToolSpec]) + toolPrompt(offer),
  ).length;
  t.diagnostic(`${tokens} tokens`);
  assert.equal(kindsIn(spec.schema).length, builtInBlocks.length);
  assert.ok(tokens <= 2500, `${tokens} tokens`);
});

test("a custom block's signature has its types, limits and descriptions", () => {
  const schema = z.object({
    stars: z.number().min(1).max(5).describe('Out of five'),
    size: z.enum(['s', 'extra large']).optional(),
    place: z.tuple([z.number(), z.number()]).optional(),
    owner: z.union([z.literal('me'), z.object({ id: z.string() })]).optional(),
    votes: z.record(z.string(), z.boolean()).optional(),
    unit: z.string().default('kg'),
  });
  assert.match(
    signaturesIn(describe(schema)).own0,
    /^\{stars\*:number\(Out of five; minimum 1; maximum 5\),size:s\|"extra large",place:\[number,number\].*,owner:me\|\{id\*\},votes:\{\[key\]:boolean\},unit\(default kg\)\} Mine\.$/,
  );
});

test('a field is defined once if it means the same everywhere, and otherwise in each place', () => {
  const tags = z.array(z.string());
  const schema = describe(z.object({ tags, size: z.number() }), z.object({ tags, size: z.string() }));
  assert.deepEqual(signaturesIn(schema), { own0: '{tags*,size*:number} Mine.', own1: '{tags*,size*} Mine.' });
  assert.match(schema.properties.blocks.description, /^tags:\[string\]$/m);
});

test('the words for a feature are left out where it cannot be used', () => {
  const words = (offer) => JSON.stringify(toolSpec(offer)) + toolPrompt(offer);
  assert.match(words({ actions, data: {} }), /Action\{[^]*mermaid/);
  assert.doesNotMatch(words({ kinds: ['card', 'list'], diagrams: false }), /[aA]ction|expr|select|mermaid/);
});

test('with the prompt inside it, the description stays short however many sets are offered', () => {
  const data = Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`set${at}`, { headers: ['a'] }]));
  const { description, schema } = toolSpecWithPrompt({ actions, data });
  assert.ok(description.length <= 1024);
  for (const line of toolPrompt({ actions, data }).split('\n'))
    assert.ok(`${description}\n${schema.properties.blocks.description}`.includes(line), line);
});
