import { clockReader, clockTime, dayLength } from './clock.js';

/** The reader's language and time zone. An element's `environment` is one. */
export interface Region {
  locale: string;
  /** An IANA name. Without it, this machine's zone. */
  timeZone?: string | undefined;
}

export type TimeStyle = 'date' | 'datetime' | 'time';

const parts = {
  month: { year: 'numeric', month: 'short' },
  day: { dateStyle: 'medium' },
  clock: { timeStyle: 'short' },
} as const;

const mostTexts = 20_000;
const writers = new Map<string, (time: number) => string>();

/** A filter formats every row, and Intl is slow, so each day and each time of day is written once. */
function writerOf(part: keyof typeof parts, locale: string): (time: number) => string {
  const key = part + locale;
  if (!writers.has(key)) {
    const { format } = new Intl.DateTimeFormat(locale, { ...parts[part], timeZone: 'UTC' });
    const texts = new Map<number, string>();
    writers.set(key, (time) => {
      if (texts.size > mostTexts) texts.clear();
      return texts.get(time) ?? texts.set(time, format(time)).get(time)!;
    });
  }
  return writers.get(key)!;
}

function write(iso: string, time: number, style: TimeStyle, locale: string): string | undefined {
  if (isNaN(time)) return undefined;
  if (iso.length === 7) return writerOf('month', locale)(time);
  const midnight = Math.floor(time / dayLength) * dayLength;
  const day = writerOf('day', locale)(midnight);
  if (style === 'date' || iso.length === 10) return day;
  const clock = writerOf('clock', locale)(Math.floor((time - midnight) / 60_000) * 60_000);
  return style === 'time' ? clock : `${day} ${clock}`;
}

/** The one way to show an ISO month, day or time. An instant is shown in the reader's zone. Nothing for other text. */
export const formatTime = (iso: string, style: TimeStyle, { locale, timeZone }: Region): string | undefined =>
  write(iso, clockTime(iso, timeZone), style, locale);

/** `formatTime` for the cells of `column`. Other text stays as it is. */
export function timeFormatter(
  style: TimeStyle,
  region: Region,
  column: readonly string[],
): (text: string) => string {
  if (style !== 'date') return (text) => formatTime(text, style, region) ?? text;
  const read = clockReader(column, region.timeZone);
  return (text) => write(text, read(text), style, region.locale) ?? text;
}
