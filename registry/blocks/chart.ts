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
        properties: { name: { ...text, aliases: ['label'] }, values: { ...numbers, aliases: ['data'] } },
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

/** The first column gives the labels and each later column of numbers a series. Databases send decimals as text. */
function plot(data: DataSet, columns: string[] | undefined): Pick<Chart, 'labels' | 'series'> {
  const { headers, rows } = tabulate(columns, data.rows, data.headers);
  const series = headers.slice(1).map((name, index) => ({
    name,
    values: rows.map(({ [index + 1]: cell }) => (cell == null || cell === '' ? null : Number(cell))),
  }));
  const numeric = series.filter(({ values }) => !values.includes(NaN));
  return {
    labels: rows.map((row) => row[0] ?? null),
    series: columns && numeric.length < series.length ? [] : numeric,
  };
}

function refine(
  { columns, ...chart }: Chart,
  { data, faults, whole, flag }: RefineContext,
): Props | undefined {
  if (data) Object.assign(chart, plot(data, columns));
  if (!chart.series) {
    if (whole) flag('missing-field', 'series');
    return undefined;
  }
  const lostValues = faults.some(({ reason, field }) => reason !== 'cut' && field?.startsWith('series'));
  const round = chart.chart_type === 'pie' || chart.chart_type === 'donut';
  const negativeSlice = round && chart.series.some(({ values }) => values.some((value) => (value ?? 0) < 0));
  return lostValues || negativeSlice || !chart.series.length ? undefined : chart;
}

function simplify({ raw, data }: RefineContext): Props | undefined {
  const { title = null, labels, x_label } = raw;
  if (data) return { type: 'table', title, data_ref: raw.data_ref };
  if (raw.chart_type == null || !Array.isArray(raw.series)) return undefined;
  const columns = (raw.series as (Props | null)[]).map((one) => [
    one?.name ?? one?.label,
    one?.values ?? one?.data,
  ]);
  if (!columns.length || !columns.every(([, values]) => Array.isArray(values))) return undefined;
  if (Array.isArray(labels)) columns.unshift([x_label, labels]);
  const values = columns.map(([, cells]) => cells as unknown[]);
  const length = values.reduce((longest, cells) => Math.max(longest, cells.length), 0);
  const rows = Array.from({ length }, (_, row) => values.map((cells) => cells[row] ?? null));
  return { type: 'table', title, headers: columns.map(([name]) => name ?? ''), rows };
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
