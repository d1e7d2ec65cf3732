/** What is used of a client from the `pg` package. */
interface PostgresClient {
  query(query: { text: string; values?: unknown[]; rowMode?: 'array' }): Promise<{ rows: unknown[] }>;
  on(event: 'error', listener: () => void): unknown;
  off(event: 'error', listener: () => void): unknown;
  release(destroy?: boolean): void;
}

/** What is used of a `Pool` from the `pg` package. */
export interface ConnectingPool {
  connect(): Promise<PostgresClient>;
}

// A lost connection fails the query too. With no listener, it would also end the process.
const ignore = (): void => {};

/** Runs one statement in a read-only transaction, which the database itself ends after `timeout` milliseconds. */
export async function readPostgres(
  pool: ConnectingPool,
  statement: { text: string; values: readonly unknown[] },
  timeout: number,
  signal: AbortSignal,
): Promise<unknown[][]> {
  const client = await pool.connect();
  const send = (query: Parameters<PostgresClient['query']>[0]): Promise<{ rows: unknown[] }> =>
    client.query(Object.assign(query, { query_timeout: timeout + 1000 }));
  client.on('error', ignore);
  try {
    signal.throwIfAborted();
    await send({
      text: `begin read only; set local statement_timeout = ${Math.ceil(timeout)}; set local timezone = 'UTC'`,
    });
    const { rows } = await send({ text: statement.text, values: [...statement.values], rowMode: 'array' });
    return rows as unknown[][];
  } finally {
    // The reader need not wait for this.
    void send({ text: 'rollback' }).then(
      () => (client.off('error', ignore), client.release()),
      () => client.release(true),
    );
  }
}
