import { html, nothing } from 'lit';
import { chart, chartChoices } from '../../../registry/blocks/chart.js';
import { blankCategory } from '../../../registry/cells.js';
import { canDraw } from '../../../registry/charts/can-draw.js';
import type { ChartFields } from '../../../registry/charts/schema.js';
import { summarize, type Summary } from '../../../registry/charts/summarize.js';
import { Lazy } from '../../../registry/lazy.js';
import { addStyles } from '../../base/add-styles.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { closeIcon, toolIcon, toolStyles } from '../../base/tool-button.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { categoryStrings } from '../../shared/category.strings.js';
import { headingOf } from '../../shared/column-heading.js';
import { pickedIn, togglePick } from '../../shared/selection.js';
import { selectionStrings } from '../../shared/selection.strings.js';
import { chartStrings } from './chart.strings.js';
import { chartStyles } from './chart.styles.js';
import type { Picture } from './draw/drawing.js';
import { cartesian } from './kinds/cartesian.js';
import { lazyKinds } from './kinds/kinds.js';
import { legendEntry } from './legend.js';
import type { Series } from './model.js';
import { Plot } from './plot.js';
import { colorStyles, plotStyles } from './plot.styles.js';
import { SaveMenu } from './save-menu.js';
import { ModelBuilder } from './to-model.js';

interface ChartState {
  table: boolean;
  /** The series that the reader has switched off: their places, or their names if they come from a data set. */
  hidden: (number | string)[];
}

function readState(saved: unknown): ChartState {
  const { table, hidden } = Object(saved) as Record<string, unknown>;
  const isKey = (key: unknown): boolean => Number.isInteger(key) || typeof key === 'string';
  return { table: table === true, hidden: Array.isArray(hidden) ? hidden.filter(isKey) : [] };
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
  summary: Summary;
  /** Absent when there is no value to draw. */
  picture: Picture | undefined;
}

const tableViews = /* @__PURE__ */ new Lazy(() => import('./table-view.js'));

const tableIcon = 'M2.5 3h11v10h-11zM2.5 6.5h11M6.5 6.5V13';

/**
 * Numbers as a picture, of any `chart-type`. It has its height before it loads, so nothing moves.
 *
 * @fires genui-change - The reader has picked a label, or dropped the pick.
 * @csspart base - Set its `height` to resize the chart.
 * @csspart title
 * @csspart switch - The "View as table" button.
 * @csspart save - The "Save as a picture" button.
 * @csspart pick - The button that names the picked label, and drops it.
 * @csspart plot
 * @csspart legend
 * @csspart tooltip
 * @csspart table
 * @cssprop --genui-chart-1 - The colour of the first series, and so on to `--genui-chart-8`.
 */
export class GenuiChart extends blockElement(chart) {
  static override styles = [baseStyles, toolStyles, chartStyles, colorStyles, plotStyles];

  readonly #plot = new Plot();
  readonly #models = new ModelBuilder();
  readonly #saveMenu = new SaveMenu(this);
  #content = remember<Content | undefined>();
  readonly #table = remember<unknown>();
  /** What is drawn now. */
  #picture: Picture | undefined;

  constructor() {
    super();
    // A chart in a closed tab first gets its size when the tab opens for the printer.
    const redraw = (): void => this.updated();
    this.addController({
      hostConnected: () => addEventListener('beforeprint', redraw),
      hostDisconnected: () => {
        removeEventListener('beforeprint', redraw);
        this.#plot.stop();
      },
    });
  }

