import type Database from 'libsql';
import { Backoff } from '../../timing/backoff.js';
import type { Row } from './sql.js';

/** How long a statement waits for another process's lock, in milliseconds. */
const longestWait = 5000;

const isBusy = (error: unknown): boolean => /database is locked/.test(String(error));

/** SQLite's own wait for a lock would stop the event loop, so it is off and `attempt` is repeated. */
async function whenFree<Result>(attempt: () => Result, deadline = Date.now() + longestWait): Promise<Result> {
  const backoff = new Backoff({ first: 1, longest: 32 });
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
    await backoff.wait();
  }
}

/** One connection to a SQLite file that other processes may be using. Writes are made in order; reads never queue. */
export class SqliteFile {
  readonly #prepared = new Map<string, Database.Statement>();
  #lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly path: string,
    private readonly database: Database.Database,
  ) {}

  static async open(path: string, schema: string): Promise<SqliteFile> {
    // Loaded only here, so that the rest of the server needs nothing from Node.
    const [{ default: Driver }, { existsSync, mkdirSync, writeFileSync }, { dirname }] = await Promise.all([
      import('libsql'),
      import('node:fs'),
      import('node:path'),
    ]);
    // Only a new file is touched: closing any handle of a file drops all of this process's locks on it.
    if (path !== ':memory:' && !existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true });
      // It holds what users wrote, so it is for its owner alone.
      writeFileSync(path, '', { flag: 'a', mode: 0o600 });
    }
    const database = new Driver(path, { timeout: 0 });
    // In WAL mode a write outlasts a crash of the process without waiting for the disk.
    const settings = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON';
    await whenFree(() => database.exec(`${settings}; ${schema}`));
    return new SqliteFile(path, database);
  }

  read(statement: string, parameters: unknown[]): Promise<Row | undefined> {
    return whenFree(() => this.#run(statement, parameters));
  }

  /** A `durable` write waits for the disk, and so outlasts a power cut too. */
  write(statement: string, parameters: unknown[], durable = false): Promise<Row | undefined> {
    const { database } = this;
    const deadline = Date.now() + longestWait;
    // The driver reports a failed commit only if COMMIT is a statement of its own.
    const transact = (): Row | undefined => {
      try {
        database.exec(durable ? 'PRAGMA synchronous = FULL; BEGIN IMMEDIATE' : 'BEGIN IMMEDIATE');
        const row = this.#run(statement, parameters);
        database.exec('COMMIT');
        return row;
      } finally {
        if (database.inTransaction) database.exec('ROLLBACK');
        if (durable) database.exec('PRAGMA synchronous = NORMAL');
      }
    };
    return this.#enqueue(() => whenFree(transact, deadline));
  }

  /**
   * Rewrites the file from its live rows, and empties its log. Even with `secure_delete`, SQLite leaves copies of
   * rows in the pages that it moved them from.
   */
  async purge(): Promise<void> {
    if (this.path === ':memory:') return;
    const { default: ThreadedDriver } = await import('libsql/promise');
    await this.#enqueue(async () => {
      const threaded = new ThreadedDriver(this.path, { timeout: longestWait });
      try {
        await threaded.exec('PRAGMA temp_store = FILE; VACUUM; PRAGMA wal_checkpoint(PASSIVE)');
      } finally {
        threaded.close();
      }
    });
    await whenFree(() => {
      const [{ busy }] = this.database.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
      if (busy) throw new Error('The database is locked by a reader, so its log cannot be emptied.');
    });
  }

  close(): Promise<void> {
    return this.#enqueue(async () => {
      this.#prepared.clear();
      this.database.close();
    });
  }

  #enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#lastWrite.then(task);
    this.#lastWrite = result.catch(() => {});
    return result;
  }

  #run(text: string, parameters: unknown[]): Row | undefined {
    const statement = this.#prepared.get(text) ?? this.database.prepare(text.replaceAll('$', '?'));
    // The driver does not reset a statement that fails, so it is kept only if it succeeds.
    this.#prepared.delete(text);
    const [row] = statement.all(parameters) as Row[];
    this.#prepared.set(text, statement);
    return row;
  }
}
