import { html, nothing } from 'lit';
import { details } from '../../../registry/blocks/details.js';
import { keysOf } from '../../../registry/blocks/todo-list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
import { Prose, proseStyles } from '../../markdown/prose.js';
import { drawing } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { Printing } from '../../shared/printing.js';
import { onReveal } from '../../shared/reveal.js';
import { detailsStyles } from './details.styles.js';

/**
 * Sections that open on a press. What the reader opened and closed is kept in `viewState`.
 *
 * @slot items-N - The blocks of section N, counted from 0.
 * @csspart base
 * @csspart section
 * @csspart summary - The title that is pressed.
 * @csspart prose - A section's body.
 */
export class GenuiDetails extends blockElement(details) {
  static override styles = [baseStyles, iconStyles, proseStyles, detailsStyles];

  readonly #printing = new Printing(this);
  readonly #bodies: Prose[] = [];

  constructor() {
    super();
    onReveal(this, (index) => {
      this.#setOpen(index, true);
      this.renderNow();
    });
  }

  /** Only what the reader changed, by key, so that it follows a section that a replacement has moved. */
  get #chosen(): Record<string, unknown> {
    return Object(Object(this.viewState).open);
  }

  get #keys(): string[] {
    return keysOf((this.items ?? []).map(({ title }) => ({ text: title })));
  }

  #setOpen(index: number, open: boolean): void {
    this.viewState = { open: { ...this.#chosen, [this.#keys[index]!]: open } };
  }

  protected override render(): unknown {
    const { items } = this;
    if (!items?.length) return nothing;
    const [chosen, keys] = [this.#chosen, this.#keys];
    const sections = items.map(({ title, body, open }, at) => {
      const isOpen = this.#printing.active || (chosen[keys[at]!] ?? open) === true;
      const streaming = this.status.streaming && at === items.length - 1;
      // A closed body is read once the block is whole, and not in every frame.
      const seen = isOpen || !this.status.streaming;
      const toggled = ({ target }: Event): void => {
        if ((target as HTMLDetailsElement).open !== isOpen) this.#setOpen(at, !isOpen);
      };
      return html`<details part="section" ?open=${isOpen} @toggle=${toggled}>
        <summary part="summary"><bdi>${inline(this, title, false)}</bdi>${drawing('m6 9 6 6 6-6')}</summary>
        <div class="blocks nested">
          ${body && seen ? (this.#bodies[at] ??= new Prose(this)).render(body, streaming) : nothing}
          <slot name="items-${at}"></slot>
        </div>
      </details>`;
    });
    return this.whenLoaded(html`<div class="panel" part="base">${sections}</div>`);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-details': GenuiDetails;
  }
}
