import { createParser } from 'eventsource-parser';
import { failureEvent, type FailureCode } from '../failures.js';
import { printJson, type JsonObject } from '../parse/json.js';
import { parseExact } from '../parse/parser.js';
import { isWireEvent, type SourceEvent, type WireEvent } from './events.js';

function parseEvent(data: string, ifUnreadable: FailureCode): WireEvent | undefined {
  let event: Record<string, unknown>;
  try {
    event = JSON.parse(data) as typeof event;
    // Python's json.dumps writes an absent value as null.
    for (const key in event) if (event[key] === null) delete event[key];
  } catch {
    return data === '[DONE]' ? { type: 'end' } : data.trim() ? failureEvent(ifUnreadable) : undefined;
  }
  if (!isWireEvent(event)) return undefined;
  if (event.type !== 'data' && (event.type !== 'block' || typeof event.block === 'string')) return event;
  // These carry values for display, and JSON.parse has rounded their numbers.
  const exact = parseExact(data) as JsonObject | undefined;
  if (!exact) return failureEvent('too_large');
  return event.type === 'data'
    ? ({ ...event, rows: exact.rows } as WireEvent)
    : { ...event, block: printJson(exact.block ?? null) };
}

/** Takes the wire protocol's text piece by piece. `last` marks the end of the source. */
export type Decoder = (text: string, last: boolean) => void;

/** An event that is still unfinished after `maxLength` characters ends the stream. */
export function createDecoder(emit: (event: SourceEvent) => void, maxLength: number): Decoder {
  let drained = false;
  let waiting = 0;
  const send = (event: SourceEvent | undefined): void => {
    waiting = 0;
    if (event) emit(event);
  };
  const parser = createParser({
    onEvent: ({ data }) => send(parseEvent(data, drained ? 'disconnected' : 'failed')),
    onComment: () => send({ type: 'heartbeat' }),
  });
  return (text, last) => {
    drained = last;
    waiting += text.length;
    // The last event may lack its blank line.
    parser.feed(last ? `${text}\n\n` : text);
    if (waiting <= maxLength) return;
    emit(failureEvent('too_large'));
    emit({ type: 'end' });
  };
}
