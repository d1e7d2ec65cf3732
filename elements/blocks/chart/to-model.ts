import { range, sum } from 'd3-array';
import {
  axisTitlesOf,
  isRound,
  mentions,
  valueFormatOf,
  type MarkType,
} from '../../../registry/charts/schema.js';
import type { Summary } from '../../../registry/charts/summarize.js';
import { Lazy } from '../../../registry/lazy.js';
import { ColorMemory, inOrderOf, OrderMemory } from './category-memory.js';
import { isWordUnit, valueWriter } from './draw/value-text.js';
import type { Model, Series, TimeScale } from './model.js';

const times = /* @__PURE__ */ new Lazy(() => import('./draw/time.js'));
const writtenValues = /* @__PURE__ */ new Lazy(() => import('../../../src/data/read-column.js'));

export interface ModelContext extends Pick<Model, 'region' | 'say' | 'use'> {
  isHidden(name: string, index: number): boolean;
  /** The data may be filtered, so its categories keep their places. */
  isLive: boolean;
}

function readAll(labels: string[], read: (label: string) => number): number[] | undefined {
  const values = isFinite(read(labels[0] ?? '')) ? labels.map(read) : undefined;
  return values?.every(isFinite) ? values : undefined;
}

/** `2008-09` is a season if every label's second part is the year after its first. */
const isSeason = (label: string): boolean =>
  /^\d{4}-\d\d$/.test(label) && (+label.slice(2, 4) + 1) % 100 === +label.slice(5);

function timeScaleOf(texts: string[], { use, region }: ModelContext): TimeScale | undefined {
  const areTimes =
    texts.length > 0 && texts.every((text) => /^\d{4}-\d\d/.test(text)) && !texts.every(isSeason);
  return areTimes ? use(times)?.timeScale(texts, region) : undefined;
}

const markTypes: readonly string[] = ['line', 'area', 'scatter'];

/** "Errors" adds nothing to the title "Error rate", and "Value" adds nothing to any. */
const isImplied = (name: string, title: string): boolean =>
  !!title &&
  (/^(value|amount|count|total|series)/i.test(name) ||
    title.toLowerCase().includes(name.toLowerCase().slice(0, 5)));

/** A unit that is a word is said once, in the title of its axis. A series that has no legend is named there too. */
function valueTitle(given: string, series: Series[], title: string, needsName: boolean): string {
  const { name = '', format: { unit = '' } = {} } = series[0] ?? {};
  const text = given || (needsName && series.length === 1 && !isImplied(name, title) ? name : '');
  const isShared = series.every(({ format }) => format.unit === unit);
  if (!isShared || !isWordUnit(unit) || mentions(text, unit)) return text;
  return text ? `${text} (${unit})` : unit;
}

/** Makes the model of one chart element, again at each change of its fields. */
export class ModelBuilder {
  readonly #seriesColors = new ColorMemory();
  readonly #labelColors = new ColorMemory();
  readonly #seriesOrder = new OrderMemory();
  readonly #labelOrder = new OrderMemory();

