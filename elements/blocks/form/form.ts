import { html, nothing } from 'lit';
import { form } from '../../../registry/blocks/form.js';
import { asksForPassword, type Field } from '../../../registry/form-fields.js';
import type { ActionRequest } from '../../../src/actions/client.js';
import type { GatedAction } from '../../../src/actions/gated-action.js';
import { isFinal, isUnresolved, type ActionState } from '../../../src/actions/state.js';
import { isObject } from '../../../src/parse/json.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { ActionRow, rowStyles } from '../../shared/action-row/row.js';
import { FieldSet } from '../../shared/fields/field-set.js';
import { formStrings } from '../../shared/fields/fields.strings.js';
import { fieldStyles } from '../../shared/fields/fields.styles.js';
import { withoutMarks } from '../../shared/markdown/inline.js';
import { titled } from '../../shared/titled.js';
import { asTyped, toParam } from './params.js';

/**
 * Fields whose values become the params of one action. `viewState` holds what was typed, by field name.
 *
 * @fires genui-action - Its action has changed state.
 * @fires genui-change - The reader has changed a field.
 * @csspart base
 * @csspart title
 * @csspart field - A label, its control and its messages.
 * @csspart label
 * @csspart control
 * @csspart reading - A slider's value, with its unit.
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
  static override styles = [baseStyles, rowStyles, fieldStyles];

  readonly #row = new ActionRow(this);
  /** The browser's message by each field, by its name. */
  #errors = new Map<string, string>();
  readonly #fields: FieldSet = new FieldSet(this, (field) => {
    if (this.#fields.inputs(field)[0]!.validity.valid) this.#errors.delete(field.name);
  });

  protected override render(): unknown {
    const fields = this.fields ?? [];
    // Made now so that the gates load, but shown last, or each new field would push it down.
    const row = this.#row.render([this.#request(fields)]);
    const { state, busy } = this.#action ?? {};
    const locked = !!state && (isFinal(state) || isUnresolved(state));
    // Another tab, or an attempt whose response was lost, may have sent other values than are typed here.
    this.#fields.override = locked && state.sent ? asTyped(fields, state.sent) : undefined;
    const inputs = html`<fieldset
      class="fields"
      aria-label=${withoutMarks(this, this.title) || nothing}
      ?disabled=${locked || !!busy}
    >
      ${this.#fields.render((field) => ({
        error: this.#errorOf(field, state),
        integer: this.#typeOf(field) === 'integer',
      }))}
    </fieldset>`;
    return this.whenLoaded(
      html`<form
        class="panel"
        part="base"
        title=""
        novalidate
        @submit=${(event: Event) => this.#submit(event)}
        @input=${this.#fields.edited}
      >
        ${titled(this, inputs)} ${this.status.streaming ? nothing : row}
      </form>`,
    );
  }

  get #action(): GatedAction | undefined {
    return this.#row.live?.entries[0]?.action;
  }

  #request(fields: Field[]): ActionRequest {
    const { action, submit_label } = this;
    const open = fields.map(({ name }) => name);
    const names = new Set(open);
    const fixed = action?.params;
    return {
      // With no type it fails gate 1.
      type: fields.some(asksForPassword) ? '' : (action?.type ?? ''),
      label: submit_label || action?.label || this.say(formStrings.formSubmit),
      // A field that is left empty must not send a value that the reader never saw.
      params: isObject(fixed)
        ? Object.fromEntries(Object.entries(fixed).filter(([name]) => !names.has(name)))
        : fixed,
      open,
    };
  }

  /** The server's message stays by a field for as long as the field holds the value that was refused. */
  #errorOf(field: Field, { fields = {}, sent = {} }: Partial<ActionState> = {}): string | undefined {
    const { name } = field;
    if (this.#errors.has(name) || !Object.hasOwn(fields, name)) return this.#errors.get(name);
    const value = this.#paramOf(field);
    if (`${value}` !== `${sent[name]}`) return undefined;
    return (
      fields[name] || this.say(value === undefined ? formStrings.formRequired : formStrings.formCheckValue)
    );
  }

  #typeOf({ name }: Field): string | undefined {
    const verdict = this.#action?.verdict;
    const types = (verdict?.status === 'allowed' && verdict.types) || {};
    return Object.hasOwn(types, name) ? types[name] : undefined;
  }

  #paramOf(field: Field): unknown {
    return toParam(field, this.#fields.entered(field), this.#typeOf(field));
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const action = this.#action;
    if (!action?.live) return;
    const values: [string, unknown][] = [];
    this.#errors = new Map();
    for (const field of this.#fields.shown) {
      const [input] = this.#fields.inputs(field);
      if (!input) continue;
      // Spaces alone do not fill in a required field.
      if (/^text/.test(input.type) && input.value !== input.value.trim()) {
        input.value = input.value.trim();
        this.#fields.edited({ target: input });
      }
      if (!input.validity.valid) this.#errors.set(field.name, input.validationMessage);
      const value = this.#paramOf(field);
      if (value !== undefined) values.push([field.name, value]);
    }
    if (!this.#errors.size) await this.#row.live!.press(0, Object.fromEntries(values));
    this.requestUpdate();
    await this.updateComplete;
    const first = this.#fields.shown.find((field) => this.#errorOf(field, action.state));
    if (first) this.#fields.inputs(first)[0]?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-form': GenuiForm;
  }
}
