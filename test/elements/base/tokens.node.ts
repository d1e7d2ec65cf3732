import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { tokenDefaults } from '../../../elements/base/tokens.js';

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const found = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, name]) => name))].sort();

const sources = readdirSync(new URL('../../../elements', import.meta.url), { recursive: true })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => read(`elements/${path}`))
  .join('\n');
const declared = Object.keys(tokenDefaults).sort();

test('every token that a style uses is declared, and every declared token is used', () => {
  assert.deepEqual(found(sources, /\btoken\('([^']+)'\)/g), declared);
});

test('no style reads a token except through token(), which gives its default', () => {
  // The chart's numbered colours load with it, and carry their own defaults.
  assert.deepEqual(found(sources, /var\(--genui-([\w-]+)/g), ['chart-']);
});

test('the theming page lists every token and no other', () => {
  assert.deepEqual(found(read('docs/theming.md'), /--genui-(?!chart-)([a-z][\w-]*)/g), declared);
});
