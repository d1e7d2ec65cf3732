import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import js from '@eslint/js';
import { importX } from 'eslint-plugin-import-x';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import ts from 'typescript-eslint';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Model text must stay text: build DOM nodes.',
}));

const forbidImports = (...group) => ({
  'no-restricted-imports': ['error', { patterns: [{ group }] }],
});

/** Each folder may import only those before it, and none may import a loose file of its parent's that is not listed. */
const importOrder = {
  '.': ['registry', 'src', 'elements', 'demo'],
  src: [
    'timing',
    'parse',
    'data',
    'resolve',
    'live',
    'wire',
    'metrics',
    'answer',
    'actions',
    'contract',
    'model',
    'chat',
    'adapters',
    'providers',
    'server',
    'hosts',
    'mcp',
    'cli',
  ],
  'src/server': [
    'stores',
    'http',
    'data',
    'tools',
    'query',
    'present',
    'runtime.ts',
    'agent',
    'conversations',
    'runs',
    'saved',
    'actions',
    'operations',
  ],
  elements: [
    'languages',
    'base',
    'diagram',
    'markdown',
    'shared',
    'blocks',
    'stream',
    'chat',
    'frameworks',
    'mcp',
  ],
};
const nodeOnly = ['src/providers', 'src/server', 'src/hosts', 'src/mcp', 'src/cli'];

const zones = Object.entries(importOrder).flatMap(([parent, folders]) => {
  const entries = readdirSync(parent, { withFileTypes: true }).filter(() => parent !== '.');
  const unlisted = entries.find((entry) => entry.isDirectory() && !folders.includes(entry.name));
  if (unlisted) throw new Error(`Give ${parent}/${unlisted.name} its place in importOrder.`);
  const files = entries
    .filter((entry) => entry.isFile() && !folders.includes(entry.name))
    .map(({ name }) => name);
  return folders.flatMap((folder, at) =>
    [...folders.slice(at + 1), ...files].map((later) => ({
      target: `${parent}/${folder}`,
      from: `${parent}/${later}`,
    })),
  );
});

const maxFilesInFolder = 18;
const sources = ['registry', 'src', 'elements']
  .flatMap((root) => readdirSync(root, { recursive: true, withFileTypes: true }))
  .filter(({ name }) => name.endsWith('.ts') && !name.endsWith('.generated.ts'));
for (const folder of new Set(sources.map(({ parentPath }) => parentPath))) {
  const count = sources.filter(({ parentPath }) => parentPath === folder).length;
  if (count > maxFilesInFolder && folder !== join('registry', 'blocks'))
    throw new Error(`${folder} has ${count} files. Split it: the most is ${maxFilesInFolder}.`);
}

export default ts.config(
  { ignores: ['**/dist/', '**/*.generated.ts', '**/.angular/', 'screenshots/', 'bench/results/'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['{registry,src,elements,demo,scripts}/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-import-type-side-effects': 'error',
      'no-restricted-properties': ['error', ...markupSinks],
    },
  },
  { files: ['elements/**/*.ts'], ...lit.configs['flat/recommended'] },
  { files: ['elements/**/*.ts'], ...wc.configs['flat/recommended'] },
  {
    files: ['{registry,src,elements}/**/*.ts'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/resolver-next': [createTypeScriptImportResolver()] },
    rules: {
      'import-x/no-restricted-paths': [
        'error',
        {
          zones: [
            ...zones,
            { target: 'registry/*.ts', from: ['registry/blocks', 'registry/tool'] },
            { target: 'registry/blocks', from: 'registry/tool' },
            { target: 'elements', from: nodeOnly },
          ],
        },
      ],
      'import-x/no-nodejs-modules': 'error',
      'import-x/no-duplicates': ['error', { 'prefer-inline': true }],
      'import-x/order': [
        'error',
        { groups: ['builtin', 'external', 'parent', 'sibling'], alphabetize: { order: 'asc' } },
      ],
    },
  },
  { files: nodeOnly.map((folder) => `${folder}/**/*.ts`), rules: { 'import-x/no-nodejs-modules': 'off' } },
  // unsafeHTML passes Trusted Types, and styleMap's first render breaks under a strict CSP.
  { files: ['elements/**/*.ts'], rules: forbidImports('**/unsafe-*.js', '**/style-map.js') },
  { files: ['{src,registry}/**/*.ts'], rules: forbidImports('lit', 'lit/*') },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-unused-expressions': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
);
