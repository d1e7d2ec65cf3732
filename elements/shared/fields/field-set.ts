import { html, nothing, type ReactiveController } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import {
  asksForPassword,
  enteredIn,
  valueOfField,
  type Entered,
  type Field,
} from '../../../registry/form-fields.js';
import { isObject } from '../../../src/parse/json.js';
import type { BlockElement } from '../../base/block-element.js';
import { GenuiEvent, type ChangeDetail } from '../../base/events.js';
import { inline } from '../markdown/inline.js';
import { controlOf, inputName, type FieldView, type Input } from './controls.js';
import { formStrings } from './fields.strings.js';

type Host = BlockElement & { fields?: Field[] | undefined };

/** What a block adds to the view of one of its fields. */
export type FieldOptions = Pick<FieldView, 'integer' | 'immediate'> & { error?: string | undefined };

const own = (record: object | undefined, name: string): unknown =>
  record && Object.hasOwn(record, name) ? (record as Record<string, unknown>)[name] : undefined;

/**
 * The fields of a block. The block's `viewState` holds what was entered, by name. An input is written only when it
 * differs from that, so no render disturbs the caret, a half-typed number or an IME's composition.
 */
export class FieldSet implements ReactiveController {
  /** While it is set, the fields show this in the place of what was entered. */
  override: Record<string, unknown> | undefined;
  readonly #inputs = new Map<string, Input[]>();
  /** The answer's inputs, as last taken over. */
  #given: Readonly<Record<string, unknown>> | undefined;

  constructor(
    private readonly host: Host,
    private readonly onEdit?: (field: Field) => void,
  ) {
    host.addController(this);
  }

  /** The fields that no `when` hides. */
  get shown(): Field[] {
    const hidden = new Set(this.host.status.live?.hiddenFields);
    return (this.host.fields ?? []).filter(({ name }) => !hidden.has(name));
  }

  entered(field: Field): Entered {
    return enteredIn(field, own(this.override ?? Object(this.host.viewState), field.name));
  }

  /** A group of options has several. */
  inputs(field: Field): Input[] {
    return this.#inputs.get(inputName(field)) ?? [];
  }

  /** Takes over what the page, or another field of the same name, has set. */
  hostUpdate(): void {
    const given = this.host.status.live?.inputs;
    if (given === this.#given) return;
    for (const field of this.host.fields ?? []) {
      const value = own(given, field.name);
      if (value === undefined || value === own(this.#given, field.name)) continue;
      // "1.50" comes back as 1.5, and stays as it was typed.
      const typed = own(Object(this.host.viewState), field.name);
      if (typed === undefined || valueOfField(field, enteredIn(field, typed)) !== value)
        this.#keep(field, value);
    }
    this.#given = given;
  }

  hostUpdated(): void {
    this.#inputs.clear();
    for (const input of this.host.renderRoot.querySelectorAll<Input>('[part=control]'))
      if (!this.#inputs.get(input.name)?.push(input)) this.#inputs.set(input.name, [input]);
    for (const field of this.shown) {
      const control = controlOf(field);
      const inputs = this.inputs(field);
      const entered = this.entered(field);
      // A list whose options have changed may have none selected, which also reads as empty.
      const isUnset = (inputs[0] as HTMLSelectElement | undefined)?.selectedIndex === -1;
      if (inputs.length && (isUnset || control.read(inputs) !== entered)) control.write(inputs, entered);
    }
  }

  /** Listen for `input` with it. */
  readonly edited = ({ target }: Pick<Event, 'target'>): void => {
    const field = this.shown.find((field) => inputName(field) === (target as Input).name);
    if (!field) return;
    const entered = controlOf(field).read(this.inputs(field));
    this.#keep(field, entered);
    this.onEdit?.(field);
    const values = { [field.name]: valueOfField(field, entered) };
    this.host.dispatchEvent(new GenuiEvent<ChangeDetail>('genui-change', { values }));
  };

  render(optionsOf: (field: Field) => FieldOptions): unknown {
    const places = new Map(this.host.fields?.map((field, place) => [field, place]));
    return repeat(
      this.shown,
      ({ name }) => name,
      (field) => this.#render(field, `field${places.get(field)}`, optionsOf(field)),
    );
  }

  #keep({ name }: Field, value: unknown): void {
    const { viewState } = this.host;
    this.host.viewState = { ...(isObject(viewState) && viewState), [name]: value };
  }

  #render(field: Field, id: string, { error, ...options }: FieldOptions): unknown {
    const { host } = this;
    if (asksForPassword(field)) {
      return html`<div class="field" part="field">
        <span class="label" part="label">${inline(host, field.label)}</span>
        <p class="muted">${host.say(formStrings.formNoPassword)}</p>
      </div>`;
    }
    const label = html`${inline(host, field.label)}${field.required ? html`<span class="required" aria-hidden="true">*</span>` : nothing}`;
    const notes = html`<div class="field-notes" id="${id}-notes">
      ${field.help ? html`<p class="muted" part="help">${inline(host, field.help)}</p>` : nothing}
      ${error ? html`<p class="muted error" part="error">${error}</p>` : nothing}
    </div>`;
    return controlOf(field).render({
      ...options,
      host,
      field,
      id,
      label,
      notes,
      entered: this.entered(field),
      invalid: !!error,
    });
  }
}
