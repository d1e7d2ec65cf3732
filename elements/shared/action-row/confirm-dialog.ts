import { html, nothing, type ReactiveController } from 'lit';
import type { Question } from '../../../src/wire/action-protocol.js';
import type { BlockElement } from '../../base/block-element.js';
import { actionStrings } from './action-row.strings.js';

/** The dialog has opened. */
export const dialogEvent = 'genui-dialog';

/** Gate 4. It is never given the model's label, so it cannot show it. */
export class ConfirmDialog implements ReactiveController {
  #asking: { question: Question; resolve(confirmed: boolean): void } | undefined;
  #shown: unknown;

  constructor(private readonly host: BlockElement) {
    host.addController(this);
  }

  get open(): boolean {
    return !!this.#asking;
  }

  ask(question: Question): Promise<boolean> {
    if (!this.host.isConnected || this.#asking) return Promise.resolve(false);
    this.host.requestUpdate();
    return new Promise((resolve) => (this.#asking = { question, resolve }));
  }

  /** Closing gives the focus back to the button that opened it. */
  close(confirmed: boolean): void {
    this.#element?.close();
    this.#asking?.resolve(confirmed);
    this.#asking = undefined;
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    const element = this.#element;
    if (!this.#asking || this.#shown === this.#asking || !element) return;
    this.#shown = this.#asking;
    element.showModal();
    element.dispatchEvent(new Event(dialogEvent, { bubbles: true, composed: true }));
  }

  hostDisconnected(): void {
    this.close(false);
  }

  get #element(): HTMLDialogElement | null {
    return this.host.renderRoot.querySelector('dialog');
  }

  render(): unknown {
    const { host } = this;
    const asking = this.#asking;
    if (!asking) return nothing;
    const { title, target } = asking.question;
    // The `close` event comes late, and must not answer the next question.
    const cancel = (): unknown => this.#asking === asking && this.close(false);
    // The dialog may open under the pointer between the two clicks of a double click.
    const confirm = ({ detail }: MouseEvent): unknown => detail < 2 && this.close(true);
    return html`<dialog
      part="dialog"
      role="alertdialog"
      aria-labelledby="question"
      aria-describedby="target warning"
      @close=${cancel}
    >
      <h2 class="title" id="question" dir="auto">${title}</h2>
      <p id="target" dir="auto">${target}</p>
      <p class="muted" id="warning">${host.say(actionStrings.actionIrreversible)}</p>
      <div class="choices">
        <button class="button" part="cancel" type="button" autofocus @click=${cancel}>
          ${host.say(actionStrings.actionCancel)}
        </button>
        <button class="button primary danger" part="confirm" type="button" @click=${confirm}>
          ${host.say(actionStrings.actionConfirm)}
        </button>
      </div>
    </dialog>`;
  }
}
