import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { controls } from '../../../registry/blocks/controls.js';
import type { Field } from '../../../registry/forms/field-kinds.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { withoutMarks } from '../../markdown/inline.js';
import { choiceStyles } from '../../shared/fields/choice.styles.js';
import { FieldSet } from '../../shared/fields/field-set.js';
import { fieldStyles } from '../../shared/fields/fields.styles.js';
import { problemOf } from '../../shared/fields/problems.js';
import { titled } from '../../shared/titled.js';
import { controlsStyles, spanStyles } from './controls.styles.js';
import { gridsFor } from './grid.js';

/**
 * Fields that take effect at once. `viewState` holds what was entered, by field name.
 *
 * @fires genui-change - The reader has changed a field.
 * @csspart base
 * @csspart title
 * @csspart field - A label, its control and its messages.
 * @csspart label
 * @csspart control
 * @csspart option - One of a group of choices.
 * @csspart clear - Empties an optional group of radio buttons.
 * @csspart reading - A slider's value, with its unit.
 * @csspart help
 * @csspart error
 */
export class GenuiControls extends blockElement(controls) {
  static override styles = [baseStyles, fieldStyles, choiceStyles, controlsStyles, spanStyles];

  readonly #fields = new FieldSet(this);

  /** A value that breaks a rule counts as empty, so the reader is told why the figures have gone. */
  #errorOf(field: Field): string | undefined {
    // What is half typed is not wrong yet.
    const isTyping = this.#fields.inputs(field).some((input) => input.matches(':focus'));
    return problemOf(this, field, this.#fields.held(field), isTyping);
  }

  readonly #left = (event: Event): void => {
    this.#fields.finished(event);
    this.requestUpdate();
  };

  protected override render(): unknown {
    const { shown } = this.#fields;
    const grids = gridsFor(shown, !!this.status.live?.conditionalFields.length);
    const cell = (field: Field, at: number): unknown =>
      html`<div class="cell" .style=${grids.map((spans, tier) => `--span-${tier}:${spans[at]}`).join(';')}>
        ${this.#fields.render(() => ({ immediate: true, error: this.#errorOf(field) }), [field])}
      </div>`;
    const inputs = html`<div
      class="fields"
      @input=${this.#fields.edited}
      @change=${this.#fields.finished}
      @focusout=${this.#left}
    >
      ${repeat(shown, ({ name }) => name, cell)}
    </div>`;
    return this.whenLoaded(
      html`<div
        class="section"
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
