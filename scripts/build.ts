// Writes dist/: the modules with their types, both CDN builds, and what is generated from the elements.
import { execSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { defineEntries } from './build/define-entries.js';
import { describeElements } from './build/describe-elements.js';
import { integrityOf } from './build/integrity.js';
import { typings } from './build/typings.js';

rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
chmodSync('dist/src/cli/main.js', 0o755);
await import('./bundle.js');

const { manifest, described } = describeElements();
const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
const generated = {
  'custom-elements.json': json(manifest),
  'cdn/integrity.json': json(integrityOf('dist/cdn')),
  ...defineEntries(described),
  ...typings(described),
};
for (const [path, text] of Object.entries(generated)) {
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path}`, text);
}