  get #name(): string {
    return withoutMarks(this, this.title) || this.say(chartStrings.chart);
  }

  /** Text from a data set is never read as Markdown. */
  get #literal(): boolean {
    return [this.labels, this.series, this.tasks].some((list) => this.status.literal?.has(list));
  }

  protected override updated(): void {
    const help = [chartStrings.chartHelp, ...(this.#plot.picking ? [selectionStrings.selectionHelp] : [])];
    const label = help.map((phrase) => this.say(phrase, { name: this.#name })).join(' ');
    if (this.#picture && this.isConnected) this.#plot.show(this.#picture.draw, label);
    else this.#plot.stop();
  }

  protected override render(): unknown {
    const { table, hidden } = readState(this.viewState);
    const names = Object.keys(chart.schema.properties) as (keyof ChartFields)[];
    const fields: ChartFields = Object.fromEntries(names.map((name) => [name, this[name]]));
    const sources = [...Object.values(fields), this.environment, JSON.stringify(hidden)];
    const content = this.#content(sources, () => this.#prepare(fields, hidden));
    // What was made while code was loading does not last.
    if (this.pending) this.#content = remember();
    else this.#picture = table ? undefined : content?.picture;
    const toggle = (choice: number): void => togglePick(this, choice);
    this.#plot.picking = this.status.live?.selection && { picked: pickedIn(this), toggle };
    return this.whenLoaded(
      html`<div class="section" part="base" title="">
        <div class=${this.select ? 'head pickable' : 'head'}>
          ${this.title ? html`<h3 class="title" part="title" title=${this.#name}>${inline(this, this.title)}</h3>` : nothing}
          ${this.#renderPick(fields)}
          <div class="tools" ?hidden=${!content?.picture}>
            ${this.#saveMenu.render(this.#name, !this.#picture)}
            <button
              class="tool switch"
              part="switch"
              title=${this.say(chartStrings.chartAsTable)}
              aria-pressed=${table}
              @click=${() => this.#change({ table: !table })}
            >
              ${toolIcon(tableIcon)}
            </button>
          </div>
        </div>
        ${content && !(table && content.picture) ? this.#renderChart(content, hidden) : this.#renderTable(content?.summary ?? fields)}
      </div>`,
    );
  }

  /** Gives nothing for a chart that can only be shown as a table, as when its code has failed to load. */
  #prepare(fields: ChartFields, hidden: ChartState['hidden']): Content | undefined {
    const { chart_type: type = 'bar', series = [], tasks = [] } = fields;
    const lazyKind = Object.hasOwn(lazyKinds, type) && lazyKinds[type];
    const kind = lazyKind ? this.use(lazyKind)?.kind : cartesian;
    if (!series.length && !tasks.length) return { summary: fields, picture: undefined };
    if (!canDraw(fields) || !(kind || this.pending)) return undefined;
    const summary = summarize(fields);
    const hasValue =
      type === 'gantt'
        ? tasks.some(({ start, end }) => start || end)
        : series.some(({ values }) => values!.some((value) => value !== null));
    if (!hasValue || this.pending) return { summary, picture: undefined };
    const model = this.#models.build(this.#asPlainText(summary), {
      region: this.environment,
      say: (phrase, values) => this.say(phrase, values),
      use: (lazy) => this.use(lazy),
      isHidden: (name, index) => hidden.includes(index) || hidden.includes(name),
      isLive: !!(fields.data_ref ?? this.status.live),
    });
    const picture = this.pending ? undefined : kind!(model);
    return picture || this.pending ? { summary, picture } : undefined;
  }

  #plainName<Name>(name: Name): Name | string {
    if (name === blankCategory) return this.say(categoryStrings.blank);
    return this.#literal ? name : withoutMarks(this, name);
  }

  /** Text in a drawing has no formatting. */
  #asPlainText(summary: Summary): Summary {
    const { title, x_label, y_label, labels, series, tasks, references } = summary;
    const literal = this.#literal;
    const plain = <Value>(value: Value): Value | string => withoutMarks(this, value);
    const name = <Name>(value: Name): Name | string =>
      literal && value !== blankCategory ? value : this.#plainName(value);
    return {
      ...summary,
      title: plain(title),
      x_label: plain(x_label),
      y_label: plain(y_label),
      labels: labels?.map(name),
      series: series?.map((one) => ({ ...one, name: one.isColumn ? headingOf(one.name) : name(one.name) })),
      tasks: tasks?.map((task) => ({ ...task, name: `${name(task.name) ?? ''}`, group: name(task.group) })),
      references: references?.map((reference) => ({ ...reference, label: plain(reference.label) })),
    };
  }

  #change(change: Partial<ChartState>): void {
    this.viewState = { ...readState(this.viewState), ...change };
  }

  #renderPick(fields: ChartFields): unknown {
    const picked = pickedIn(this);
    if (picked < 0) return nothing;
    const name = `${this.#plainName(chartChoices(fields)[picked]) ?? ''}`;
    const clear = (): void => {
      // The button goes, and must not take the focus with it.
      this.renderRoot
        .querySelector<HTMLElement>(this.#picture ? '.plot svg' : '.switch')
        ?.focus({ preventScroll: true });
      togglePick(this, picked);
    };
    return html`<button
      class="pick"
      part="pick"
      aria-label=${this.say(selectionStrings.selectionClear, { name })}
      @click=${clear}
    >
      <bdi>${name}</bdi>${toolIcon(closeIcon)}
    </button>`;
  }

  #renderTable(fields: ChartFields): unknown {
    const loaded = this.use(tableViews);
    const sources = [fields.series, ...Object.values(fields), this.environment];
    return loaded && this.#table(sources, () => loaded.tableView(this, fields, this.#literal));
  }

  #renderChart({ summary, picture }: Content, hidden: ChartState['hidden']): unknown {
    if (!picture)
      return html`<div class="body">
        <p class="empty">${this.status.streaming ? '' : this.say(chartStrings.chartEmpty)}</p>
      </div>`;
    const toggle = ({ name, index, hidden: isHidden }: Series): void =>
      this.#change({
        hidden: isHidden
          ? hidden.filter((key) => key !== index && key !== name)
          : [...hidden, this.data_ref ? name : index],
      });
    const count = summary.series?.find(({ summedRows }) => summedRows)?.summedRows;
    if (picture.look) addStyles(this, picture.look.styles);
    return html`<div class="body ${picture.look?.className ?? ''}">
      ${this.#plot.element}
      <div
        class="legend"
        part="legend"
        role="group"
        aria-label=${this.say(chartStrings.chartLegend)}
        ?hidden=${!picture.legend.length}
      >
        ${picture.legend.map((entry) => legendEntry(entry, toggle))}
      </div>
      ${count ? html`<p class="summed">${this.say(chartStrings.chartSummed, { count })}</p>` : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-chart': GenuiChart;
  }
}
