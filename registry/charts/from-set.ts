import { blankCategory } from '../cells.js';
import type { Cell, DataSet } from '../definition.js';
import { looseName } from '../names.js';
import { cellBudget, findColumns } from '../tabulate.js';
import type { ChartFields, SeriesFields } from './schema.js';
import { addUp, distinctCells, isBinned } from './summarize.js';

interface Column {
  name: string;
  cells: Cell[];
  /** Absent unless it is a column of numbers. */
  numbers: (number | null)[] | undefined;
}

/** What was worked out of each set. Its charts share it, so that many charts of a large set cost no more than one. */
const caches = new WeakMap<DataSet, Map<string, unknown>>();

function cached<Value>(data: DataSet, key: unknown, make: () => Value): Value {
  const cache = caches.get(data) ?? caches.set(data, new Map()).get(data)!;
  const name = JSON.stringify(key);
  if (!cache.has(name)) cache.set(name, make());
  return cache.get(name) as Value;
}

function readColumn(data: DataSet, index: number): Omit<Column, 'name'> {
  const cells = data.rows.map((row) => row[index] ?? null);
  const type = data.types?.[index];
  const numbers = cells.map((cell) => (`${cell ?? ''}`.trim() ? Number(cell) : null));
  if (type === 'number')
    return { cells, numbers: numbers.map((value) => (Number.isFinite(value) ? value : null)) };
  // Computed rows have no types, and a column with no value in it may be of any.
  const isNumeric = numbers.every((value) => value === null || (!type && isFinite(value)));
  return { cells, numbers: isNumeric ? numbers : undefined };
}

const holdsDates = ({ cells }: Column): boolean =>
  cells.some(Boolean) && cells.every((cell) => !cell || /^\d{4}-\d\d/.test(`${cell}`));

const holdsYears = ({ numbers }: Column): boolean =>
  !!numbers?.every((value) => Number.isInteger(value) && value! >= 1900 && value! <= 2100);

/** Whether three columns are x, a category and a value. */
function isLong(columns: Column[], named: boolean, isHeatmap: boolean): boolean {
  const [x, category, value] = columns as [Column, Column, Column];
  if (columns.length !== 3 || !value.numbers) return false;
  const repeats = distinctCells(x.cells).distinct.length < x.cells.length;
  return category.numbers ? repeats && (isHeatmap || holdsYears(category)) : named || repeats;
}

/** One series for each category, with a gap in every row of another. Nothing if that would be too many cells. */
function splitByCategory(category: Column, { numbers }: Column): SeriesFields[] {
  const { distinct, indexes } = distinctCells(category.cells);
  if (distinct.length * indexes.length > 4 * cellBudget(indexes.length)) return [];
  const series = distinct.map((name) => ({
    name: `${name ?? ''}` || blankCategory,
    values: Array<number | null>(indexes.length).fill(null),
  }));
  indexes.forEach((index, row) => (series[index]!.values[row] = numbers![row]!));
  const isOrdered = category.numbers || holdsDates(category);
  return isOrdered ? series.sort((a, b) => +a.name - +b.name || (a.name < b.name ? -1 : 1)) : series;
}

function toTasks([name, ...others]: Column[], named: boolean): ChartFields {
  const [start, end, group] = named ? others : others.filter(holdsDates).slice(0, 2);
  const textAt = (column: Column | undefined, row: number): string => `${column?.cells[row] ?? ''}`;
  const tasks = name!.cells.map((_, row) => ({
    name: textAt(name, row),
    start: textAt(start, row),
    end: textAt(end, row),
    group: textAt(group, row),
  }));
  return start || (named && !tasks.length) ? { tasks } : {};
}

const toSeries = (columns: Column[]): SeriesFields[] =>
  columns.flatMap(({ name, numbers }) => (numbers ? [{ name, values: numbers, isColumn: true }] : []));

function plot(columns: Column[], named: boolean, type: ChartFields['chart_type']): ChartFields {
  if (type === 'gantt') return toTasks(columns, named);
  let [x, ...others] = columns as [Column, ...Column[]];
  let series = toSeries(others);
  if (type === 'histogram') {
    const counted = { labels: x.cells, series };
    return columns.length === 2 && isBinned(counted)
      ? counted
      : { series: series.length && !named ? series : toSeries(columns) };
  }
  if (isLong(columns, named, type === 'heatmap')) {
    // Time runs along the axis, in whichever order the set has its columns.
    if (!named && holdsDates(others[0]!) && !holdsDates(x)) [x, others] = [others[0]!, [x, others[1]!]];
    series = splitByCategory(others[0]!, others[1]!);
  } else if (named && series.length < others.length) series = [];
  const labels = x.cells.map((cell) => (cell === null || cell === '' ? blankCategory : cell));
  return type === 'scatter' ? { labels, series } : addUp(labels, series);
}

/**
 * The labels and series, or the tasks, that a chart takes from its data set. The first column gives the labels, and
 * each later column of numbers a series. The chart's own `series` style those of the same name.
 */
export function fromSet(data: DataSet, chart: ChartFields): ChartFields {
  const { chart_type, series: styles = [] } = chart;
  const styled = [data.headers[0] ?? '', ...styles.map(({ name }) => name)];
  const found = chart.columns?.length
    ? findColumns(data, chart.columns)
    : (styles.length && findColumns(data, styled)) || undefined;
  if (!found && chart.columns?.length) return { series: [] };
  const chosen = [...(found ?? data.headers.entries())];
  if (!chosen.length) return { series: [] };
  const plotted = cached(data, [chart_type, !!found, chosen], () => {
    const columns = chosen.map(([index, name]) => ({
      name,
      ...cached(data, index, () => readColumn(data, index)),
    }));
    return plot(columns, !!found, chart_type);
  });
  const style = (one: SeriesFields): SeriesFields => ({
    ...styles.find(({ name }) => looseName(name) === looseName(one.name)),
    ...one,
  });
  return styles.length ? { ...plotted, series: plotted.series?.map(style) } : plotted;
}
