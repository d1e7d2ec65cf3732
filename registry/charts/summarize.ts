import { max, min, nice, ticks } from 'd3-array';
import { addDecimals } from '../cells.js';
import type { Cell } from '../definition.js';
import {
  isRound,
  showsOneSeries,
  type ChartFields,
  type SeriesFields,
  type ValueFormat,
  valueFormatOf,
} from './schema.js';

/** A chart with one value for each label. A histogram's labels are then its bins, which lie between `edges`. */
export type Summary = ChartFields & { edges?: number[] | undefined; edgeFormat?: ValueFormat };

/** The distinct cells in the order of their first use, and the index among them of each cell. */
export function distinctCells(cells: readonly Cell[]): { distinct: Cell[]; indexes: number[] } {
  const distinct: Cell[] = [];
  const known = new Map<string, number>();
  const indexes = cells.map((cell) => {
    const name = `${cell ?? ''}`;
    return known.get(name) ?? known.set(name, distinct.push(cell) - 1).get(name)!;
  });
  return { distinct, indexes };
}

/** Adds up the values that share a label. */
export function addUp(labels: Cell[], series: SeriesFields[]): Pick<ChartFields, 'labels' | 'series'> {
  const { distinct, indexes } = distinctCells(labels);
  if (distinct.length === labels.length) return { labels, series };
  const sum = (one: SeriesFields): SeriesFields => {
    const totals = Array<number | null>(distinct.length).fill(null);
    let summedRows: number | undefined;
    one.values?.forEach((value, row) => {
      const index = indexes[row] ?? totals.length;
      if (value === null) return;
      if (totals[index] != null) summedRows = labels.length;
      totals[index] = addDecimals(totals[index] ?? 0, value);
    });
    return { ...one, values: totals, summedRows };
  };
  return { labels: distinct, series: series.map(sum) };
}

const maxBins = 24;

/** Labels such as `10–20`, one for each value, are bins that were counted already. */
export function isBinned({ labels = [], series = [] }: ChartFields): boolean {
  const isBin = (label: Cell): boolean => /^[^\p{L}\d]*\d|^(under|over|less|more) /iu.test(`${label}`);
  const isDate = (label: Cell): boolean => /^\d{4}-\d\d-\d\d/.test(`${label}`);
  return (
    labels.length === series[0]?.values?.length &&
    labels.length <= 4 * maxBins &&
    labels.every((label) => isBin(label) && !isDate(label))
  );
}

/** Counts the values in bins with round edges. A bin holds its lower edge, and the last holds both. */
function countInBins(series: SeriesFields[]): Summary {
  const lists = series.map(({ values = [] }) => values.filter((value) => value !== null));
  const all = lists.flat();
  const [least = 0, most = 0] = [min(all), max(all)];
  const count = Math.min(maxBins, Math.max(5, Math.round(Math.sqrt(all.length) * 0.8)));
  // A few whole numbers, such as ratings, get a bin each.
  const isDiscrete = most === least || (most - least <= count * 1.5 && all.every(Number.isSafeInteger));
  const round = ticks(...nice(least, most, count), count);
  const edges = isDiscrete
    ? Array.from({ length: most - least + 2 }, (_, at) => least + at)
    : round[0]! <= least && round.at(-1)! >= most
      ? round
      : [least, most];
  const labels = edges.slice(1).map((end, at) => (isDiscrete ? edges[at]! : `${edges[at]} – ${end}`));
  const counted = lists.map((values, index) => {
    const counts = labels.map(() => 0);
    for (const value of values)
      counts[
        Math.min(
          edges.findLastIndex((edge) => edge <= value),
          counts.length - 1,
        )
      ]!++;
    return {
      name: series[index]!.name,
      values: all.length ? counts : [],
      isColumn: !!series[index]!.isColumn,
    };
  });
  return { labels, series: counted, edges: isDiscrete ? undefined : edges };
}

/**
 * Slices that share a label add up, a histogram's values are counted, and series of one value each become one.
 * Other labels that the model typed may come round again, as months do, so their bars and points stay apart.
 */
export function summarize(chart: ChartFields): Summary {
  const { chart_type, labels = [], series = [] } = chart;
  if (showsOneSeries(chart_type) && series.length > 1) {
    const values = series.map((one) => one.values?.[0] ?? null);
    return summarize({ ...chart, labels: series.map(({ name }) => name), series: [{ name: '', values }] });
  }
  if (isRound(chart_type) && labels.length) return { ...chart, ...addUp(labels, series) };
  if (chart_type !== 'histogram' || isBinned(chart)) return chart;
  // The chart's format is that of the values, which now run along the axis. The counts have none.
  const { title, x_label, y_label, stacked, references } = chart;
  const edgeFormat = valueFormatOf(chart, series[0]);
  return { chart_type, title, x_label, y_label, stacked, references, edgeFormat, ...countInBins(series) };
}

const totalWords = /^(grand |sub)?total\b|^(closing|ending) |[合总小]计|期末/i;

export interface Step {
  from: number;
  to: number;
  /** The change, or for a total the level. */
  value: number;
  isTotal: boolean;
}

/**
 * The steps of a waterfall. The first value is the start. A later one is a total if it is a typed `null`, if it
 * repeats the sum so far, or if it is the last and its label says so. In a data set, `null` is a gap.
 */
export function stepsOf(
  labels: readonly Cell[],
  values: readonly (number | null)[],
  fromSet: boolean,
): (Step | null)[] {
  let level = 0;
  return values.map((given, at) => {
    if (given === null && (fromSet || !at)) return null;
    const repeatsSum = at > 1 && !!given && Math.abs(given - level) <= Math.abs(level) * 1e-3;
    const isNamedTotal = at === values.length - 1 && totalWords.test(`${labels[at]}`);
    const isTotal = !at || given === null || repeatsSum || isNamedTotal;
    const value = given ?? level;
    const from = isTotal ? 0 : level;
    level = addDecimals(from, value);
    return { from, to: level, value, isTotal };
  });
}
