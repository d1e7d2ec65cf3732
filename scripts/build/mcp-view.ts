import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { dropDescriptions } from './drop-descriptions.js';
import { leaveOutHeavyModules } from './leave-out.js';
import { minifyStyles } from './minify-styles.js';

/** Bundles the MCP App's view, with every lazy chunk, as a module that exports its code, gzipped and in base64. */
export async function buildMcpView(): Promise<void> {
  const [{ output }] = (await build({
    configFile: false,
    plugins: [minifyStyles, dropDescriptions, leaveOutHeavyModules],
    logLevel: 'warn',
    build: {
      write: false,
      target: 'es2022',
      lib: { entry: 'elements/mcp/main.ts', name: 'GenUI', formats: ['iife'] },
      rolldownOptions: { output: { minify: true, comments: false } },
    },
  })) as [Rolldown.RolldownOutput];
  mkdirSync('dist', { recursive: true });
  const packed = gzipSync(output[0].code, { level: 9 }).toString('base64');
  writeFileSync('dist/mcp-view.js', `export default '${packed}';\n`);
}
