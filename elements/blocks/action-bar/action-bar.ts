import { css } from 'lit';
import { actionBar } from '../../../registry/blocks/action-bar.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { ActionRow, rowStyles } from '../../shared/action-row/row.js';

/** On a phone, a bar of its own has two columns. A lone button fills its line. */
const barStyles = css`
  :host([own-block]) {
    container-type: inline-size;
  }
  @container (width < 26em) {
    /* The buttons' widths depend on each other, so they show once all have come. */
    :host([own-block][streaming]) .row {
      visibility: hidden;
    }
    :host([own-block]) .row > .button {
      flex-grow: 1;
      justify-content: center;
      min-width: calc(50% - 4px);
    }
  }
`;

/**
 * A row of actions. Each is text until it has passed the gates. Any block may draw one, your own too.
 *
 * @fires genui-action - An action has changed state.
 * @csspart actions - The row.
 * @csspart inert - An action that is not live.
 * @csspart button - A link, or a live action. That also has the name of its state: `pending`, `done`, `failed`, `expired` or `unknown`.
 * @csspart irreversible - A button that asks for confirmation.
 * @csspart status - What became of the actions.
 * @csspart retry
 * @csspart dialog - The confirmation of an irreversible action.
 * @csspart confirm
 * @csspart cancel
 */
export class GenuiActionBar extends blockElement(actionBar) {
  static override styles = [baseStyles, rowStyles, barStyles];

  readonly #row = new ActionRow(this);

  protected override render(): unknown {
    this.toggleAttribute('own-block', this.parentElement?.localName === 'genui-slot');
    this.toggleAttribute('streaming', this.status.streaming);
    // Only a form's action has open params, whoever set the property.
    const actions = this.actions?.map((action) => ({
      ...action,
      open: undefined,
      computed: this.status.live?.computedParams(action),
    }));
    return this.whenLoaded(this.#row.render(actions ?? []));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-action-bar': GenuiActionBar;
  }
}
