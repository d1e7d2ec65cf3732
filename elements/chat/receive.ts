import type { SourceEvent } from '../../src/wire/events.js';
import { readSource } from '../../src/wire/read-source.js';

/** A connection that has carried no heartbeat for this long, in milliseconds, is taken to be dead. */
const longestSilence = 25_000;
const firstPause = 200;
const longestPause = 3000;

/** Waits before another attempt, but not past the moment at which the browser is online again. */
export function pause(attempt: number): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      removeEventListener('online', done);
      resolve();
    };
    setTimeout(done, Math.min(longestPause, firstPause * 2 ** attempt));
    addEventListener('online', done);
  });
}

export interface Reception {
  /** Sends the message. Absent for an answer that has already begun. */
  open?: ((signal: AbortSignal) => Promise<Response>) | undefined;
  /** Asks for the events after this id. */
  resume(after: number, signal: AbortSignal): Promise<Response>;
  /** The id of the last event that the page already has. */
  after: number;
  emit(event: SourceEvent, id: number): void;
  onError(cause: unknown): void;
  /** Told when the connection is lost, and when it is back. */
  onConnection(connected: boolean): void;
  signal: AbortSignal;
}

/**
 * Reads one answer. If its server keeps it, a lost connection is made again until the answer has ended, and no event
 * comes twice. Resolves when it has ended, `signal` has aborted, or the server no longer has it.
 */
export async function receive({
  open,
  resume,
  after,
  emit,
  onError,
  onConnection,
  signal,
}: Reception): Promise<void> {
  let durable = !open;
  for (let attempt = 0, ended = false; !ended && !signal.aborted; open = undefined) {
    const connection = new AbortController();
    const close = (): void => connection.abort();
    let [lastEvent, status] = [performance.now(), 0];
    const watchdog = setInterval(
      () => durable && performance.now() - lastEvent > longestSilence && close(),
      1000,
    );
    signal.addEventListener('abort', close);
    const opening = open ? open(connection.signal) : resume(after, connection.signal);
    const take = (event: SourceEvent, id?: string): void => {
      lastEvent = performance.now();
      durable ||= event.type === 'start' && event.turn !== undefined && id !== undefined;
      // An event with no id tells of this connection, and not of the answer.
      if (durable && id === undefined && event.type !== 'heartbeat') return;
      if (attempt) onConnection(true);
      [after, attempt] = [Number(id ?? after), 0];
      ended = event.type === 'end';
      emit(event, after);
    };
    opening.then((response) => (status = response.status)).catch(() => {});
    await readSource(opening, take, { signal: connection.signal, onError });
    clearInterval(watchdog);
    signal.removeEventListener('abort', close);
    if (ended || signal.aborted || status === 404) break;
    if (attempt) onConnection(false);
    await pause(attempt++);
  }
  onConnection(true);
}
