import { form } from '../../registry/blocks/form.js';
import { blockElement } from '../core/block-element.js';
import { lazyView } from '../core/lazy-view.js';

const view = lazyView<GenuiForm>(() => import('./form-view.js'));

/**
 * Fields whose values become the params of one action. `viewState` holds what was typed, by field name.
 *
 * @fires genui-action - Its action has changed state.
 * @csspart base
 * @csspart title
 * @csspart field - A label, its control and its messages.
 * @csspart label
 * @csspart control
 * @csspart help
 * @csspart error
 * @csspart actions - The row that holds the submit button.
 * @csspart inert - The submit label, while the form cannot be sent.
 * @csspart button - The submit button.
 * @csspart status - What became of the submit.
 * @csspart dialog - The confirmation of an irreversible action.
 * @csspart confirm
 * @csspart cancel
 */
export class GenuiForm extends blockElement(form) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-form': GenuiForm;
  }
}
