// Fails on a breaking change to the built-in blocks. With --write, it accepts them as they are now.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { defaultRegistry } from '../registry/blocks/index.js';
import { readManifest, reportDiff } from '../src/cli/diff.js';
import { exportManifest } from '../src/contract/manifest.js';

const { values } = parseArgs({ options: { write: { type: 'boolean' } } });
const path = fileURLToPath(new URL('../registry/contract.json', import.meta.url));
const current = exportManifest(defaultRegistry);

if (values.write) writeFileSync(path, `${JSON.stringify(current, null, 2)}\n`);
else reportDiff(await readManifest(path), current);
