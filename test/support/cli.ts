import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Starts the CLI with none of this machine's AWS settings. */
export function start(args, env = {}) {
  const none = fromRoot('test/fixtures/no-such-file');
  return spawn(process.execPath, ['--import', 'tsx', fromRoot('src/cli/main.ts'), ...args], {
    cwd: fromRoot(''),
    env: {
      PATH: process.env.PATH,
      AWS_EC2_METADATA_DISABLED: 'true',
      GENUI_STORE: 'memory',
      AWS_CONFIG_FILE: none,
      AWS_SHARED_CREDENTIALS_FILE: none,
      ...env,
    },
  });
}

export async function genui(args, input: string | Buffer = '', env = {}) {
  const child = start(args, env);
  child.stdin.on('error', () => {}).end(input);
  const [out, err, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { out, err, status };
}

/** Writes a file that lasts as long as the test, and returns its path. */
export function scratch(t, name, content) {
  const folder = mkdtempSync(join(tmpdir(), 'genui-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export const customConfig = fromRoot('test/fixtures/custom-config.js');
