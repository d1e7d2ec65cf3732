import { html, nothing, render } from 'lit';
import type { Fault } from '../../elements/index.js';
import type { GenuiStream } from '../../elements/stream/stream.js';
import type { Reason } from '../../registry/policy.js';
import { namedValues } from '../../src/live/report.js';

const explanations: Record<Reason, string> = {
  'unknown-kind': 'No such block is registered',
  'missing-field': 'A required field is missing',
  'invalid-field': 'A field has a wrong value',
  'bad-item': 'An item of a list is wrong',
  'ragged-rows': 'Rows differ in length',
  'cannot-draw': 'Its values cannot be drawn',
  'data-missing': 'Its data set was not supplied',
  'compute-failed': 'An expression failed',
  'too-deep': 'It is nested too deeply',
  'syntax-error': 'Its JSON has a syntax error',
  cut: 'The answer ends inside it',
  'never-filled': 'It was reserved and never filled',
  'element-failed': 'Its element failed',
  'default-used': 'A default filled a required field',
  'no-headers': 'It has no headers',
  'link-refused': 'The page does not allow one of its links',
  'image-refused': 'The page does not allow its image',
  'image-failed': 'Its image did not load',
  'media-refused': 'The page does not allow its audio or video',
  'media-failed': 'Its audio or video could not be played',
};

interface LayoutShift extends PerformanceEntry {
  value: number;
  sources: { currentRect: DOMRectReadOnly }[];
}

const describe = ({ reason, field, message }: Fault): unknown =>
  html`<div>${explanations[reason]} <code>${reason}${field ? ` at ${field}` : ''}</code> ${message}</div>`;

function table(headers: string[], rows: unknown): unknown {
  return html`<table class="figures words">
    <thead>
      <tr>
        ${headers.map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

function renderNames(stream: GenuiStream | null): unknown {
  const live = stream?.life?.answer.live;
  const rows = (live ? namedValues(live) : []).map(
    ({ name, source, text, failed }) =>
      html`<tr>
        <td><code>${name}</code></td>
        <td>${source}</td>
        <td>
          ${failed ? html`<span class="level" data-level="3">!</span> ${text}` : html`<code>${text}</code>`}
        </td>
      </tr>`,
  );
  return rows.length ? html`<div id="names">${table(['Name', 'From', 'Value'], rows)}</div>` : nothing;
}

/** Lists the slots of the stream on `stage`, with its named values and the layout shift and commits seen there. */
export class Inspector {
  readonly #whole = new WeakMap<EventTarget, readonly Fault[]>();
  readonly #seesShifts = PerformanceObserver.supportedEntryTypes.includes('layout-shift');
  #shift = 0;
  #since = 0;
  #commits = 0;
  #due = 0;

  constructor(
    private readonly stage: HTMLElement,
    private readonly output: HTMLElement,
  ) {
    new MutationObserver(() => this.#refresh()).observe(stage, {
      subtree: true,
      childList: true,
      attributeFilter: ['type', 'state', 'level'],
    });
    if (this.#seesShifts)
      new PerformanceObserver((list) => this.#addShifts(list.getEntries() as LayoutShift[])).observe({
        type: 'layout-shift',
      });
  }

  /** Starts the figures again, for a new stream. */
  watch(stream: GenuiStream): void {
    this.#shift = this.#commits = 0;
    this.#since = performance.now();
    stream.addEventListener('genui-block', ({ target, detail }) => {
      this.#whole.set(target!, detail.faults);
      this.#refresh();
    });
    stream.addEventListener('genui-change', () => void stream.updateComplete.then(() => this.#refresh()));
    stream.addEventListener('genui-commit', ({ detail }) => {
      if (stream.isConnected) this.#commits = detail.metrics.layoutCommits;
      this.#refresh();
    });
  }

  /** A shift inside a shadow root names no node, so shifts are told apart by where they happened. */
  #addShifts(entries: LayoutShift[]): void {
    const { top, bottom, left, right } = this.stage.getBoundingClientRect();
    const onStage = ({ x, y, width }: DOMRectReadOnly): boolean =>
      width > 0 && x >= left && x < right && y >= top && y < bottom;
    for (const { startTime, value, sources } of entries)
      if (startTime > this.#since && sources.some(({ currentRect }) => onStage(currentRect)))
        this.#shift += value;
    this.#refresh();
  }

  #refresh(): void {
    if (this.#due) return;
    this.#due = requestAnimationFrame(() => {
      this.#due = 0;
      render(this.#render(), this.output);
    });
  }

  #render(): unknown {
    const shift = this.#seesShifts ? this.#shift.toFixed(4) : 'not reported by this browser';
    const slots = [...this.stage.querySelectorAll('genui-slot')].map((slot) => {
      const [type, state, level] = ['type', 'state', 'level'].map((name) => slot.getAttribute(name));
      return html`<tr>
        <td>${slot.path}</td>
        <td>${type || '(unknown)'}</td>
        <td>${slot.hidden ? 'hidden' : state}</td>
        <td><span class="level" data-level=${level!}>${level}</span></td>
        <td>${this.#whole.get(slot)?.map(describe)}</td>
      </tr>`;
    });
    return html`<p class="muted">
        Layout shift <b id="shift">${shift}</b> · Layout commits <b id="commits">${this.#commits}</b>
      </p>
      ${table(['Path', 'Block', 'State', 'Level', 'Reason'], slots)}
      ${renderNames(this.stage.querySelector('genui-stream'))}`;
  }
}
