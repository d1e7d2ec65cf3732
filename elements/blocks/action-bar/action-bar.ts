import { css } from 'lit';
import { actionBar } from '../../../registry/blocks/action-bar.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { labelOf } from '../../shared/action-row/label.js';
import { ActionRow, rowStyles } from '../../shared/action-row/row.js';
import { labelWidth } from '../../shared/fields/option-width.js';

/** On a phone, a bar of its own has buttons of one width. */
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
      width: calc((100% + 8px) / var(--columns) - 8.1px);
      text-align: center;
    }
  }
`;

/** The width of a phone's answer, and what a button adds to its label, in em. */
const [phoneWidth, buttonPadding] = [21, 2];

/** One row if the buttons fit, and otherwise pairs or a stack. Three never stand as two and one. */
function phoneColumns(labels: string[]): number {
  const fitting = phoneWidth / (Math.max(0, ...labels.map(labelWidth)) + buttonPadding);
  if (labels.length <= fitting) return labels.length;
  return fitting >= 2 && labels.length > 3 ? 2 : 1;
}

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
    if (this.hasAttribute('own-block'))
      this.style.setProperty('--columns', `${phoneColumns(actions?.map(labelOf) ?? [])}`);
    return this.whenLoaded(this.#row.render(actions ?? []));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-action-bar': GenuiActionBar;
  }
}
