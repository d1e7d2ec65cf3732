import type { Backoff } from '../timing/backoff.js';
import type { SourceEvent } from '../wire/events.js';
import { readSource } from '../wire/read-source.js';
import { newBackoff } from './endpoint.js';

/** A connection that has carried no heartbeat for this long, in milliseconds, is taken to be dead. */
const longestSilence = 25_000;

export interface Reception {
  /** Sends the message. Absent for an answer that has already started. */
  open: ((signal: AbortSignal) => Promise<Response>) | undefined;
  /** Asks for the events after this id. */
  resume(after: number, signal: AbortSignal): Promise<Response>;
  /** The id of the last event that the page already has. */
  after: number;
  /** `cause` is what made the connection fail, if it has. */
  emit(event: SourceEvent, id: number, cause: unknown): void;
  /** Told when the connection is lost, and when it is back. */
  onConnection(connected: boolean): void;
  pause(backoff: Backoff): Promise<void>;
  signal: AbortSignal;
}

/**
 * Reads one answer. If its server keeps it, a lost connection is made again until the answer has ended, and no event
 * comes twice. Resolves to whether it ended: it has not if `signal` aborts, or if the server no longer has it.
 */
export async function receive(reception: Reception): Promise<boolean> {
  const { resume, emit, onConnection, pause, signal } = reception;
  const backoff = newBackoff();
  let { open, after } = reception;
  let canResume = !open;
  let ended = false;
  for (; !signal.aborted; open = undefined) {
    const connection = new AbortController();
    const close = (): void => connection.abort();
    let [lastEvent, status] = [performance.now(), 0];
    let cause: unknown;
    const watchdog = setInterval(
      () => canResume && performance.now() - lastEvent > longestSilence && close(),
      1000,
    );
    signal.addEventListener('abort', close);
    const opening = open ? open(connection.signal) : resume(after, connection.signal);
    const take = (event: SourceEvent, id?: string): void => {
      lastEvent = performance.now();
      canResume ||= event.type === 'start' && event.turn !== undefined && id !== undefined;
      // An event with no id tells of this connection, and not of the answer.
      if (canResume && id === undefined && event.type !== 'heartbeat') return;
      if (backoff.attempts) onConnection(true);
      backoff.reset();
      after = Number(id ?? after);
      ended = event.type === 'end';
      emit(event, after, cause);
    };
    opening.then((response) => (status = response.status)).catch(() => {});
    await readSource(opening, take, { signal: connection.signal, onError: (error) => (cause = error) });
    clearInterval(watchdog);
    signal.removeEventListener('abort', close);
    if (ended || signal.aborted || status === 404) break;
    if (backoff.attempts) onConnection(false);
    // The answer goes on at the server, so time without a connection is no stall.
    emit({ type: 'heartbeat' }, after, undefined);
    await pause(backoff);
  }
  if (backoff.attempts) onConnection(true);
  return ended;
}
