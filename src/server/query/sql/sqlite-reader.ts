import { spawn, type ChildProcess } from 'node:child_process';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { untilAborted } from '../../http/time-limit.js';

/** The whole program of a reading process. It is text, so that it needs no file beside a bundled server. */
const program = `
const Database = require(process.argv[1]);
let database;
process.on('message', ({ text, values }) => {
  try {
    database ??= new Database(process.argv[2], { timeout: 5000 });
    process.send({ rows: database.prepare(text).raw().all(values) });
  } catch (error) {
    process.send({ error: error.message });
  }
});`;

const maxProcesses = Math.min(4, Math.max(2, availableParallelism()));
/** A process that has had no query for this many milliseconds ends. */
const idleTime = 60_000;

/**
 * Reads a SQLite file in other processes. The driver blocks the thread that it runs on, and a query can be stopped
 * only by ending its process.
 */
class SqliteReader {
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();
  readonly #waiting = new Set<() => void>();
  #running = 0;

  constructor(private readonly path: string) {}

  async read(text: string, values: readonly unknown[], signal: AbortSignal): Promise<unknown[][]> {
    await this.#takeTurn(signal);
    let child: ChildProcess | undefined;
    try {
      child = this.#takeProcess();
      const { rows, error } = await untilAborted(ask(child, { text, values }), signal);
      if (!rows) throw new Error(`SQLite: ${error}`);
      this.#rest(child);
      return rows;
    } catch (error) {
      child?.kill('SIGKILL');
      throw error;
    } finally {
      this.#endTurn();
    }
  }

  #takeTurn(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    if (this.#running < maxProcesses) return Promise.resolve(void this.#running++);
    return new Promise((resolve, reject) => {
      this.#waiting.add(resolve);
      signal.addEventListener('abort', () => this.#waiting.delete(resolve) && reject(signal.reason));
    });
  }

  #endTurn(): void {
    const [next] = this.#waiting;
    if (next && this.#waiting.delete(next)) next();
    else this.#running--;
  }

  #takeProcess(): ChildProcess {
    for (const [child, timer] of this.#idle) {
      this.#idle.delete(child);
      clearTimeout(timer);
      if (child.connected) return child;
    }
    const driver = createRequire(import.meta.url).resolve('libsql');
    const address = `${pathToFileURL(this.path).href}?mode=ro`;
    const env = { ...process.env, NODE_OPTIONS: '' };
    return spawn(process.execPath, ['-e', program, driver, address], {
      env,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
  }

  /** An idle process does not keep the server from exiting, and ends with it. */
  #rest(child: ChildProcess): void {
    child.unref();
    child.channel?.unref();
    this.#idle.set(child, setTimeout(() => this.#idle.delete(child) && child.kill(), idleTime).unref());
  }
}

function ask(child: ChildProcess, message: object): Promise<{ rows?: unknown[][]; error?: string }> {
  child.channel?.ref();
  return new Promise((resolve, reject) => {
    child
      .removeAllListeners('message')
      .removeAllListeners('exit')
      .removeAllListeners('error')
      .on('message', resolve)
      .on('error', reject)
      .on('exit', () => reject(new Error('The process that reads the SQLite file has ended.')))
      .send(message);
  });
}

const readers = new Map<string, SqliteReader>();

/** All the tables of one file share its processes, also where `data` is made anew for each request. */
export function sqliteReader(path: string): SqliteReader {
  if (!readers.has(path)) readers.set(path, new SqliteReader(path));
  return readers.get(path)!;
}
