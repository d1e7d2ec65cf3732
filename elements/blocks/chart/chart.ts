import { html, nothing } from 'lit';
import { addUp, canDraw, chart, chartChoices, chartTable, isRound } from '../../../registry/blocks/chart.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { pickedIn, togglePick } from '../../shared/selection.js';
import { selectionStrings } from '../../shared/selection.strings.js';
import { GenuiTable } from '../table/table.js';
import { drawCartesian } from './cartesian.js';
import { chartStrings } from './chart.strings.js';
import { chartStyles } from './chart.styles.js';
import { colorClass } from './drawing.js';
import { shapes } from './marks.js';
import { toModel, toSlices, type ChartProps, type Model, type Slice } from './model.js';
import { Plot, type Draw, type Picking } from './plot.js';
import { colorStyles, plotStyles } from './plot.styles.js';
import { drawRound, shareText } from './round.js';

interface ChartState {
  table: boolean;
  /** The places of the series that the reader has switched off. */
  hidden: number[];
}

function readState(saved: unknown): ChartState {
  const { table, hidden } = Object(saved) as Record<string, unknown>;
  return { table: table === true, hidden: Array.isArray(hidden) ? hidden.filter(Number.isInteger) : [] };
}

/** Calls `make` again only when one of `sources` has changed. */
function remember<Value>(): (sources: unknown[], make: () => Value) => Value {
  let last: { sources: unknown[]; value: Value } | undefined;
  return (sources, make) => {
    if (!last?.sources.every((source, at) => source === sources[at])) last = { sources, value: make() };
    return last.value;
  };
}

interface Content {
  /** The fields, with one value for each label. */
  props: ChartProps;
  model: Model;
  slices: Slice[] | undefined;
  /** Absent when there is no value to draw. */
  draw: Draw | undefined;
}

/**
 * Numbers as a bar, line, area, pie, donut or scatter chart. It has its height before it loads, so nothing moves.
 *
 * @fires genui-change - The reader has picked a label, or dropped the pick.
 * @csspart base - Set its `height` to resize the chart.
 * @csspart title
 * @csspart switch - The "View as table" button.
 * @csspart pick - The button that names the picked label, and drops it.
 * @csspart plot
 * @csspart legend
 * @csspart tooltip
 * @csspart table
 * @cssprop --genui-chart-1 - The colour of the first series, and so on to `--genui-chart-8`.
 */
export class GenuiChart extends blockElement(chart) {
  static override styles = [baseStyles, chartStyles, colorStyles, plotStyles];
  static readonly uses = [GenuiTable];

  readonly #plot = new Plot();
  #content = remember<Content | undefined>();
  readonly #table = remember<ReturnType<typeof chartTable>>();
  #draw: Draw | undefined;

