import { createParser } from 'eventsource-parser';
import { printJson, type JsonObject } from '../parse/json.js';
import { parseExact } from '../parse/parser.js';
import { isWireEvent, type SourceEvent, type WireEvent } from './events.js';
import { failureEvent, type FailureCode } from './failures.js';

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

const dataEventStart = /data: ?\{\s*(?:"name"\s*:\s*"[^"]*"\s*,\s*)?"type"\s*:\s*"data"/;
const eventEnd = /\n\r?\n/;

/** An event that is still unfinished after `maxLength` characters ends the stream. A data set is skipped instead. */
export function createDecoder(emit: (event: SourceEvent, id?: string) => void, maxLength: number): Decoder {
  let drained = false;
  /** The length and the start of the unfinished event. */
  let length = 0;
  let start = '';
  /** While an event is skipped: its last characters, as its blank line may lie across two pieces. */
  let skipped: string | undefined;
  const send = (event: SourceEvent | undefined, id?: string): void => {
    length = 0;
    if (event) emit(event, id);
  };
  const parser = createParser({
    // An event that the end of the source cut short may have lost a part of its id.
    onEvent: ({ data, id }) =>
      send(parseEvent(data, drained ? 'disconnected' : 'failed'), drained ? undefined : id),
    onComment: () => send({ type: 'heartbeat' }),
  });
  return (text, last) => {
    if (skipped !== undefined) {
      text = skipped + text;
      const end = text.search(eventEnd);
      skipped = end < 0 ? text.slice(-2) : undefined;
      text = end < 0 ? '' : text.slice(end);
    }
    drained = last;
    length += text.length;
    // The last event may lack its blank line.
    parser.feed(last ? `${text}\n\n` : text);
    if (!length) start = text.slice(Math.max(text.lastIndexOf('\n\n'), text.lastIndexOf('\n\r\n'), 0));
    else if (start.length < 256) start += text.slice(0, 256);
    if (length <= maxLength) return;
    if (dataEventStart.test(start.slice(0, 512))) {
      parser.reset();
      [length, start, skipped] = [0, '', text.slice(-2)];
    } else {
      emit(failureEvent('too_large'));
      emit({ type: 'end' });
    }
  };
}
