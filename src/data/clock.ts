// A clock time is what a clock in some zone shows, counted in milliseconds as if that zone were UTC.

import { tzOffset } from '@date-fns/tz/tzOffset';
import { isoTime } from './iso-time.js';

export const dayLength = 86_400_000;
const minuteLength = 60_000;
const mostCachedDays = 100_000;

/** The offsets at the start of each UTC day, in the zone that was last asked for. Intl is too slow to ask for each row. */
let cache = { timeZone: '', offsets: new Map<number, number>() };

/** The minutes by which clocks are ahead of UTC at `instant`. Without a `timeZone`, this machine's clock. */
function offsetAt(instant: number, timeZone: string | undefined): number {
  if (!timeZone) return -new Date(instant).getTimezoneOffset();
  if (cache.timeZone !== timeZone || cache.offsets.size > mostCachedDays)
    cache = { timeZone, offsets: new Map() };
  const { offsets } = cache;
  const exactly = (time: number): number => {
    const offset = Math.round(tzOffset(timeZone, new Date(time)));
    // A stored answer may name a zone that this browser does not know yet.
    return isNaN(offset) ? offsetAt(time, undefined) : offset;
  };
  const onDay = (day: number): number =>
    offsets.get(day) ?? offsets.set(day, exactly(day * dayLength)).get(day)!;
  const day = Math.floor(instant / dayLength);
  return onDay(day) === onDay(day + 1) ? onDay(day) : exactly(instant);
}

export interface IsoTime {
  /** Milliseconds since 1970. A text with no offset is counted as UTC. */
  time: number;
  hasClock: boolean;
  /** It has an offset, so it names one moment everywhere. */
  isInstant: boolean;
}

/** Reads an ISO month, day or time. Nothing if `text` is none, or names a day such as 30 February. */
export function readIso(text: string): IsoTime | undefined {
  const [, date = '', clock, offset] = isoTime.exec(text) ?? [];
  const zone =
    !offset || offset === 'Z' ? 'Z' : `${offset.slice(0, 3)}:${offset[3] ? offset.slice(-2) : '00'}`;
  const time = Date.parse(clock ? `${date}T${clock}${zone}` : date);
  // Some browsers read 30 February as a day in March.
  if (isNaN(time) || (+date.slice(8) > 28 && new Date(date).getUTCDate() < 28)) return undefined;
  return { time, hasClock: !!clock, isInstant: !!offset };
}

/** The clock time of ISO text in `timeZone`, or NaN. Only an instant moves: a day is the same day everywhere. */
export function clockTime(text: string, timeZone?: string): number {
  const { time = NaN, isInstant } = readIso(text) ?? {};
  return isInstant ? time + offsetAt(time, timeZone) * minuteLength : time;
}

/** The instant at which clocks in `timeZone` show `time`. */
export const instantAt = (time: number, timeZone?: string): number =>
  time - offsetAt(time - offsetAt(time, timeZone) * minuteLength, timeZone) * minuteLength;

/** `clockTime` for one column. If all its instants are midnights in UTC, they are days that went through JSON. */
export function clockReader(texts: readonly string[], timeZone?: string): (text: string) => number {
  const areDays = texts.every((text) => /T00:00[:.0]*Z$/.test(text) || !readIso(text)?.isInstant);
  return (text) => clockTime(text, areDays ? 'UTC' : timeZone);
}

/** An instant as ISO text that starts with its day in `timeZone`: `2026-03-31T19:30:00-07:00`. */
export function instantText(instant: number, timeZone?: string): string {
  const offset = offsetAt(instant, timeZone);
  const clock = new Date(instant + offset * minuteLength).toISOString().slice(0, instant % 1000 ? -1 : -5);
  const twoDigits = (number: number): string => `${Math.floor(number)}`.padStart(2, '0');
  const minutes = Math.abs(offset);
  return `${clock}${offset < 0 ? '-' : '+'}${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;
}

/** The ISO date that it is in `timeZone` at `instant`. */
export const dayAt = (instant: number, timeZone?: string): string =>
  instantText(instant, timeZone).slice(0, 10);