  build(chart: Summary, context: ModelContext): Model {
    const { chart_type: type = 'bar', series: given = [], tasks = [], title = '' } = chart;
    const { region, say, use } = context;
    const length = Math.max(chart.labels?.length ?? 0, ...given.map(({ values = [] }) => values.length));
    const labels =
      type === 'gantt'
        ? tasks.map(({ name }) => name)
        : range(length).map((at) => `${chart.labels?.length ? (chart.labels[at] ?? '') : at + 1}`);
    const dates =
      type === 'gantt'
        ? tasks.flatMap(({ start, end }) => [start, end].filter((text) => !!text) as string[])
        : labels;
    const time = isRound(type) || type === 'funnel' ? undefined : timeScaleOf(dates, context);
    const { order, positions } =
      type === 'gantt' || type === 'funnel'
        ? { order: range(labels.length), positions: undefined }
        : this.#arrange(labels, chart, time, context);
    const series = this.#seriesOf(chart, order, context);
    const [left, right] = [false, true].map((side) =>
      series.filter(({ onRightAxis }) => onRightAxis === side),
    );
    const titles = axisTitlesOf(chart);
    return {
      type,
      stacked: !!chart.stacked,
      horizontal: !!chart.horizontal,
      isFromSet: !!chart.data_ref,
      labels: order.map((at) => labels[at]!),
      choices: order,
      positions,
      time: positions || type === 'gantt' ? time : undefined,
      bins: chart.edgeFormat && { edges: chart.edges, format: chart.edgeFormat },
      series,
      tasks,
      references: chart.references ?? [],
      titles: {
        labels: titles.labels,
        values: valueTitle(
          titles.values,
          left!,
          right!.length ? '' : title,
          type !== 'heatmap' && (series.length === 1 || right!.length > 0),
        ),
        right: valueTitle('', right!, '', true),
      },
      region,
      say,
      use,
      colorsOf: (categories) => this.#labelColors.colorsOf(categories),
    };
  }

  /** The order in which to draw the labels, and their values in that order. */
  #arrange(
    labels: string[],
    { chart_type: type, data_ref, series = [] }: Summary,
    time: TimeScale | undefined,
    { use, region, isLive }: ModelContext,
  ): { order: number[]; positions: number[] | undefined } {
    const given = range(labels.length);
    const moments = time && readAll(labels, time.read);
    const values = moments ?? readAll(labels, (label) => (label.trim() ? Number(label) : NaN));
    if (values && !isRound(type)) {
      // Bars may be ranked, and the hours 22, 23, 0, 1 are in order as they stand.
      const hasBars = type === 'bar' || type === 'waterfall';
      const follows = hasBars
        ? moments && data_ref && type === 'bar'
        : moments || data_ref || type === 'scatter';
      const order = follows ? inOrderOf(values) : given;
      const ordered = order.map((at) => values[at]!);
      const isUsable = moments || follows || ordered.every((value, at) => !at || value > ordered[at - 1]!);
      return { order, positions: isUsable ? ordered : undefined };
    }
    if (type === 'waterfall') return { order: given, positions: undefined };
    if (data_ref && labels.every((label) => /\d{4}/.test(label)) && labels.length) {
      const reader = use(writtenValues)?.columnReader(labels, region.locale);
      const written = reader?.kind === 'date' && readAll(labels, reader.read);
      if (written) return { order: inOrderOf(written), positions: undefined };
    }
    const totals = (): number[] => given.map((at) => sum(series, ({ values }) => values?.[at]));
    return {
      order: isLive && labels.length ? this.#labelOrder.orderOf(labels, totals()) : given,
      positions: undefined,
    };
  }

  #seriesOf(chart: Summary, order: number[], { region, isHidden }: ModelContext): Series[] {
    const { chart_type: type = 'bar', series: given = [] } = chart;
    const names = given.map(({ name }) => `${name ?? ''}`);
    const areCategories = chart.data_ref && given.length && !given[0]!.isColumn;
    const indexes = areCategories ? this.#seriesOrder.orderOf(names) : range(given.length);
    const colors = given.length ? this.#seriesColors.colorsOf(indexes.map((at) => names[at]!)) : [];
    const canMix = type === 'bar' || markTypes.includes(type);
    const hasTwoAxes = canMix && given.some(({ axis }) => axis !== 'right');
    return indexes.map((at, index): Series => {
      const one = given[at]!;
      const values = order.map((row) => (Number.isFinite(one.values?.[row]) ? one.values![row]! : null));
      const format = valueFormatOf(chart, one);
      return {
        name: names[at]!,
        index,
        color: colors[index]!,
        values,
        mark: canMix ? (one.type ?? (type as MarkType)) : 'bar',
        onRightAxis: hasTwoAxes && one.axis === 'right',
        format,
        hidden: given.length > 1 && isHidden(names[at]!, index),
        write: valueWriter(format, region.locale, values),
      };
    });
  }
}
