import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { connect, createServer } from 'node:net';

/** Makes every write of these processes to a file fail, as on a full disk. Returns a function that ends that. */
export function fillDisk(...pids) {
  const { uid, gid } = statSync(`/proc/${pids[0]}`);
  // A process may have ended since it was listed.
  const limit = (size) =>
    pids.map((pid) => spawnSync('prlimit', ['--pid', `${pid}`, `--fsize=${size}:`], { uid, gid }));
  const [{ error, status }] = limit(0);
  if (status !== 0) throw error ?? new Error('prlimit failed.');
  return () => limit('unlimited');
}

export const childrenOf = (pid) =>
  execFileSync('pgrep', ['-P', `${pid}`], { encoding: 'utf8' })
    .trim()
    .split('\n');

/** One address in front of a database on loopback, as a managed service has. */
export async function relay(address) {
  let target = new URL(address);
  let losesReplyTo;
  const links = new Set();
  const server = createServer((near) => {
    const far = connect(Number(target.port), '127.0.0.1');
    const link = { silent: false, cut: () => [near, far].forEach((socket) => socket.destroy()) };
    let losing = false;
    links.add(link);
    near.on('data', (bytes) => {
      if (losesReplyTo?.test(bytes.toString())) [losing, losesReplyTo] = [true, undefined];
      if (!link.silent) far.write(bytes);
    });
    far.on('data', (bytes) => (losing ? link.cut() : link.silent || near.write(bytes)));
    for (const socket of [near, far])
      socket
        .setNoDelay()
        .on('error', () => {})
        .on('close', () => links.delete(link) && link.cut());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => links.forEach((link) => link.cut());
  return {
    address: Object.assign(new URL(address), { port: server.address().port }).href,
    /** New connections go there. Those that are open stay where they are. */
    pointAt: (other) => (target = new URL(other)),
    /** Open connections stay open, and carry nothing more. */
    silence: () => links.forEach((link) => (link.silent = true)),
    /** The next request that matches is carried out, and its connection breaks before the reply. */
    loseReplyTo: (pattern) => (losesReplyTo = pattern),
    cut,
    close: () => (cut(), server.close()),
  };
}
