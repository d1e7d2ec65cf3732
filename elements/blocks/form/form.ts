import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { asksForPassword, form } from '../../../registry/blocks/form.js';
import type { ActionRequest } from '../../../src/actions/client.js';
import type { GatedAction } from '../../../src/actions/gated-action.js';
import { isFinal } from '../../../src/actions/state.js';
import { isObject } from '../../../src/parse/json.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { ActionRow, rowStyles } from '../../shared/action-row/row.js';
import { controlName, renderField } from '../../shared/fields/field.js';
import { formStrings } from '../../shared/fields/fields.strings.js';
import { readControls, shownValue, toParam, type Control, type Field } from '../../shared/fields/values.js';
import { formStyles } from './form.styles.js';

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
  static override styles = [baseStyles, rowStyles, formStyles];

  readonly #row = new ActionRow(this);
  /** The message by each field, by its name. */
  #errors = new Map<string, string>();
  /** The `viewState` that the controls show. Another one was set from outside, and they are built again. */
  #typed: unknown;
  #generation = 0;

  protected override render(): unknown {
    const fields = this.fields ?? [];
    if (this.viewState !== this.#typed) this.#generation++;
    const typed = Object((this.#typed = this.viewState)) as Record<string, unknown>;
    // Made now so that the gates load, but shown last, or each new field would push it down.
    const row = this.#row.render([this.#request(fields)]);
    const { state } = this.#action ?? {};
    const draw = (field: Field, index: number): unknown =>
      renderField(this, {
        field,
        id: `field${index}`,
        value: shownValue(field, typed[field.name]),
        error: this.#errors.get(field.name),
        integer: this.#typeOf(field) === 'integer',
      });
    return html`<form
      class="panel"
      part="base"
      title=""
      novalidate
      @submit=${(event: Event) => this.#submit(event)}
      @input=${(event: Event) => this.#edited(event)}
    >
      ${this.title ? html`<h3 class="title" part="title">${this.title}</h3>` : nothing}
      <fieldset class="fields" aria-label=${this.title || nothing} ?disabled=${!!state && isFinal(state)}>
        ${keyed(
          this.#generation,
          repeat(fields, ({ name }) => name, draw),
        )}
      </fieldset>
      ${this.status.streaming ? nothing : row}
    </form>`;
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

  #typeOf({ name }: Field): string | undefined {
    const verdict = this.#action?.verdict;
    const types = (verdict?.status === 'allowed' && verdict.types) || {};
    return Object.hasOwn(types, name) ? types[name] : undefined;
  }

  #controls(field: Field): Control[] {
    const found = this.renderRoot.querySelector('form')!.elements.namedItem(controlName(field));
    return (found instanceof RadioNodeList ? [...found] : found ? [found] : []) as Control[];
  }

  #edited({ target }: Event): void {
    const field = this.fields?.find((field) => controlName(field) === (target as Control).name);
    if (!field) return;
    const controls = this.#controls(field);
    if (controls[0]!.validity.valid) this.#errors.delete(field.name);
    const before = isObject(this.#typed) ? this.#typed : {};
    this.viewState = this.#typed = { ...before, [field.name]: readControls(controls) };
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const action = this.#action;
    if (!action?.live) return;
    const values: [string, unknown][] = [];
    this.#errors = new Map();
    for (const field of this.fields ?? []) {
      const controls = this.#controls(field);
      const control = controls[0]!;
      // Spaces alone do not fill in a required field.
      if (/^text/.test(control.type)) control.value = control.value.trim();
      if (!control.validity.valid) this.#errors.set(field.name, control.validationMessage);
      const value = toParam(field, readControls(controls), this.#typeOf(field));
      if (value !== undefined) values.push([field.name, value]);
    }
    if (!this.#errors.size) {
      const params = Object.fromEntries(values);
      await this.#row.live!.press(0, params);
      for (const [name, message] of Object.entries(action.state?.fields ?? {})) {
        const plain = Object.hasOwn(params, name) ? formStrings.formCheckValue : formStrings.formRequired;
        this.#errors.set(name, message || this.say(plain));
      }
    }
    this.requestUpdate();
    await this.updateComplete;
    const first = this.fields?.find(({ name }) => this.#errors.has(name));
    if (first) this.#controls(first)[0]?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-form': GenuiForm;
  }
}
