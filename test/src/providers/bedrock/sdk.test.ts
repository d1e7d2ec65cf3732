import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { fromRoot, scratch } from '../../../support/cli.js';

test('an SDK that cannot run on this Node gets a message that says what to do', async (t) => {
  const root = dirname(scratch(t, 'package.json', '{"type": "module"}'));
  for (const folder of ['src', 'registry']) cpSync(fromRoot(folder), join(root, folder), { recursive: true });
  cpSync(fromRoot('node_modules/eventsource-parser'), join(root, 'node_modules/eventsource-parser'), {
    recursive: true,
  });
  const sdk = join(root, 'node_modules/@aws-sdk/client-bedrock-runtime');
  mkdirSync(sdk, { recursive: true });
  writeFileSync(join(sdk, 'package.json'), '{"version": "3.9999.0", "engines": {"node": ">=99.0.0"}}');
  writeFileSync(join(sdk, 'index.js'), 'Promise.notYetInvented();');

  const { bedrock } = await import(pathToFileURL(join(root, 'src/providers/bedrock/index.ts')).href);
  await assert.rejects(
    bedrock({ model: 'any' }).check(),
    /3.9999.0 needs Node 99 .*Upgrade Node, or run "npm install/,
  );
});
