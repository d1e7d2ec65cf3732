import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { createServer } from 'vite';
import config from '../../demo/vite.config.js';

test('the demo finds its dependencies before a page asks, though an older checkout left a cache', async (t) => {
  const cacheDir = mkdtempSync(join(tmpdir(), 'genui-vite-'));
  t.after(() => rmSync(cacheDir, { recursive: true, force: true }));
  async function foundAtStart(optimizeDeps) {
    const server = { host: '127.0.0.1', port: 0, hmr: false, watch: null };
    const vite = await createServer({ ...config, configFile: false, cacheDir, optimizeDeps, server });
    await vite.listen();
    const { depsOptimizer } = vite.environments.client;
    await depsOptimizer.scanProcessing;
    const { optimized, discovered } = depsOptimizer.metadata;
    await Promise.all(Object.values(discovered).map(({ processing }) => processing));
    await vite.close();
    return Object.keys({ ...optimized, ...discovered });
  }
  assert.deepEqual(await foundAtStart({ entries: ['../elements/base/tokens.ts'] }), ['lit']);
  assert.ok((await foundAtStart(config.optimizeDeps)).includes('@lit/context'));
});
