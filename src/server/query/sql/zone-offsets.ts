import { tzOffset } from '@date-fns/tz/tzOffset';
import { LRUCache } from 'lru-cache';

/** In seconds. `offsets[0]` holds before the first change, and `offsets[n]` from `changes[n - 1]` on. */
export interface ZoneOffsets {
  changes: number[];
  offsets: number[];
}

const [from, to] = [Date.UTC(1950, 0) / 1000, Date.UTC(2060, 0) / 1000];
/** No zone has changed its clocks and changed them back within this many seconds. */
const step = 14 * 86_400;

function findOffsets(timeZone: string): ZoneOffsets {
  const offsetAt = (seconds: number): number => 60 * Math.round(tzOffset(timeZone, new Date(1000 * seconds)));
  const zone: ZoneOffsets = { changes: [], offsets: [offsetAt(from)] };
  for (let time = from; time < to; time += step) {
    const before = zone.offsets.at(-1);
    if (offsetAt(time + step) === before) continue;
    let [low, high] = [time, time + step];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (offsetAt(middle) === before) low = middle;
      else high = middle;
    }
    zone.changes.push(high);
    zone.offsets.push(offsetAt(high));
  }
  return zone;
}

const known = new LRUCache<string, ZoneOffsets>({ max: 500, memoMethod: findOffsets });

/**
 * A zone's offsets from UTC, for use in SQL. SQLite knows no zones, and PostgreSQL may lack the name that a browser
 * gives, such as `Asia/Calcutta`.
 */
export const zoneOffsets = (timeZone: string): ZoneOffsets => known.memo(timeZone);
