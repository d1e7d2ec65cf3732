import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { asksForPassword } from '../../registry/blocks/form.js';
import type { ActionRequest } from '../../src/actions/client.js';
import type { GatedAction } from '../../src/actions/gated-action.js';
import { isFinal } from '../../src/actions/state.js';
import { isObject } from '../../src/parse/json.js';
import { ActionRow, rowStyles } from '../actions/row.js';
import type { View } from '../core/lazy-view.js';
import { formStrings } from '../strings/form.js';
import { controlName, renderField } from './field.js';
import type { GenuiForm } from './form.js';
import { formStyles } from './form.styles.js';
import { readControls, shownValue, toParam, type Control, type Field } from './values.js';

export default class FormView implements View {
  static readonly styles = [rowStyles, formStyles];

  readonly #row: ActionRow;
  /** The message by each field, by its name. */
  #errors = new Map<string, string>();
  /** The `viewState` that the controls show. Another one was set from outside, and they are built again. */
  #typed: unknown;
  #generation = 0;

  constructor(private readonly host: GenuiForm) {
    this.#row = new ActionRow(host);
  }

  render(): unknown {
    const { host } = this;
    const fields = host.fields ?? [];
    if (host.viewState !== this.#typed) this.#generation++;
    const typed = Object((this.#typed = host.viewState)) as Record<string, unknown>;
    // Made now so that the gates load, but shown last, or each new field would push it down.
    const row = this.#row.render([this.#request(fields)]);
    const { state } = this.#action ?? {};
    const draw = (field: Field, index: number): unknown =>
      renderField(host, {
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
      ${host.title ? html`<h3 class="title" part="title">${host.title}</h3>` : nothing}
      <fieldset class="fields" aria-label=${host.title || nothing} ?disabled=${!!state && isFinal(state)}>
        ${keyed(
          this.#generation,
          repeat(fields, ({ name }) => name, draw),
        )}
      </fieldset>
      ${host.status.streaming ? nothing : row}
    </form>`;
  }

  get #action(): GatedAction | undefined {
    return this.#row.live?.entries[0]?.action;
  }

  #request(fields: Field[]): ActionRequest {
    const { action, submit_label } = this.host;
    const open = fields.map(({ name }) => name);
    const names = new Set(open);
    const fixed = action?.params;
    return {
      // With no type it fails gate 1.
      type: fields.some(asksForPassword) ? '' : (action?.type ?? ''),
      label: submit_label || action?.label || this.host.say(formStrings.formSubmit),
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
    const found = this.host.renderRoot.querySelector('form')!.elements.namedItem(controlName(field));
    return (found instanceof RadioNodeList ? [...found] : found ? [found] : []) as Control[];
  }

  #edited({ target }: Event): void {
    const field = this.host.fields?.find((field) => controlName(field) === (target as Control).name);
    if (!field) return;
    const controls = this.#controls(field);
    if (controls[0]!.validity.valid) this.#errors.delete(field.name);
    const before = isObject(this.#typed) ? this.#typed : {};
    this.host.viewState = this.#typed = { ...before, [field.name]: readControls(controls) };
  }

  async #submit(event: Event): Promise<void> {
    event.preventDefault();
    const action = this.#action;
    if (!action?.live) return;
    const values: [string, unknown][] = [];
    this.#errors = new Map();
    for (const field of this.host.fields ?? []) {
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
        this.#errors.set(name, message || this.host.say(plain));
      }
    }
    this.host.requestUpdate();
    await this.host.updateComplete;
    const first = this.host.fields?.find(({ name }) => this.#errors.has(name));
    if (first) this.#controls(first)[0]?.focus();
  }
}
