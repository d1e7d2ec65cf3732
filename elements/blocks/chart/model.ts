import { range, sort } from 'd3-array';
import { valueFormatOf, withoutNoise, type chart } from '../../../registry/blocks/chart.js';
import type { PropsOf } from '../../../registry/schema/props.js';
import { dateReader } from '../../../src/data/read-date.js';
import { timeReader } from './time.js';
import type { ValueFormat } from './value-format.js';

export type ChartProps = Partial<PropsOf<typeof chart>>;

export interface Series {
  name: string;
  /** Its place among all the series, which picks its colour. */
  place: number;
  values: (number | null)[];
}

/** A chart's data, with as many values in each series as there are labels. */
export interface Model {
  type: NonNullable<ChartProps['chart_type']>;
  stacked: boolean;
  horizontal: boolean;
  labels: string[];
  /** The value of each label, if they are all numbers or all ISO dates. */
  positions: { values: number[]; dates: boolean } | undefined;
  series: Series[];
  format: ValueFormat;
  xLabel: string;
  yLabel: string;
}

function readAll(labels: string[], read: (label: string) => number): number[] | undefined {
  const values = isFinite(read(labels[0] ?? '')) ? labels.map(read) : undefined;
  return values?.every(isFinite) ? values : undefined;
}

/** The order in which to draw the labels, and their values in that order. */
function arrange(
  labels: string[],
  { chart_type, data_ref }: ChartProps,
  locale: string,
): [number[], Model['positions']] {
  const given = range(labels.length);
  const times = readAll(labels, timeReader(labels));
  const values = times ?? readAll(labels, (label) => (label.trim() ? Number(label) : NaN));
  if (chart_type === 'pie' || chart_type === 'donut') return [given, undefined];
  if (!values) {
    const dated = data_ref && labels.every((label) => /\d{4}/.test(label));
    const written = dated && readAll(labels, dateReader(labels.slice(0, 200), locale));
    return [written ? sort(given, (at) => written[at]) : given, undefined];
  }
  // Bars may be ranked, and the hours 22, 23, 0, 1 are in order as they stand.
  const follows = chart_type === 'bar' ? times && data_ref : times || data_ref || chart_type === 'scatter';
  const order = follows ? sort(given, (at) => values[at]) : given;
  const ordered = order.map((at) => values[at]!);
  const usable = times || follows || ordered.every((value, at) => !at || value > ordered[at - 1]!);
  return [order, usable ? { values: ordered, dates: !!times } : undefined];
}

export function toModel(props: ChartProps, locale = 'en'): Model {
  const { chart_type: type = 'bar', labels: given, currency, unit } = props;
  const all = props.series ?? [];
  const length = Math.max(given?.length ?? 0, ...all.map(({ values }) => values.length));
  const labels = range(length).map((at) => `${given?.length ? (given[at] ?? '') : at + 1}`);
  const [order, positions] = arrange(labels, props, locale);
  return {
    type,
    stacked: !!props.stacked && (type === 'bar' || type === 'area'),
    horizontal: !!props.horizontal && type === 'bar',
    labels: order.map((at) => labels[at]!),
    positions,
    series: all.map(({ name, values }, place) => ({
      name: `${name ?? ''}`,
      place,
      values: order.map((at) => (Number.isFinite(values[at]) ? values[at]! : null)),
    })),
    format: { style: valueFormatOf(props), currency, unit },
    xLabel: props.x_label ?? '',
    yLabel: props.y_label ?? '',
  };
}

export interface Slice {
  name: string;
  value: number;
  /** From 0 to 1. */
  share: number;
  place: number;
}

const mostSlices = 12;

/** A pie's slices: one for each label, or for each series of one value. The smallest of many are joined. */
export function toSlices({ labels, series }: Model, otherName: string): Slice[] {
  let parts =
    series.length > 1
      ? series.map(({ name, values }) => ({ name, value: values[0] }))
      : labels.map((name, at) => ({ name, value: series[0]?.values[at] }));
  parts = parts.filter(({ value }) => value != null);
  if (parts.length > mostSlices) {
    // A slice that is itself the rest joins them.
    const isRest = (name: string): boolean => name === otherName || /^others?$/i.test(name);
    const kept = sort(
      parts.filter(({ name }) => !isRest(name)),
      ({ value }) => -value!,
    ).slice(0, mostSlices - 1);
    const rest = parts.reduce((sum, part) => (kept.includes(part) ? sum : sum + part.value!), 0);
    parts = [...kept, { name: otherName, value: withoutNoise(Math.min(rest, Number.MAX_VALUE)) }];
  }
  // Shares are taken of the largest first, as the plain total could overflow.
  const largest = Math.max(...parts.map(({ value }) => value!)) || 1;
  const total = parts.reduce((sum, { value }) => sum + value! / largest, 0) || 1;
  return parts.map(({ name, value }, place) => ({
    name,
    value: value!,
    share: value! / largest / total,
    place,
  }));
}
