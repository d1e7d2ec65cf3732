// Finds the Chromium that tests and benchmarks drive. Run as a script, it installs one if there is none.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function findChromium() {
  return [
    process.env.CHROME_PATH,
    findProgram('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

const isRoot = process.getuid?.() === 0;

/** Keeps the browser on loopback. Chromium does not start as root with its sandbox on. */
export const chromiumArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  ...(isRoot ? ['--no-sandbox'] : []),
];

/** A Playwright browser. */
export function launchChromium(args = []) {
  return chromium.launch({ executablePath: findChromium(), args: [...chromiumArgs, ...args] });
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !findChromium()) {
  const command =
    isRoot && findProgram('apt-get')
      ? 'apt-get update && apt-get install -y chromium'
      : 'npx playwright-core install --no-shell chromium';
  console.log(`No Chromium was found. Running: ${command}`);
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
  if (!findChromium()) {
    console.error('Install Chromium or Chrome, or set CHROME_PATH to one.');
    process.exit(1);
  }
}
