import { block, type Cell, type DataSet, type Props, type RefineContext } from '../definition.js';
import { currency, dataRef, selection, setting, text, title } from '../fields.js';
import type { ValueOf } from '../schema/props.js';
import { cellBudget, findColumns } from '../tabulate.js';

const numbers = { type: 'array', items: { type: ['number', 'null'] } } as const;

const schema = {
  type: 'object',
  properties: {
    chart_type: { ...setting, type: 'string', enum: ['bar', 'line', 'area', 'pie', 'donut', 'scatter'] },
    title,
    select: selection,
    x_label: text,
    y_label: text,
    stacked: { ...setting, type: 'boolean' },
    horizontal: { ...setting, type: 'boolean' },
    format: {
      ...setting,
      type: 'string',
      enum: ['number', 'currency', 'percent'],
      description: 'percent shows 0.25 as 25%',
    },
    currency: { ...setting, ...currency },
    unit: { ...setting, ...text },
    labels: {
      type: 'array',
      items: { type: ['string', 'number', 'null'] },
      description: 'Categories, x values or ISO dates',
    },
    series: {
      type: 'array',
      items: {
        type: 'object',
        properties: {
          name: { ...text, aliases: ['label'], default: '' },
          values: { ...numbers, aliases: ['data'] },
        },
        required: ['name', 'values'],
      },
    },
    data_ref: { ...dataRef, inline: 'series' },
    columns: {
      type: 'array',
      items: text,
      description: 'With data_ref: the label column, then one a series',
    },
  },
  required: ['chart_type'],
} as const;

type Chart = ValueOf<typeof schema>;

const mostSeries = 24;
const noSeries: NonNullable<Chart['series']> = [];

export const isRound = (type: unknown): boolean => type === 'pie' || type === 'donut';

interface Column {
  cells: Cell[];
  /** Absent unless every cell is a number or empty. Databases send decimals as text. */
  numbers: (number | null)[] | undefined;
}

const readColumns = new WeakMap<DataSet, Column[]>();

/** A column is read once, however many charts name it. */
function columnOf(data: DataSet, place: number): Column {
  const columns = readColumns.get(data) ?? [];
  readColumns.set(data, columns);
  if (!columns[place]) {
    const cells = data.rows.map((row) => row[place] ?? null);
    const numbers = cells.map((cell) => (`${cell ?? ''}`.trim() ? Number(cell) : null));
    columns[place] = { cells, numbers: numbers.every((value) => isFinite(value ?? 0)) ? numbers : undefined };
  }
  return columns[place];
}

/** The first column gives the labels, and each later column of numbers a series. */
function plot(data: DataSet, names: string[] = []): Pick<Chart, 'labels' | 'series'> {
  const [first, ...others] = (names.length ? findColumns(data, names) : data.headers.entries()) ?? [];
  if (!first) return { series: [] };
  const series = others.flatMap(([place, name]) => {
    const values = columnOf(data, place).numbers;
    return values ? [{ name, values }] : [];
  });
  const unmet = names.length > 0 && series.length < others.length;
  return { labels: columnOf(data, first[0]).cells, series: unmet ? [] : series };
}

const leastValues = new WeakMap<object, number>();

/** The least of zero and `values`, or NaN if one is not a number. */
function leastOf(values: readonly (number | null)[]): number {
  const lower = (least: number, value: number | null): number =>
    Number.isFinite(value ?? 0) ? Math.min(least, value ?? 0) : NaN;
  if (!leastValues.has(values)) leastValues.set(values, values.reduce(lower, 0));
  return leastValues.get(values)!;
}

/** A pie shows one series, or several of one value each, and nothing negative. */
export function canDraw({ chart_type, series = [] }: Partial<Chart>): boolean {
  const round = isRound(chart_type);
  const fits = ({ values }: (typeof series)[number]): boolean =>
    Array.isArray(values) &&
    !(round && series.length > 1 && values.length > 1) &&
    leastOf(values) >= (round ? 0 : -Infinity);
  const known = schema.properties.chart_type.enum.includes(chart_type!);
  return known && series.length > 0 && series.length <= mostSeries && series.every(fits);
}

/**
 * The chart with one value for each label. The rows of a set, and slices, that share a label add up.
 * Labels that the model typed may come round again, as months do, so their bars and points stay apart.
 */
