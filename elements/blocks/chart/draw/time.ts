import { utcTicks } from 'd3-time';
import { clockReader, dayLength } from '../../../../src/data/clock.js';
import { timeFormatter, type Region } from '../../../../src/data/format-time.js';
import type { TimeScale } from '../model.js';

const allOn = (times: number[], length: number): boolean => times.every((time) => time % length === 0);

const formats = new Map<string, (time: number) => string>();

/** Making an `Intl.DateTimeFormat` is slow, so each is kept. */
function formatOf(locale: string, options: Intl.DateTimeFormatOptions): (time: number) => string {
  const key = locale + JSON.stringify(options);
  if (!formats.has(key))
    formats.set(key, new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options }).format);
  return formats.get(key)!;
}

/** Writes any of `times`, which are clock times, in just enough detail to tell it from the others. */
function shortWriter(times: number[], locale: string): (time: number) => string {
  const differ = (part: (time: number) => number): boolean =>
    times.some((time) => part(time) !== part(times[0]!));
  const timed = !allOn(times, dayLength);
  const months = !timed && times.length > 1 && times.every((time) => new Date(time).getUTCDate() === 1);
  const years = months && times.every((time) => !new Date(time).getUTCMonth());
  const dated = differ((time) => Math.floor(time / dayLength));
  const spansYears = !timed && differ((time) => new Date(time).getUTCFullYear());
  const day = formatOf(locale, {
    year: spansYears && months ? 'numeric' : undefined,
    month: years ? undefined : 'short',
    day: months ? undefined : 'numeric',
  });
  // A year on a line of its own keeps a day's label narrow.
  if (spansYears && !months) return (time) => `${day(time)}\n${formatOf(locale, { year: 'numeric' })(time)}`;
  if (!timed) return day;
  const clock = formatOf(locale, {
    hour: 'numeric',
    minute: allOn(times, 3_600_000) ? undefined : '2-digit',
    second: allOn(times, 60_000) ? undefined : '2-digit',
  });
  return (time) => (dated ? `${clock(time)}\n${day(time)}` : clock(time));
}

/** The scale for these ISO texts, in the reader's time zone. Nothing if one names no real time. */
export function timeScale(texts: string[], region: Region): TimeScale | undefined {
  const { locale, timeZone } = region;
  const readText = clockReader(texts, timeZone);
  const known = new Map(texts.map((text) => [text, readText(text)]));
  const times = [...known.values()];
  if (times.some(isNaN)) return undefined;
  const areDays = allOn(times, dayLength);
  let writeShort: TimeScale['writeShort'] | undefined;
  let writeFull: TimeScale['writeFull'] | undefined;
  return {
    read: (text) => known.get(text) ?? readText(text),
    writeShort: (time) => (writeShort ??= shortWriter(times, locale))(time),
    writeFull: (text) => (writeFull ??= timeFormatter(areDays ? 'date' : 'datetime', region, texts))(text),
    ticks([start, end], count) {
      const all = utcTicks(new Date(start), new Date(end), Math.max(3, count)).map(Number);
      const round = all.filter((time) => !areDays || time % dayLength === 0);
      const write = shortWriter(round, locale);
      return round.map((value) => ({ value, text: write(value) }));
    },
  };
}
