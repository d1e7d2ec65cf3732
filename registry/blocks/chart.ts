import { block, type DataSet, type Props, type RefineContext } from '../definition.js';
import { dataRef, text } from '../fields.js';
import type { ValueOf } from '../props.js';
import { tabulate } from '../tabulate.js';

const numbers = { type: 'array', items: { type: ['number', 'null'] } } as const;

const schema = {
  type: 'object',
  properties: {
    chart_type: { type: 'string', enum: ['bar', 'line', 'area', 'pie', 'donut', 'scatter'] },
    title: text,
    x_label: text,
    y_label: text,
    stacked: { type: 'boolean' },
    labels: {
      type: 'array',
      items: { type: ['string', 'number', 'null'] },
      description: 'Categories, or x values',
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
    data_ref: dataRef,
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

/** The first column gives the labels and each later column of numbers a series. Databases send decimals as text. */
function plot(data: DataSet, columns: string[] | undefined): Pick<Chart, 'labels' | 'series'> {
  const { headers, rows } = tabulate(columns, data.rows, data.headers);
  const series = headers.slice(1).map((name, index) => ({
    name,
    values: rows.map(({ [index + 1]: cell }) => (`${cell ?? ''}`.trim() ? Number(cell) : null)),
  }));
  const numeric = series.filter(({ values }) => values.every((value) => isFinite(value ?? 0)));
  // A column that was asked for is missing, or is not numbers.
  const unmet = columns?.length && (headers !== columns || numeric.length < series.length);
  return { labels: rows.map((row) => row[0] ?? null), series: unmet ? [] : numeric };
}

/** A pie shows one series, or several of one value each, and nothing negative. */
export function canDraw({ chart_type, series = [] }: Partial<Chart>): boolean {
  const round = isRound(chart_type);
  const fits = ({ values }: (typeof series)[number]): boolean =>
    Array.isArray(values) &&
    !(round && series.length > 1 && values.length > 1) &&
    values.every((value) => value == null || (Number.isFinite(value) && !(round && value < 0)));
  const known = schema.properties.chart_type.enum.includes(chart_type!);
  return known && series.length > 0 && series.length <= mostSeries && series.every(fits);
}

function refine(
  { columns, ...chart }: Chart,
  { data, faults, whole, flag }: RefineContext,
): Props | undefined {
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
export function chartTable({
  labels,
  series,
  x_label,
}: Props): { headers: unknown[]; rows: unknown[][] } | undefined {
  if (!Array.isArray(series)) return undefined;
  const columns = (series as (Props | null)[]).map((one) => [
    one?.name ?? one?.label,
    one?.values ?? one?.data,
  ]);
  if (!columns.length || !columns.every(([, values]) => Array.isArray(values))) return undefined;
  if (Array.isArray(labels)) columns.unshift([x_label, labels]);
  const values = columns.map(([, cells]) => cells as unknown[]);
  const length = values.reduce((longest, cells) => Math.max(longest, cells.length), 0);
  const rows = Array.from({ length }, (_, row) => values.map((cells) => cells[row] ?? null));
  return { headers: columns.map(([name]) => name ?? ''), rows };
}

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
});
