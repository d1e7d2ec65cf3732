import { html, nothing } from 'lit';
import type { Picture } from '../../../registry/blocks/image.js';
import type { BlockElement } from '../../base/block-element.js';
import type { Phrase } from '../../base/phrase.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { drawing } from '../../shared/icons/icon.js';
import { renderPicture } from '../../shared/pictures/picture.js';
import { imageStrings } from './image.strings.js';

/** How far a finger must move sideways to turn to another picture, in pixels. */
const swipeLength = 48;

/** The enlarged view of a block's pictures, in a modal dialog. */
export class Viewer {
  /** Absent while it is closed. */
  #place: number | undefined;
  #count = 0;
  #touchedAt = 0;

  constructor(private readonly host: BlockElement) {}

  open(place: number, { currentTarget }: Event): void {
    // Safari does not focus a button that is clicked, and the dialog must have somewhere to return to.
    (currentTarget as HTMLElement).focus({ preventScroll: true });
    this.#show(place);
    this.host.renderNow();
    this.#dialog.showModal();
  }

  render(pictures: Picture[]): unknown {
    const { host } = this;
    const count = (this.#count = pictures.length);
    if (!count) return nothing;
    const place = Math.min(this.#place ?? 0, count - 1);
    const { url, alt, caption } = pictures[place]!;
    const button = (name: string, phrase: Phrase, path: string, press: () => void): unknown =>
      html`<button class=${name} type="button" aria-label=${host.say(phrase)} @click=${press}>
        ${drawing(path)}
      </button>`;
    const content = (): unknown =>
      html`${button('close', imageStrings.imageClose, 'M18 6 6 18M6 6l12 12', () => this.#dialog.close())}
        ${renderPicture(host, url, 'enlarged', withoutMarks(host, alt))}
        <footer>
          ${count > 1 ? button('step', imageStrings.imagePrevious, 'm15 18-6-6 6-6', () => this.#step(-1)) : nothing}
          <p aria-live="polite">
            <bdi>${inline(host, caption, false)}</bdi>
            ${count > 1 ? html`<bdi class="count">${host.say(imageStrings.imagePlace, { number: place + 1, count })}</bdi>` : nothing}
          </p>
          ${count > 1 ? button('step', imageStrings.imageNext, 'm9 18 6-6-6-6', () => this.#step(1)) : nothing}
        </footer>`;
    return html`<dialog
      part="viewer"
      aria-label=${host.say(imageStrings.imageViewer)}
      @close=${() => this.#dialog.open || this.#show(undefined)}
      @click=${({ target }: Event) => target === this.#dialog && this.#dialog.close()}
      @keydown=${this.#onKey}
      @pointerdown=${({ clientX }: PointerEvent) => (this.#touchedAt = clientX)}
      @pointerup=${this.#onLift}
    >
      ${this.#place === undefined ? nothing : content()}
    </dialog>`;
  }

  get #dialog(): HTMLDialogElement {
    return this.host.renderRoot.querySelector('dialog')!;
  }

  #show(place: number | undefined): void {
    this.#place = place;
    this.host.requestUpdate();
  }

  #step(by: number): void {
    this.#show((this.#place! + by + this.#count) % this.#count);
  }

  #stepRight(by: number): void {
    this.#step(getComputedStyle(this.host).direction === 'rtl' ? -by : by);
  }

  readonly #onKey = ({ key, altKey, metaKey }: KeyboardEvent): void => {
    if (!altKey && !metaKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
      this.#stepRight(key === 'ArrowRight' ? 1 : -1);
  };

  readonly #onLift = ({ clientX, pointerType }: PointerEvent): void => {
    const moved = this.#touchedAt - clientX;
    if (pointerType === 'touch' && Math.abs(moved) > swipeLength) this.#stepRight(Math.sign(moved));
  };
}
