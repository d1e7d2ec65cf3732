import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const cap = '--max-old-space-size=256';

/** Runs the script at `url` again with the heap capped at 256 MB, unless it already is. */
export function capHeap(url: string): void {
  if (process.execArgv.includes(cap)) return;
  const args = [cap, ...process.execArgv, fileURLToPath(url)];
  process.exit(spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1);
}
