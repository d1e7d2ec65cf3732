import { stoppedReason, type LifeCycle } from '../../src/answer/life-cycle.js';
import { EventLog } from '../../src/wire/event-log.js';
import type { EventOf, SourceEvent, WireEvent } from '../../src/wire/events.js';
import { failureEvent } from '../../src/wire/failures.js';
import { cutVersion, endVersion, type PageTurn, type PageVersion } from './conversation.js';
import { receive, type Reception } from './receive.js';

export interface Delivery extends Pick<Reception, 'open' | 'resume' | 'onConnection'> {
  /** The back end has taken the message that `open` sent. */
  onBegin(start: EventOf<'start'> | undefined): void;
  /** Told of each event before the stream is. */
  onEvent(event: WireEvent): void;
}

/** `left`: the page stopped listening. `lost`: the server no longer has it. */
export type Ending = 'ended' | 'left' | 'lost';

/** Feeds one version's events to its stream, and to the version itself. Resolves once the stream has committed. */
export async function deliver(
  turn: PageTurn,
  version: PageVersion,
  life: LifeCycle,
  delivery: Delivery,
): Promise<Ending> {
  const running = version.state === 'running';
  const log = new EventLog();
  const take = (event: SourceEvent): void => {
    if (event.type !== 'heartbeat') {
      log.push(event);
      delivery.onEvent(event);
    }
    life.push(event);
  };
  // What was cached before a reload shows at once, and only the rest is asked for.
  const after = (running && !version.partial && version.position) || 0;
  if (after) version.events!.forEach(take);
  if (running) Object.assign(version, { events: log.events, partial: undefined });

  const emit = (event: SourceEvent, position: number): void => {
    const begins = delivery.open && !log.position && !/^(heartbeat|error|end)$/.test(event.type);
    if (begins) delivery.onBegin(event.type === 'start' ? event : undefined);
    // Every version of a turn derives the same keys for its actions, whatever the back end.
    if (event.type === 'start') take({ ...event, scope: turn.scope });
    else {
      if (begins) take({ type: 'start', scope: turn.scope });
      take(event);
    }
    if (running) version.position = position;
  };
  await receive({ ...delivery, after, emit, signal: life.signal, onError: (cause) => (life.cause = cause) });

  const ending = log.events.at(-1)?.type === 'end' ? 'ended' : life.open ? 'lost' : 'left';
  if (ending === 'lost') life.push(failureEvent('disconnected'));
  life.push({ type: 'end' });
  for (const result of version.results ?? []) life.answer.push(result);
  await life.done;
  version.position = undefined;
  if (!running) Object.assign(version, ending === 'ended' && { events: log.events, partial: undefined });
  else if (ending === 'lost') cutVersion(turn, version);
  else if (ending === 'left') endVersion(turn, version, { type: 'end', stop_reason: stoppedReason });
  else endVersion(turn, version);
  return ending;
}
