import type { Props } from '../definition.js';
import { looseName } from '../names.js';
import { fieldNamed } from '../schema/schema.js';
import { chartSchema } from './schema.js';

/** Other libraries' names for a type of chart. */
const otherNames = new Map<string, Props>([
  ['column', { chart_type: 'bar' }],
  ['horizontalbar', { chart_type: 'bar', horizontal: true }],
  ['stackedbar', { chart_type: 'bar', stacked: true }],
  ['doughnut', { chart_type: 'donut' }],
]);

/** `blockName` is the block's type, such as `barchart`. */
function typeOf({ chart_type: given, tasks }: Props, blockName: string): Props | undefined {
  if (given != null) return typeof given === 'string' ? otherNames.get(looseName(given)) : undefined;
  const name = blockName.replace('chart', '');
  const known = chartSchema.properties.chart_type.enum.find((type) => type === name);
  return otherNames.get(name) ?? { chart_type: known ?? (tasks ? 'gantt' : 'bar') };
}

const isValue = (value: unknown): boolean =>
  value === null || typeof value === 'number' || 'toJSON' in Object(value);

/** One series that was given as a bare list of values, or as a list of points. */
function withOneSeries(raw: Props): Props | undefined {
  const key = ['series', 'values', 'data'].find((key) => Array.isArray(raw[key]));
  if (!key) return undefined;
  const { [key]: list, ...rest } = raw as Record<string, Props[]>;
  if (list!.length && list!.every(isValue)) return { ...rest, series: [{ name: '', values: list }] };
  // A point with more than these two fields would lose the others.
  const points = list!.map((item) => (Object.keys(item ?? {}).length === 2 ? item : {}));
  const labels = points.map(({ label, name, x }) => label ?? name ?? x);
  const values = points.map(({ value, y }) => (value === undefined ? y : value));
  const arePoints = points.length && !raw.labels && ![...labels, ...values].includes(undefined);
  return arePoints ? { ...rest, labels, series: [{ name: '', values }] } : undefined;
}

export function reshapeChart(raw: Props, blockName: string): Props | undefined {
  // The fields may also be spelled `chartType`, or stand in `props`.
  const entries = Object.entries({ ...raw, ...(raw.props as Props), props: null }).filter(
    ([, value]) => value !== null,
  );
  const given = Object.fromEntries(
    entries.map(([key, value]) => [fieldNamed(chartSchema, key) ?? key, value]),
  ) as Props;
  const [type, fields] = [typeOf(given, blockName), withOneSeries(given)];
  return (type ?? fields) && { ...(fields ?? given), ...type };
}
