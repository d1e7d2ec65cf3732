import type { WireEvent } from './events.js';

/** What stays of `events` after a `rewind` to `length` characters of text and input. Data sets always stay. */
export function rewound(events: readonly WireEvent[], length: number): WireEvent[] {
  const kept: WireEvent[] = [];
  for (const event of events) {
    if (!('delta' in event)) {
      if (length >= 0 || event.type === 'data') kept.push(event);
      continue;
    }
    if (length > 0) kept.push({ ...event, delta: event.delta.slice(0, length) });
    length -= event.delta.length;
  }
  return kept;
}

/** `events` with each `rewind` carried out. */
export function withoutRewound(events: readonly WireEvent[]): WireEvent[] {
  let kept: WireEvent[] = [];
  for (const event of events) {
    if (event.type === 'rewind') kept = rewound(kept, event.length);
    else kept.push(event);
  }
  return kept;
}
