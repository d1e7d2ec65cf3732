import { html, nothing, render } from 'lit';
import type { Canvas, Drawing } from './draw/drawing.js';
import { fontOf, maxLabelLength } from './draw/text.js';
import { swatch } from './legend.js';

export type Draw = (canvas: Canvas) => Drawing;

/** In a chart with `select`: the place of the pick among its choices, or -1, and what picks one. */
export interface Picking {
  picked: number;
  toggle(choice: number): void;
}

const readingCount = ({ choices, rows = 1 }: Drawing): number => choices.length * rows;

/** The box that a chart is drawn in. It redraws at each size, and reads values out by pointer and keyboard. */
export class Plot {
  readonly element = document.createElement('div');
  picking: Picking | undefined;
  readonly #observer = new ResizeObserver(() => this.#measureAndPaint());
  /** Measuring forces a layout, so it is done only when the size changes. */
  #canvas: Canvas | undefined;
  #draw: Draw | undefined;
  #label = '';
  #painted: { draw: Draw; canvas: Canvas; drawing: Drawing } | undefined;
  #needed = '0px';
  #frame = 0;
  #active = -1;
  #byKeyboard = false;

  constructor() {
    this.element.className = 'plot';
    this.element.part.add('plot');
  }

  /** Call it once `element` is on the page. */
  show(draw: Draw, label: string): void {
    [this.#draw, this.#label] = [draw, label];
    this.#observer.observe(this.element);
    if (this.#canvas) this.#paint(this.#canvas);
    else this.#measureAndPaint();
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    this.#observer.disconnect();
    this.#canvas = undefined;
  }

  #measureAndPaint(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const { fontSize, fontFamily } = getComputedStyle(this.element);
    // No width: it is in a closed tab.
    this.#canvas = width ? { width, height, ...fontOf(parseFloat(fontSize), fontFamily) } : undefined;
    if (this.#canvas) this.#paint(this.#canvas);
  }

  #paint(canvas: Canvas): void {
    const { width, height } = canvas;
    const draw = this.#draw!;
    const last = this.#painted;
    if (last?.draw !== draw || last.canvas.width !== width || last.canvas.height !== height) {
      const drawing = draw(canvas);
      this.#painted = { draw, canvas, drawing };
      const needed = `${Math.ceil(drawing.minHeight ?? 0)}px`;
      if (needed !== this.#needed) return this.#resize(needed);
    }
    this.#render();
  }

  /** Growing inside the observer's callback would be a resize loop, so it looks away for a frame. */
  #resize(needed: string): void {
    this.element.style.setProperty('--needed', (this.#needed = needed));
    this.stop();
    this.#frame = requestAnimationFrame(() => this.#observer.observe(this.element));
    this.#measureAndPaint();
  }

  #activate(at: number, byKeyboard = false): void {
    if (at === this.#active) return;
    this.#active = at;
    this.#byKeyboard = byKeyboard;
    this.#render();
  }

  readonly #point = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width } = this.element.getBoundingClientRect();
    const { canvas, drawing } = this.#painted!;
    const zoom = width / canvas.width;
    this.#activate(drawing.nearest((clientX - left) / zoom, (clientY - top) / zoom));
  };

  readonly #click = (event: PointerEvent): void => {
    this.#point(event);
    this.#pick();
  };

  #pick(): void {
    const { choices } = this.#painted!.drawing;
    if (this.#active >= 0) this.picking?.toggle(choices[this.#active % choices.length]!);
  }

  /** A finger leaves as it lifts, and its tooltip stays until the next tap elsewhere. */
  readonly #leave = (event: Event): void => {
    if ((event as PointerEvent).pointerType !== 'touch') this.#activate(-1);
  };

  readonly #key = (event: KeyboardEvent): void => {
    const { drawing } = this.#painted!;
    const count = readingCount(drawing);
    const at = this.#active;
    const [next, previous] = [at + 1, at < 0 ? count - 1 : at - 1];
    const row = drawing.rows && at >= 0 ? drawing.choices.length : 0;
    const leap = Math.ceil(count / 10);
    const moves: Record<string, number> = {
      ArrowRight: next,
      ArrowDown: !row ? next : at + row < count ? at + row : at,
      ArrowLeft: previous,
      ArrowUp: !row ? previous : at >= row ? at - row : at,
      PageDown: at + leap,
      PageUp: at - leap,
      Home: 0,
      End: count - 1,
    };
    const move = moves[event.key];
    if (event.altKey || event.metaKey) return;
    if (move !== undefined) this.#activate(Math.max(0, Math.min(count - 1, move)), true);
    else if (this.picking && (event.key === 'Enter' || event.key === ' ')) this.#pick();
    else if (event.key === 'Escape' && at >= 0) this.#activate(-1);
    else return;
    event.preventDefault();
  };

  #render(): void {
    const { drawing, canvas } = this.#painted!;
    const reading =
      this.#active >= 0 && this.#active < readingCount(drawing) ? drawing.read(this.#active) : undefined;
    const { picked = -1 } = this.picking ?? {};
    const pickedLabel = picked < 0 ? -1 : drawing.choices.indexOf(picked);
    const spoken =
      reading && this.#byKeyboard
        ? [reading.title, ...reading.entries.map(({ name, text }) => `${name} ${text}`)]
        : [];
    render(
      html`<svg
          role="img"
          viewBox="0 0 ${canvas.width} ${canvas.height}"
          class=${this.picking ? 'pickable' : ''}
          tabindex="0"
          aria-label=${this.#label}
          @pointermove=${this.#point}
          @pointerdown=${this.#point}
          @click=${this.#click}
          @pointerleave=${this.#leave}
          @blur=${this.#leave}
          @keydown=${this.#key}
        >
          <g class="marks">${drawing.marks}</g>
          <g class="picked">
            ${pickedLabel < 0 ? nothing : (drawing.markPicked?.(pickedLabel) ?? drawing.read(pickedLabel).marker)}
          </g>
          <g>${reading?.marker}</g>
        </svg>
        ${
          reading
            ? html`<div
                class=${reading.entries.length > 12 ? 'tooltip many' : 'tooltip'}
                part="tooltip"
                aria-hidden="true"
              >
                <b><bdi>${reading.title.slice(0, maxLabelLength)}</bdi></b>
                ${reading.entries.map(
                  ({ color, name, text }) =>
                    html`<div>
                      ${color && swatch(color)}<span class="name">${name.slice(0, maxLabelLength)}</span
                      ><b><bdi>${text}</bdi></b>
                    </div>`,
                )}
              </div>`
            : nothing
        }
        <span class="visually-hidden" role="status">${spoken.join(', ')}</span>`,
      this.element,
    );
    if (reading) this.#placeTooltip(reading, canvas);
  }

  /** Beside the point, on the side with more room, and inside the plot. */
  #placeTooltip({ x, y }: { x: number; y: number }, { width, height }: Canvas): void {
    const tooltip = this.element.querySelector<HTMLElement>('.tooltip')!;
    const { offsetWidth, offsetHeight } = tooltip;
    const clamp = (value: number, most: number): number => Math.round(Math.max(0, Math.min(value, most)));
    const left = clamp(x > width / 2 ? x - offsetWidth - 16 : x + 16, width - offsetWidth);
    tooltip.style.transform = `translate(${left}px,${clamp(y - offsetHeight / 2, height - offsetHeight)}px)`;
  }
}
