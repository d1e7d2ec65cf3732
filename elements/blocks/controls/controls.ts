import { html, nothing } from 'lit';
import { controls } from '../../../registry/blocks/controls.js';
import { isOutOfRange, valueOfField, type Field } from '../../../registry/form-fields.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { FieldSet } from '../../shared/fields/field-set.js';
import { formStrings } from '../../shared/fields/fields.strings.js';
import { fieldStyles } from '../../shared/fields/fields.styles.js';
import { withoutMarks } from '../../shared/markdown/inline.js';
import { titled } from '../../shared/titled.js';
import { controlsStyles } from './controls.styles.js';

/**
 * Fields that take effect at once. `viewState` holds what was entered, by field name.
 *
 * @fires genui-change - The reader has changed a field.
 * @csspart base
 * @csspart title
 * @csspart field - A label, its control and its messages.
 * @csspart label
 * @csspart control
 * @csspart reading - A slider's value, with its unit.
 * @csspart help
 * @csspart error
 */
export class GenuiControls extends blockElement(controls) {
  static override styles = [baseStyles, fieldStyles, controlsStyles];

  readonly #fields = new FieldSet(this);

  /** A value out of range counts as empty, so the reader is told why the figures have gone. */
  #errorOf(field: Field): string | undefined {
    if (!isOutOfRange(field, valueOfField(field, this.#fields.entered(field)))) return undefined;
    const { min = '', max = '' } = field;
    return this.say(formStrings[min && max ? 'formBetween' : min ? 'formAtLeast' : 'formAtMost'], {
      min,
      max,
    });
  }

  protected override render(): unknown {
    const inputs = html`<div class="fields" @input=${this.#fields.edited}>
      ${this.#fields.render((field) => ({ immediate: true, error: this.#errorOf(field) }))}
    </div>`;
    return this.whenLoaded(
      html`<div
        class="panel"
        part="base"
        title=""
        role="group"
        aria-label=${withoutMarks(this, this.title) || nothing}
      >
        ${titled(this, inputs)}
      </div>`,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-controls': GenuiControls;
  }
}