export function addUp<Given extends Partial<Chart>>(chart: Given): Given {
  const { chart_type, data_ref, labels = [], series = [] } = chart;
  if (chart_type === 'scatter' || !(data_ref || isRound(chart_type))) return chart;
  const places = new Map<string, number>();
  const placeOf = labels.map((label) => {
    const name = `${label ?? ''}`;
    return places.get(name) ?? places.set(name, places.size).size - 1;
  });
  if (places.size === labels.length) return chart;
  const sums = (values: (number | null)[]): (number | null)[] => {
    const totals = Array<number | null>(places.size).fill(null);
    values.forEach((value, row) => {
      const place = placeOf[row] ?? totals.length;
      if (value !== null) totals[place] = (totals[place] ?? 0) + value;
    });
    return totals.map(withoutNoise);
  };
  return {
    ...chart,
    labels: [...places.keys()],
    series: series.map((one) => ({ ...one, values: sums(one.values) })),
  };
}

/** Adding leaves noise in a number's last digits, as in 0.1 + 0.2. */
export const withoutNoise = <Sum extends number | null>(sum: Sum): Sum =>
  sum && !Number.isInteger(sum) ? (+sum.toPrecision(13) as Sum) : sum;

/** A `currency` alone is enough to make the values prices. */
export const valueFormatOf = ({ format, currency }: Partial<Chart>): Chart['format'] =>
  format ?? (currency ? 'currency' : undefined);

function refine(
  { columns, ...chart }: Chart,
  { data, faults, whole, flag }: RefineContext,
): Props | undefined {
  if (!data) delete chart.data_ref;
  // Until the labels are in, the frame shows alone: each new one would move every mark.
  if (!whole && (data || !/labels.*series/.test(`${Object.keys(chart)}`) || !chart.series!.length))
    return { ...chart, labels: undefined, series: noSeries };
  if (data) Object.assign(chart, plot(data, columns));
  if (!chart.series) return void flag('missing-field', 'series');
  const lostValues = faults.some(
    ({ reason, field }) => reason !== 'cut' && reason !== 'default-used' && field?.startsWith('series'),
  );
  return !lostValues && canDraw(chart) ? chart : undefined;
}

/** A chart's data as a table, from fields that may not fit its schema. */
export function chartTable(props: Props): { headers: unknown[]; rows: unknown[][] } | undefined {
  const { labels, series, x_label, currency, unit } = props;
  const format = valueFormatOf(props);
  const header = (name: unknown): unknown => {
    const label = unit && typeof name === 'string' ? `${name} (${unit as string})`.trim() : name;
    return format ? { label: label ?? '', format, ...(!!currency && { currency }) } : label;
  };
  if (!Array.isArray(series)) return undefined;
  const columns = (series as (Props | null)[]).map((one) => [
    header(one?.name ?? one?.label),
    one?.values ?? one?.data,
  ]);
  if (!columns.length || !columns.every(([, values]) => Array.isArray(values))) return undefined;
  if (Array.isArray(labels)) columns.unshift([x_label, labels]);
  const values = columns.map(([, cells]) => cells as unknown[]);
  const length = values.reduce((longest, cells) => Math.max(longest, cells.length), 0);
  if (length * values.length > cellBudget(values.flat().length)) return undefined;
  const rows = Array.from({ length }, (_, row) => values.map((cells) => cells[row] ?? null));
  return { headers: columns.map(([name]) => name ?? ''), rows };
}

/** A pie of several series has a slice for each. */
export const chartChoices = ({ chart_type, labels = [], series = [] }: Partial<Chart>): Cell[] =>
  isRound(chart_type) && series.length > 1 ? series.map(({ name }) => name) : labels;

function simplify({ raw, data }: RefineContext): Props | undefined {
  const table = data ? { data_ref: raw.data_ref } : raw.chart_type != null && chartTable(raw);
  return table ? { type: 'table', title: raw.title ?? null, ...table } : undefined;
}

export const chart = block({
  kind: 'chart',
  tag: 'genui-chart',
  description: 'Numbers as a picture. Give labels and series, or data_ref.',
  height: 340,
  schema,
  refine,
  simplify,
  choices: chartChoices,
  toMarkdown(props: Props, { fields, table }) {
    const { headers = [], rows = [] } = chartTable(addUp(props)) ?? {};
    return `${fields('labels', 'series', 'x_label')}\n\n${table(headers, rows)}`;
  },
});
