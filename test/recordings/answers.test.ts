import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Ajv } from 'ajv';
import { toolSpec } from '../../registry/tool/spec.js';

const shared = new URL('../../../shared/', import.meta.url);
const textOf = (path) => readFileSync(new URL(path, shared), 'utf8');

test('a host that validates tool input as VS Code does accepts every answer, and changes none', () => {
  const cases = ['live/cases.json', 'data/queries.json', 'slips.json'].flatMap((path) =>
    JSON.parse(textOf(path)),
  );
  const files = readdirSync(new URL('answers/', shared)).filter((name) => name.endsWith('.json'));
  const attempts = textOf('answers/first-attempts.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const inputs = [...cases, ...attempts, ...files.map((name) => JSON.parse(textOf(`answers/${name}`)))]
    .filter(({ name }) => name !== 'single quotes, bare keys')
    .map((one) => one.input ?? one)
    .map((input) => (typeof input === 'string' ? JSON.parse(input) : input));
  const validate = new Ajv({ coerceTypes: true }).compile(toolSpec().schema);
  assert.ok(inputs.length > 70);
  for (const input of inputs) {
    const checked = structuredClone(input);
    assert.ok(validate(checked), JSON.stringify([validate.errors, input]).slice(0, 300));
    assert.deepEqual(checked, input);
  }
});
