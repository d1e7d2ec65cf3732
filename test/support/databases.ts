import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';

/** Runs a server until it prints `ready`. It can be stopped without warning, and started again on the same files. */
async function daemon(folder, address, ready, stopSignal, launch) {
  let child;
  const start = () =>
    new Promise((resolve, reject) => {
      let log = '';
      child = launch();
      for (const output of [child.stdout, child.stderr])
        output.on('data', (text) => (log += text).includes(ready) && resolve(log));
      child.on('error', reject).on('exit', () => reject(new Error(log)));
    });
  const stop = async () => child.exitCode === null && child.kill(stopSignal) && once(child, 'exit');
  await start();
  const close = () => stop().then(() => rmSync(folder, { recursive: true }));
  return { address, start, stop, close, signal: (name) => child.kill(name), pid: () => child.pid };
}

const newFolder = () => mkdtempSync(join(tmpdir(), 'genui-store-'));

async function redis() {
  const [dir, port] = [newFolder(), await getPort({ host: '127.0.0.1' })];
  const flags = Object.entries({
    port,
    dir,
    bind: '127.0.0.1',
    save: '',
    appendonly: 'yes',
    'repl-diskless-sync-delay': 0,
  });
  const args = flags.flatMap(([name, value]) => [`--${name}`, `${value}`]);
  return daemon(dir, `redis://127.0.0.1:${port}`, 'Ready to accept', 'SIGKILL', () =>
    // Under a limit on file size, a write then fails as on a full disk, and does not end the process.
    spawn('sh', ['-c', 'trap "" XFSZ; exec redis-server "$@"', 'sh', ...args]),
  );
}

/** With `primary`, an address, it is a standby of that server. */
async function postgres(primary?) {
  const [cwd, port] = [newFolder(), await getPort({ host: '127.0.0.1' })];
  const bin = `/usr/lib/postgresql/${Math.max(...readdirSync('/usr/lib/postgresql').map(Number))}/bin`;
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (nobody) chownSync(cwd, nobody.uid, nobody.gid);
  const options = { cwd, ...nobody };
  if (primary)
    execFileSync(
      `${bin}/pg_basebackup`,
      ['-D', cwd, '-d', primary, '-R', '-c', 'fast', '--no-sync'],
      options,
    );
  else
    execFileSync(
      `${bin}/initdb`,
      ['-D', cwd, '-U', 'genui', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'],
      options,
    );
  const args = ['-D', cwd, '-h', '127.0.0.1', '-p', `${port}`, '-k', '', '-F'];
  return daemon(cwd, `postgres://genui@127.0.0.1:${port}/postgres`, 'ready to accept', 'SIGQUIT', () =>
    spawn(`${bin}/postgres`, args, options),
  );
}

async function sqlite() {
  const folder = newFolder();
  return { address: join(folder, 'store.db'), close: async () => rmSync(folder, { recursive: true }) };
}

/** Each starts an empty one. Its `address` is what `--store` takes. */
export const databases = {
  memory: async () => ({ address: 'memory', close: async () => {} }),
  sqlite,
  postgres,
  redis,
};
