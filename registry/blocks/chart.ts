import { canDraw } from '../charts/can-draw.js';
import { fromSet } from '../charts/from-set.js';
import { reshapeChart } from '../charts/reshape.js';
import { chartSchema, type ChartFields } from '../charts/schema.js';
import { summarize } from '../charts/summarize.js';
import { chartTable } from '../charts/table.js';
import { block, type Cell, type Props, type RefineContext } from '../definition.js';

const noSeries: ChartFields['series'] = [];

/** The path of a whole series or task, or of a value in one. */
const valuePath = /^(series|tasks)(\[\d+\](\.(values|start|end).*)?)?$/;

/** `[11,500, 22,400]` under two labels is four values. Any picture or table of them would pair them wrongly. */
const hasSurplusValues = ({ chart_type, labels, series = [] }: ChartFields): boolean =>
  chart_type !== 'histogram' &&
  !!labels?.length &&
  series.some(({ values = [] }) => values.length > labels.length);

function refine(given: ChartFields, { data, faults, whole, flag }: RefineContext): Props | undefined {
  // Any later value or field could rescale every mark, so the frame shows alone until the block is whole.
  if (!whole) return { chart_type: given.chart_type, title: given.title, series: noSeries };
  const chart = data ? { ...given, ...fromSet(data, given) } : { ...given, data_ref: undefined };
  const content = chart.chart_type === 'gantt' ? 'tasks' : 'series';
  if (!data && given.data_ref && !given.series?.some(({ values }) => values))
    return void flag('data-missing', 'data_ref');
  if (!chart[content]) return void flag('missing-field', content);
  if (hasSurplusValues(chart)) return void flag('ragged-rows', 'series');
  const lostValues = faults.some(({ reason, field = '' }) => reason !== 'cut' && valuePath.test(field));
  return !lostValues && canDraw(chart) ? chart : undefined;
}

function simplify({ raw, data, faults }: RefineContext): Props | undefined {
  if (faults.some(({ reason }) => reason === 'ragged-rows')) return undefined;
  const table = data ? { data_ref: raw.data_ref } : raw.chart_type != null && chartTable(raw);
  return table ? { type: 'table', title: raw.title ?? null, ...table } : undefined;
}

/** What the reader can pick: a label, or the name of a task. */
export const chartChoices = (chart: ChartFields): Cell[] =>
  chart.chart_type === 'gantt'
    ? (chart.tasks ?? []).map(({ name }) => name)
    : (summarize(chart).labels ?? []);

export const chart = block({
  kind: 'chart',
  aliases: ['bar', 'column', 'line', 'area', 'pie', 'donut', 'scatter'].map((type) => `${type}_chart`),
  tag: 'genui-chart',
  description: 'Numbers as a picture. Give labels and series, or data_ref.',
  height: 340,
  schema: chartSchema,
  reshape: reshapeChart,
  refine,
  simplify,
  choices: chartChoices,
  toMarkdown(chart: ChartFields, { fields, list, table }) {
    const { headers = [], rows = [] } = chartTable(summarize(chart)) ?? {};
    const references = (chart.references ?? []).map(({ label, value, at, to }) =>
      [label, [value ?? at, to].filter((end) => end !== undefined).join(' – ')].filter(Boolean).join(': '),
    );
    const rest = fields('labels', 'series', 'tasks', 'references', 'columns', 'x_label');
    return [rest, table(headers, rows), list(references)].join('\n\n');
  },
});
