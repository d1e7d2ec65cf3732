import { exec } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const root = fileURLToPath(new URL('../..', import.meta.url));

// What `npm run` sets would point a nested npm back at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
);

/** Runs a shell command and gives its output. A failure carries the output too. */
export async function run(command, cwd) {
  try {
    return (await promisify(exec)(command, { cwd, env, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    throw new Error(`${command}\n${error.stdout}${error.stderr}`, { cause: error });
  }
}

/** A folder outside the checkout that holds the packed package. It is removed after the tests. */
export async function pack() {
  const folder = mkdtempSync(join(tmpdir(), 'genui-package-'));
  after(() => rmSync(folder, { recursive: true, force: true }));
  const output = await run(`npm pack --silent --pack-destination ${folder}`, root);
  return { folder, tarball: join(folder, output.trim().split('\n').at(-1)) };
}
