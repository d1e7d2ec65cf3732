import js from '@eslint/js';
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

export default ts.config(
  { ignores: ['**/dist/', '**/*.generated.ts', '**/.angular/', 'screenshots/', 'bench/results/'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['{registry,src,elements,demo,scripts}/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': ['error', ...markupSinks],
    },
  },
  { files: ['elements/**/*.ts'], ...lit.configs['flat/recommended'] },
  { files: ['elements/**/*.ts'], ...wc.configs['flat/recommended'] },
  // unsafeHTML passes Trusted Types, and styleMap's first render breaks under a strict CSP.
  { files: ['elements/**/*.ts'], rules: forbidImports('**/unsafe-*.js', '**/style-map.js', '**/server/*') },
  { files: ['src/**/*.ts'], rules: forbidImports('**/elements/**', 'lit', 'lit/*') },
  { files: ['registry/**/*.ts'], rules: forbidImports('**/elements/**', '**/src/**', 'lit', 'lit/*') },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    rules: { '@typescript-eslint/no-unused-expressions': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
);
