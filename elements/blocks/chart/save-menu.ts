import { html, nothing } from 'lit';
import type { GenuiElement } from '../../base/genui-element.js';
import { toolIcon } from '../../base/tool-button.js';
import { chartStrings } from './chart.strings.js';

const saveIcon = 'M8 2.5v7.5M5 7.2l3 3 3-3M3 13h10';

/** The button that saves a chart as a picture, and its choice of formats. */
export class SaveMenu {
  #isOpen = false;

  constructor(private readonly host: GenuiElement) {}

  #setOpen(isOpen: boolean): void {
    this.#isOpen = isOpen;
    this.host.requestUpdate();
  }

  /** The formats go, and must not take the focus with them. */
  #close(): void {
    this.host.renderRoot.querySelector<HTMLElement>('.save')!.focus();
    this.#setOpen(false);
  }

  async #save(format: 'png' | 'svg', name: string): Promise<void> {
    this.#close();
    const { saveImage } = await import('./save-image.js');
    await saveImage(this.host.renderRoot.querySelector('.section')!, format, name);
  }

  readonly #leave = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!(currentTarget as Element).contains(relatedTarget as Node)) this.#setOpen(false);
  };

  /** `name` is the file's, without its ending. */
  render(name: string, hidden: boolean): unknown {
    const formats = (['png', 'svg'] as const).map(
      (format) => html`<button @click=${() => this.#save(format, name)}>${format.toUpperCase()}</button>`,
    );
    // Safari gives no focus to a button that is clicked. The wrapper then takes it, and so hears when it leaves.
    return html`<div
      tabindex="-1"
      ?hidden=${hidden}
      @focusout=${this.#leave}
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.#close()}
    >
      <button
        class="tool save"
        part="save"
        title=${this.host.say(chartStrings.chartSave)}
        aria-expanded=${this.#isOpen}
        @click=${() => this.#setOpen(!this.#isOpen)}
      >
        ${toolIcon(saveIcon)}
      </button>
      ${this.#isOpen ? html`<div class="formats">${formats}</div>` : nothing}
    </div>`;
  }
}