  constructor() {
    super();
    this.addController({ hostDisconnected: () => this.#plot.stop() });
  }

  protected override updated(): void {
    const name = withoutMarks(this, this.title) || this.say(chartStrings.chart);
    const help = [chartStrings.chartHelp, ...(this.#plot.picking ? [selectionStrings.selectionHelp] : [])];
    const label = help.map((phrase) => this.say(phrase, { name })).join(' ');
    if (this.#draw && this.isConnected) this.#plot.show(this.#draw, label, this.environment.locale);
    else this.#plot.stop();
  }

  protected override render(): unknown {
    const { table, hidden } = readState(this.viewState);
    const fields = Object.keys(chart.schema.properties) as (keyof ChartProps)[];
    const props: ChartProps = Object.fromEntries(fields.map((name) => [name, this[name]]));
    const sources = [...Object.values(props), this.environment, `${hidden}`];
    const content = this.#content(sources, () => this.#prepare(props, hidden));
    // What was made while the Markdown parser was loading does not last.
    if (this.pending) this.#content = remember();
    const label = this.say(chartStrings.chartAsTable);
    this.#draw = table ? undefined : content?.draw;
    this.#plot.picking = content && this.status.live?.selection && this.#picking(content);
    return this.whenLoaded(
      html`<div class="panel" part="base" title="">
        <div class="head">
          ${this.title ? html`<h3 class="title" part="title" title=${withoutMarks(this, this.title)}>${inline(this, this.title)}</h3>` : nothing}
          ${this.#renderPick()}
          <button
            class="switch"
            part="switch"
            title=${label}
            aria-pressed=${table}
            ?hidden=${!content}
            @click=${() => this.#change({ table: !table })}
          >
            <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2 3h12v10H2zM2 6.5h12M6 6.5V13" /></svg>
          </button>
        </div>
        ${content && !table ? this.#renderChart(content, hidden) : this.#renderTable(content?.props ?? props)}
      </div>`,
    );
  }

  /** Gives nothing for a chart that can only be shown as a table. */
  #prepare(given: ChartProps, hidden: number[]): Content | undefined {
    if (given.series?.length && !canDraw(given)) return undefined;
    const props = addUp(given);
    const model = toModel(this.#withoutMarks(props), this.environment.locale);
    const slices = isRound(model.type) ? toSlices(model, this.say(chartStrings.chartOther)) : undefined;
    if (!model.series.some(({ values }) => values.some((value) => value !== null)))
      return { props, model, slices, draw: undefined };
    const totalName = model.type === 'donut' ? this.say(chartStrings.chartTotal) : undefined;
    const series = model.series.filter(({ place }) => !hidden.includes(place));
    const draw: Draw = (canvas) =>
      slices
        ? drawRound(slices, model.format, totalName, canvas)
        : drawCartesian({ ...model, series }, canvas);
    return { props, model, slices, draw };
  }

  /** The text that the drawing has for the choice at `place`. */
  #nameAt(place: number): string {
    const choice = chartChoices(this)[place] ?? '';
    return `${this.#literal ? choice : withoutMarks(this, choice)}`;
  }

  /** The drawing may sort labels and join them, so a reading is matched to its choice by name. */
  #picking({ model, slices }: Content): Picking {
    const names = slices?.map(({ name }) => name) ?? model.labels;
    const picked = pickedIn(this);
    const placeOf = (name: string | undefined): number =>
      chartChoices(this).findIndex((_, place) => this.#nameAt(place) === name);
    return {
      picked: picked < 0 ? -1 : names.indexOf(this.#nameAt(picked)),
      toggle: (at) => togglePick(this, placeOf(names[at])),
    };
  }

  #renderPick(): unknown {
    const picked = pickedIn(this);
    if (picked < 0) return nothing;
    const name = this.#nameAt(picked);
    const clear = (): void => {
      // The button goes, and must not take the focus with it.
      this.renderRoot
        .querySelector<HTMLElement>(this.#draw ? '.plot svg' : '.switch')
        ?.focus({ preventScroll: true });
      togglePick(this, picked);
    };
    return html`<button
      class="pick"
      part="pick"
      aria-label=${this.say(selectionStrings.selectionClear, { name })}
      @click=${clear}
    >
      <bdi>${name}</bdi><svg viewBox="0 0 16 16" aria-hidden="true"><path d="m4 4 8 8m0-8-8 8" /></svg>
    </button>`;
  }

  get #literal(): boolean {
    return !!(this.status.literal?.has(this.labels) || this.status.literal?.has(this.series));
  }

  /** Text in a drawing has no formatting. */
  #withoutMarks(props: ChartProps): ChartProps {
    const plain = <Value>(value: Value): Value | string => withoutMarks(this, value);
    const names = !this.#literal && {
      labels: props.labels?.map(plain),
      series: props.series?.map((one) => ({ ...one, name: plain(one.name) })),
    };
    return { ...props, x_label: plain(props.x_label), y_label: plain(props.y_label), ...names };
  }

  #change(change: Partial<ChartState>): void {
    this.viewState = { ...readState(this.viewState), ...change };
  }

  #renderTable(props: ChartProps): unknown {
    const data = this.#table(Object.values(props), () => chartTable(props));
    return html`<genui-table
      part="table"
      .literal=${this.#literal}
      .headers=${data?.headers}
      .rows=${data?.rows}
    ></genui-table>`;
  }

  #renderChart({ props, model, slices, draw }: Content, hidden: number[]): unknown {
    const { streaming } = this.status;
    if (!draw)
      return html`<div class="body">
        <p class="empty">${streaming ? '' : this.say(chartStrings.chartEmpty)}</p>
      </div>`;
    const toggle = (place: number): void =>
      this.#change({
        hidden: hidden.includes(place) ? hidden.filter((other) => other !== place) : [...hidden, place],
      });
    const key = (place: number, name: string): unknown => {
      const path = { scatter: `M6,6${shapes[place % shapes.length]}`, line: 'M0,6h12' }[model.type as string];
      const swatch = path
        ? html`<svg class=${colorClass(place)} viewBox="0 0 12 12" aria-hidden="true">
            <path class=${model.type === 'line' ? 'line' : 'points'} d=${path} />
          </svg>`
        : html`<i class="swatch ${colorClass(place)}"></i>`;
      return html`${swatch}<span class="name">${name.slice(0, 200)}</span>`;
    };
    const entries =
      slices?.map(
        ({ place, name, share }) =>
          html`<span>${key(place, name)}<b>${shareText(share, this.environment.locale)}</b></span>`,
      ) ??
      model.series.map(({ place, name }) =>
        model.series.length > 1
          ? html`<button aria-pressed=${!hidden.includes(place)} @click=${() => toggle(place)}>
              ${key(place, name || `${place + 1}`)}
            </button>`
          : html`<span>${key(place, name)}</span>`,
      );
    const summed = props.labels !== this.labels && this.labels!.length;
    // The legend waits for the last series, as each new entry would push the others aside.
    const legend = html`<div
      class="legend"
      part="legend"
      role="group"
      aria-label=${this.say(chartStrings.chartLegend)}
    >
      ${entries}${summed ? html`<span class="summed">${this.say(chartStrings.chartSummed, { count: summed })}</span>` : nothing}
    </div>`;
    return html`<div class=${slices ? 'body round' : 'body'}>
      ${this.#plot.element}${streaming ? html`<div class="legend"></div>` : legend}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-chart': GenuiChart;
  }
}
