import { asSnapshot } from '../../answer/snapshot.js';
import { stoppedReason, isWireEvent, type EventOf, type WireEvent } from '../../wire/events.js';
import { failureEvent } from '../../wire/failures.js';
import { outcomeOf } from '../../wire/turn.js';
import type { PageTurn } from '../state/conversation.js';

/** One entry of chat storage format 1 as a turn, with the event in which the server named its conversation. */
export function upgradeTurn(
  entry: unknown,
): { turn: PageTurn; start: EventOf<'start'> | undefined } | undefined {
  const { genui_chat, id, at, message, answer, stopped } = Object(entry) as Record<string, unknown>;
  const snapshot = asSnapshot(answer);
  if (genui_chat !== 1 || typeof id !== 'string' || typeof message !== 'string' || !snapshot)
    return undefined;
  const all = snapshot.events.filter(isWireEvent);
  const end = all.findIndex(({ type }) => type === 'end');
  const content = end < 0 ? all : all.slice(0, end);
  // An answer with no end was still arriving when the page went away.
  const cut = end < 0 && !all.some(({ type }) => type === 'error') ? [failureEvent('disconnected')] : [];
  const events: WireEvent[] = [
    ...content,
    ...cut,
    stopped ? { type: 'end', stop_reason: stoppedReason } : (all[end] ?? { type: 'end' }),
  ];
  const results = all.slice(content.length).filter((event) => event.type === 'block');
  const start = all.find((event) => event.type === 'start');
  const { views, actions } = snapshot;
  const version = {
    id: start?.id ?? id,
    message,
    ...outcomeOf(events),
    events,
    views,
    results,
    unsaved: { views, results, actions },
  };
  return {
    turn: { id, at: Number(at) || 0, scope: version.id, versions: [version], current: version.id, actions },
    start,
  };
}
