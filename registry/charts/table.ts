import type { Props } from '../definition.js';
import { cellBudget } from '../tabulate.js';
import { canDraw } from './can-draw.js';
import { axisTitlesOf, valueFormatOf, type ChartFields } from './schema.js';
import { stepsOf } from './summarize.js';

export interface ChartTable {
  headers: unknown[];
  rows: unknown[][];
}

export const taskHeaders = { name: 'Task', start: 'Start', end: 'End', group: 'Group' };

function taskTable(tasks: (Props | null)[], headers: typeof taskHeaders): ChartTable {
  const columns = Object.entries(headers).filter(([key]) => tasks.some((task) => task?.[key]));
  return {
    headers: columns.map(([, header]) => header),
    rows: tasks.map((task) => columns.map(([key]) => task?.[key] ?? null)),
  };
}

/** A chart's data as a table. The fields may be ones that do not fit its schema. */
export function chartTable(props: Props, headers = taskHeaders): ChartTable | undefined {
  const { labels, series, tasks } = props;
  if (Array.isArray(tasks) && tasks.length) return taskTable(tasks as Props[], headers);
  if (!Array.isArray(series)) return undefined;
  const chart = props as ChartFields;
  const columns = (series as (Props | null)[]).map((one): unknown[] => {
    const { unit, ...style } = valueFormatOf(chart, one ?? {});
    const name = one?.name ?? one?.label;
    const label = unit && typeof name === 'string' ? `${name} (${unit})`.trim() : name;
    const given = Object.entries(style).filter(([, value]) => value != null);
    const header = given.length ? { label: label ?? '', ...Object.fromEntries(given) } : label;
    return [header, one?.values ?? one?.data];
  });
  if (!columns.length || !columns.every(([, values]) => Array.isArray(values))) return undefined;
  // A waterfall's table has the totals that it draws.
  if (chart.chart_type === 'waterfall' && columns.length === 1 && canDraw(chart))
    columns[0]![1] = stepsOf(chart.labels ?? [], chart.series![0]!.values!, !!chart.data_ref).map(
      (step) => step?.value,
    );
  if (Array.isArray(labels)) columns.unshift([axisTitlesOf(chart).labels, labels]);
  const values = columns.map(([, cells]) => cells as unknown[]);
  const length = values.reduce((longest, cells) => Math.max(longest, cells.length), 0);
  if (length * values.length > cellBudget(values.flat().length)) return undefined;
  const rows = Array.from({ length }, (_, row) => values.map((cells) => cells[row] ?? null));
  return { headers: columns.map(([name]) => name ?? ''), rows };
}
