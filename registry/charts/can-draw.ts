import {
  chartSchema,
  isRound,
  showsOneSeries,
  type ChartFields,
  type SeriesFields,
  type Task,
} from './schema.js';

const maxSeries = 24;
/** For a heatmap's rows, a funnel's stages and a plan's tasks, each of which is named. */
const maxRows = 100;

const leastValues = new WeakMap<object, number>();

/** The least of zero and `values`, or NaN if one is not a number. */
function leastOf(values: readonly (number | null)[]): number {
  const lower = (least: number, value: number | null): number =>
    Number.isFinite(value ?? 0) ? Math.min(least, value ?? 0) : NaN;
  if (!leastValues.has(values)) leastValues.set(values, values.reduce(lower, 0));
  return leastValues.get(values)!;
}

/** NaN for a day that does not exist, which some browsers read as one in the next month. */
function readDate(text: string): number {
  const day = /^\d{4}-\d\d(-\d\d)?(?=$|[T ]\d\d:)/.exec(text)?.[0];
  return day && new Date(day).toJSON()?.startsWith(day) ? Date.parse(text) : NaN;
}

/** Every start and end is an ISO date, or every one is a number, and no task ends before it starts. */
function canSchedule(tasks: Task[]): boolean {
  const fits = (read: (text: string) => number): boolean =>
    tasks.every(({ start, end }) => {
      const [from, to] = [start || end, end || start];
      return !from || (isFinite(read(from) - read(to!)) && read(from) <= read(to!));
    });
  return tasks.length <= maxRows && (fits(readDate) || fits(Number));
}

/** A chart that cannot be drawn truthfully is shown as its table. */
export function canDraw({ chart_type: type, labels = [], series = [], tasks }: ChartFields): boolean {
  if (type === 'gantt') return !!tasks && canSchedule(tasks);
  const lowest = isRound(type) || type === 'funnel' ? 0 : -Infinity;
  const longest = type === 'funnel' ? maxRows : Infinity;
  const fits = ({ values }: SeriesFields): boolean =>
    Array.isArray(values) &&
    !(showsOneSeries(type) && series.length > 1 && values.length > 1) &&
    Math.max(values.length, labels.length) <= longest &&
    leastOf(values) >= lowest;
  return (
    chartSchema.properties.chart_type.enum.includes(type!) &&
    series.length > 0 &&
    series.length <= (type === 'heatmap' ? maxRows : maxSeries) &&
    series.every(fits)
  );
}
