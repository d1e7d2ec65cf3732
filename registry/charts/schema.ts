import type { NumberStyle } from '../definition.js';
import { compact, currency, dataRef, digits, selection, setting, text, title } from '../fields.js';
import type { ValueOf } from '../schema/props.js';

/** The types that can share one pair of axes. */
const markTypes = ['bar', 'line', 'area', 'scatter'] as const;

const format = { ...setting, type: 'string', enum: ['number', 'currency', 'percent'] } as const;
const unit = { ...setting, ...text } as const;
const axis = { ...setting, type: 'string', enum: ['left', 'right'] } as const;

export const chartSchema = {
  type: 'object',
  properties: {
    chart_type: {
      ...setting,
      type: 'string',
      enum: [...markTypes, 'pie', 'donut', 'heatmap', 'funnel', 'waterfall', 'radar', 'histogram', 'gantt'],
      description:
        'heatmap: a series is a row; waterfall: start, changes, null for a total; histogram: raw values; gantt: tasks',
    },
    title,
    select: selection,
    x_label: text,
    y_label: text,
    stacked: { ...setting, type: 'boolean' },
    horizontal: { ...setting, type: 'boolean' },
    format: { ...format, description: 'percent shows 0.25 as 25%' },
    currency: { ...setting, ...currency },
    unit,
    digits,
    compact,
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
          type: { ...setting, type: 'string', enum: markTypes, aliases: ['chart_type'] },
          axis: { ...axis, aliases: ['y_axis'] },
          format,
          unit,
          values: { type: 'array', items: { type: ['number', 'null'] }, aliases: ['data'] },
        },
        required: ['name'],
      },
    },
    tasks: {
      type: 'array',
      items: {
        type: 'object',
        properties: {
          name: { ...text, aliases: ['label', 'title', 'task'] },
          start: { ...text, aliases: ['start_date', 'date'], description: 'ISO date' },
          end: { ...text, aliases: ['end_date'] },
          group: { ...text, aliases: ['phase', 'category'] },
        },
        required: ['name'],
      },
    },
    references: {
      type: 'array',
      description: 'A line at a value or at a label; to makes a band',
      items: {
        type: 'object',
        properties: {
          label: { ...text, aliases: ['name'] },
          value: { type: 'number' },
          at: text,
          to: text,
          axis,
        },
      },
    },
    data_ref: { ...dataRef, inline: 'series' },
    columns: {
      type: 'array',
      items: text,
      description: 'With data_ref: [x,value,…] or [x,category,value]; series may style them by name',
    },
  },
  required: ['chart_type'],
} as const;

type Fields = ValueOf<typeof chartSchema>;

export type ChartType = Fields['chart_type'];
export type MarkType = (typeof markTypes)[number];
export type Task = NonNullable<Fields['tasks']>[number];
export type Reference = NonNullable<Fields['references']>[number];

export type SeriesFields = NonNullable<Fields['series']>[number] & {
  /** How many rows of a data set were added up, if any shared a label. */
  summedRows?: number | undefined;
  /** Its name is that of a data set's column, and not a value in the set. */
  isColumn?: boolean;
};

export type ChartFields = Partial<Omit<Fields, 'series'> & { series: SeriesFields[] }>;

export const isRound = (type: unknown): boolean => type === 'pie' || type === 'donut';

/** These draw one series, or several of one value each. */
export const showsOneSeries = (type: unknown): boolean =>
  isRound(type) || type === 'funnel' || type === 'waterfall';

export interface ValueFormat extends NumberStyle {
  unit?: string | undefined;
}

/**
 * How the values of one series are written. The right axis measures something else than the left, so a series on it
 * takes neither the chart's `format` nor its `unit`.
 */
export function valueFormatOf(chart: ChartFields, series: Partial<SeriesFields> = {}): ValueFormat {
  const { currency, digits, compact } = chart;
  const styled = (format: string | undefined): ValueFormat => ({
    format,
    currency: format === 'currency' ? currency : undefined,
  });
  if (series.axis === 'right' || (series.format && series.format !== (chart.format ?? series.format)))
    return { ...styled(series.format), unit: series.unit };
  // A `currency` alone makes the values prices, unless it is there for one of the series.
  const impliesPrices = currency && !chart.series?.some((one) => one?.format === 'currency');
  const format = series.format ?? chart.format ?? (impliesPrices ? 'currency' : undefined);
  return { ...styled(format), digits, compact, unit: series.unit ?? chart.unit };
}

/** Whether `text` has `part` as whole words, in any case. */
export const mentions = (text: string, part: string): boolean =>
  ` ${text.toLowerCase().replace(/[(),]/g, ' ')} `.includes(` ${part.toLowerCase()} `);

/** `x_label` names the axis that runs across. With `horizontal` bars, that is the axis of the values. */
export function axisTitlesOf(chart: ChartFields): { labels: string; values: string } {
  const { chart_type, horizontal, x_label = '', y_label = '', series = [] } = chart;
  const namesSeries = (title: string): boolean =>
    series.some((one) => one?.name && mentions(`${title}`, `${one.name}`));
  // Some models turn the bars and not the titles.
  const turned = horizontal && chart_type === 'bar' && (namesSeries(x_label) || !namesSeries(y_label));
  return turned ? { labels: y_label, values: x_label } : { labels: x_label, values: y_label };
}
