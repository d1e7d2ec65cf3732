import type { WireEvent } from './events.js';

type Logged = { type: string; id?: string | undefined; delta?: string };

/** A delta counts its characters and any other event counts one, so joining deltas changes no position. */
const sizeOf = ({ delta }: Logged): number => delta?.length ?? 1;

/** An answer's events, with runs of deltas joined. An event's id is the position just after it. */
export class EventLog<Event extends Logged = WireEvent> {
  readonly events: Event[] = [];

  constructor(public position = 0) {}

  push(event: Event): void {
    const last = this.events.at(-1);
    if (event.delta !== undefined && last?.type === event.type && last.id === event.id)
      last.delta += event.delta;
    else this.events.push({ ...event });
    this.position += sizeOf(event);
  }
}

/** What comes after the position `after` in `events`, which begin at `start`. Each comes with its id. */
export function* eventsAfter<Event extends Logged>(
  events: readonly Event[],
  after: number,
  start = 0,
): Generator<[Event, number]> {
  for (const event of events) {
    const skipped = after - start;
    start += sizeOf(event);
    if (start > after) yield [skipped > 0 ? { ...event, delta: event.delta!.slice(skipped) } : event, start];
  }
}
