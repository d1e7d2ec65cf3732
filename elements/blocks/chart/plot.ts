import { html, nothing, render } from 'lit';
import { colorClass, type Canvas, type Drawing } from './drawing.js';

export type Draw = (canvas: Canvas) => Drawing;

/** In a chart whose readings can be picked: the one that is, or -1, and what picks one. */
export interface Picking {
  picked: number;
  toggle(at: number): void;
}

let ruler: CanvasRenderingContext2D | undefined;

/** The box that a chart is drawn in. It redraws at each size, and reads values out by pointer and keyboard. */
export class Plot {
  readonly element = document.createElement('div');
  picking: Picking | undefined;
  readonly #observer = new ResizeObserver(() => this.#paint());
  #draw: Draw | undefined;
  #locale = 'en';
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
  show(draw: Draw, label: string, locale: string): void {
    [this.#draw, this.#label, this.#locale] = [draw, label, locale];
    this.#observer.observe(this.element);
    this.#paint();
  }

  stop(): void {
    cancelAnimationFrame(this.#frame);
    this.#observer.disconnect();
  }

  #paint(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    const draw = this.#draw!;
    const last = this.#painted;
    // No width: it is in a closed tab.
    if (!width) return;
    if (last?.draw !== draw || last.canvas.width !== width || last.canvas.height !== height) {
      const { fontSize, fontFamily } = getComputedStyle(this.element);
      ruler ??= document.createElement('canvas').getContext('2d')!;
      ruler.font = `${fontSize} ${fontFamily}`;
      const measure = (text: string): number =>
        Math.max(...text.split('\n').map((line) => ruler!.measureText(line).width));
      const canvas = { width, height, em: parseFloat(fontSize), locale: this.#locale, measure };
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
    this.#paint();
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
    this.picking?.toggle(this.#active);
  };

  /** A finger leaves as it lifts, and its tooltip stays until the next tap elsewhere. */
  readonly #leave = (event: Event): void => {
    if ((event as PointerEvent).pointerType !== 'touch') this.#activate(-1);
  };

  readonly #key = (event: KeyboardEvent): void => {
    const { count } = this.#painted!.drawing;
    const at = this.#active;
    const [next, previous] = [at + 1, at < 0 ? count - 1 : at - 1];
    const leap = Math.ceil(count / 10);
    const moves: Record<string, number> = {
      ArrowRight: next,
      ArrowDown: next,
      ArrowLeft: previous,
      ArrowUp: previous,
      PageDown: at + leap,
      PageUp: at - leap,
      Home: 0,
      End: count - 1,
    };
    const move = moves[event.key];
    if (event.altKey || event.metaKey) return;
    if (move !== undefined) this.#activate(Math.max(0, Math.min(count - 1, move)), true);
    else if (this.picking && (event.key === 'Enter' || event.key === ' ')) this.picking.toggle(at);
    else if (event.key === 'Escape' && at >= 0) this.#activate(-1);
    else return;
    event.preventDefault();
  };

  #render(): void {
    const { drawing, canvas } = this.#painted!;
    const reading =
      this.#active >= 0 && this.#active < drawing.count ? drawing.read(this.#active) : undefined;
    const { picked = -1 } = this.picking ?? {};
    const spoken =
      reading && this.#byKeyboard
        ? [reading.title, ...reading.entries.map(({ name, text }) => `${name} ${text}`)]
        : [];
    render(
      html`<svg
          role="img"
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
          <g>${drawing.marks}</g>
          <g class="picked">
            ${picked >= 0 && picked < drawing.count ? drawing.read(picked).marker : nothing}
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
                <b><bdi>${reading.title.slice(0, 200)}</bdi></b>
                ${reading.entries.map(
                  ({ place, name, text }) =>
                    html`<div>
                      <i class="swatch ${colorClass(place)}"></i
                      ><span class="name">${name.slice(0, 200)}</span><b><bdi>${text}</bdi></b>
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
