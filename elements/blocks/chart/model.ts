import { range, sort } from 'd3-array';
import type { chart } from '../../../registry/blocks/chart.js';
import type { PropsOf } from '../../../registry/props.js';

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
  labels: string[];
  /** Where each label lies on a continuous axis, if the labels are numbers or ISO dates. */
  positions: { values: number[]; dates: boolean } | undefined;
  series: Series[];
  xLabel: string;
  yLabel: string;
}

const isoDate = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?$/;

function positionsOf(labels: string[], anyOrder: boolean): Model['positions'] {
  const dates = isoDate.test(labels[0] ?? '');
  const read = (label: string): number =>
    dates ? (isoDate.test(label) ? Date.parse(label) : NaN) : label.trim() ? Number(label) : NaN;
  const values = labels.map(read);
  const usable = values.every((value, at) => isFinite(value) && (anyOrder || !at || value > values[at - 1]!));
  return usable ? { values, dates } : undefined;
}

export function toModel(props: ChartProps): Model {
  const { chart_type: type = 'bar', labels: given } = props;
  const all = props.series ?? [];
  const length = Math.max(given?.length ?? 0, ...all.map(({ values }) => values.length));
  let order = range(length);
  const labelAt = (at: number): string => `${given?.length ? (given[at] ?? '') : at + 1}`;
  const positions = type === 'bar' ? undefined : positionsOf(order.map(labelAt), type === 'scatter');
  if (positions && type === 'scatter') {
    // The arrow keys then move from left to right.
    const { values } = positions;
    order = sort(order, (at) => values[at]);
    positions.values = order.map((at) => values[at]!);
  }
  return {
    type,
    stacked: !!props.stacked && (type === 'bar' || type === 'area'),
    labels: order.map(labelAt),
    positions,
    series: all.map(({ name, values }, place) => ({
      name: `${name ?? ''}`,
      place,
      values: order.map((at) => (Number.isFinite(values[at]) ? values[at]! : null)),
    })),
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
    const ranked = sort(parts, ({ value }) => -value!);
    const rest = ranked.splice(mostSlices - 1).reduce((sum, { value }) => sum + value!, 0);
    parts = [...ranked, { name: otherName, value: Math.min(rest, Number.MAX_VALUE) }];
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
