import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { asksForPassword, form } from '../../../registry/blocks/form.js';
import type { ActionRequest } from '../../../src/actions/client.js';
import type { GatedAction } from '../../../src/actions/gated-action.js';
import { isFinal, isUnresolved, type ActionState } from '../../../src/actions/state.js';
import { isObject } from '../../../src/parse/json.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { ActionRow, rowStyles } from '../../shared/action-row/row.js';
import { controlName, renderField } from '../../shared/fields/field.js';
import { formStrings } from '../../shared/fields/fields.strings.js';
import {
  asTyped,
  readControls,
  shownValue,
  toParam,
  type Control,
  type Field,
} from '../../shared/fields/values.js';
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
  /** The browser's message by each field, by its name. */
  #errors = new Map<string, string>();
  /** The `viewState` that the controls show. Another one was set from outside, and they are built again. */
  #typed: unknown;
  #generation = 0;
  /** The sent values that the controls show in the place of `#typed`, as JSON. */
  #shownAsSent: string | undefined;

  protected override render(): unknown {
    const fields = this.fields ?? [];
    if (this.viewState !== this.#typed) this.#generation++;
    this.#typed = this.viewState;
    // Made now so that the gates load, but shown last, or each new field would push it down.
    const row = this.#row.render([this.#request(fields)]);
    const { state, busy } = this.#action ?? {};
    const locked = !!state && (isFinal(state) || isUnresolved(state));
    // Another tab, or an attempt whose response was lost, may have sent other values than are typed here.
    const sent = locked && state.sent && asTyped(fields, state.sent);
    const asSent = sent ? JSON.stringify(sent) : undefined;
    if (asSent !== this.#shownAsSent) this.#generation++;
    this.#shownAsSent = asSent;
    const typed = sent || (Object(this.#typed) as Record<string, unknown>);
    const draw = (field: Field, index: number): unknown =>
      renderField(this, {
        field,
        id: `field${index}`,
        value: shownValue(field, typed[field.name]),
        error: this.#errorOf(field, state),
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
      <fieldset class="fields" aria-label=${this.title || nothing} ?disabled=${locked || !!busy}>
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

  /** The server's message stays by a field for as long as the field holds the value that was refused. */
  #errorOf(field: Field, { fields = {}, sent = {} }: Partial<ActionState> = {}): string | undefined {
    const { name } = field;
    if (this.#errors.has(name) || !Object.hasOwn(fields, name)) return this.#errors.get(name);
    const typed = shownValue(field, Object(this.#typed)[name]);
    const value = toParam(field, typeof typed === 'string' ? typed.trim() : typed, this.#typeOf(field));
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
    if (!this.#errors.size) await this.#row.live!.press(0, Object.fromEntries(values));
    this.requestUpdate();
    await this.updateComplete;
    const first = this.fields?.find((field) => this.#errorOf(field, action.state));
    if (first) this.#controls(first)[0]?.focus();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-form': GenuiForm;
  }
}
