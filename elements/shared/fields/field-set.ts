import { html, nothing, type ReactiveController } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import {
  enteredIn,
  isUnreadable,
  optionsOf,
  valueOfField,
  type Entered,
  type Field,
} from '../../../registry/forms/field-kinds.js';
import { asksForPassword } from '../../../registry/forms/form-fields.js';
import { patternEngine } from '../../../registry/forms/pattern.js';
import { isObject } from '../../../src/parse/json.js';
import type { BlockElement } from '../../base/block-element.js';
import { GenuiEvent, type ChangeDetail } from '../../base/events.js';
import { inline } from '../../markdown/inline.js';
import { inputName, type Control, type FieldView, type Input } from './control.js';
import { controlOf } from './controls.js';
import { UnreadableInputEvent } from './field-change.js';
import { formStrings } from './fields.strings.js';

type Host = BlockElement & { fields?: Field[] | undefined };

/** What a block adds to the view of one of its fields. */
export type FieldOptions = Pick<FieldView, 'integer' | 'immediate'> & { error?: string | undefined };

/** Fields with the values that they show, whatever the reader has entered. */
export interface FixedFields {
  fields: Field[];
  values: Record<string, unknown>;
}

/** A field may be named `constructor`. */
export const own = <Value>(
  record: Readonly<Record<string, Value>> | undefined,
  name: string,
): Value | undefined => (record && Object.hasOwn(record, name) ? record[name] : undefined);

/** Lists and objects are alike if they hold the same. */
const isAlike = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * The fields of a block. The block's `viewState` holds what was entered, by name. An input is written only when it
 * differs from that, so no render disturbs the caret, a half-typed number or an IME's composition.
 */
export class FieldSet implements ReactiveController {
  /** While it is set, the block shows these in the place of its own. */
  fixed: FixedFields | undefined;
  /** The reader has made a change that the answer's expressions have not followed yet. */
  isAhead = false;
  #locale: string | undefined;
  readonly #inputs = new Map<string, Input[]>();
  readonly #drawn = new Map<string, { field: Field; sources: unknown[]; content: unknown }>();
  /** The answer's inputs, as last taken over. */
  #given: Readonly<Record<string, unknown>> | undefined;

  constructor(private readonly host: Host) {
    host.addController(this);
  }

  /** The fields that no `when` hides. */
  get shown(): Field[] {
    if (this.fixed) return this.fixed.fields;
    const hidden = new Set(this.host.status.live?.hiddenFields);
    return (this.host.fields ?? []).filter(({ name }) => !hidden.has(name));
  }

  entered(field: Field): Entered {
    return enteredIn(field, this.held(field));
  }

  /** What the reader or the page has put in `field`. Nothing while it has its default. */
  held({ name }: Field): unknown {
    return own(this.fixed?.values ?? Object(this.host.viewState), name);
  }

  /** A group of options has several. */
  inputs(field: Field): Input[] {
    return this.#inputs.get(inputName(field)) ?? [];
  }

  /** Takes over what the page, or another field of the same name, has set. */
  hostUpdate(): void {
    // It does not hold the block back. Until it is in, and if it fails to load, any text matches.
    if (!patternEngine.value && this.host.fields?.some(({ pattern }) => pattern))
      patternEngine.load().then(
        () => this.host.requestUpdate(),
        () => {},
      );
    const given = this.host.status.live?.inputs;
    if (given === this.#given) return;
    this.isAhead = false;
    for (const field of this.host.fields ?? []) {
      const value = own(given, field.name);
      if (value === undefined || value === own(this.#given, field.name)) continue;
      // "1.50" comes back as 1.5, and stays as it was typed.
      const typed = own(Object(this.host.viewState), field.name);
      if (
        typed === undefined ||
        isUnreadable(typed) ||
        !isAlike(valueOfField(field, enteredIn(field, typed)), value)
      )
        this.keep(field.name, value);
    }
    this.#given = given;
  }

  hostUpdated(): void {
    this.#inputs.clear();
    for (const input of this.host.renderRoot.querySelectorAll<Input>('[part=control]'))
      if (!this.#inputs.get(input.name)?.push(input)) this.#inputs.set(input.name, [input]);
    const { locale } = this.host.environment;
    for (const field of this.shown) this.#write(field, locale);
    this.#locale = locale;
  }

  /** Listen for `input` with it. */
  readonly edited = ({ target }: Event): void => {
    const field = this.#fieldOf(target);
    if (field) this.#take(field);
  };

  /** Listen for `change` and `focusout` with it. */
  readonly finished = ({ target }: Event): void => {
    const field = this.#fieldOf(target);
    if (field) this.#finish(field);
  };

  /** Finishes every field, and takes the spaces from around what is typed. */
  finishAll(): void {
    for (const field of this.shown) {
      const [input] = this.inputs(field);
      if (input && /^(text|tel)/.test(input.type) && input.value !== input.value.trim()) {
        input.value = input.value.trim();
        this.#take(field);
      }
      this.#finish(field);
    }
  }

  render(optionsFor: (field: Field) => FieldOptions, fields = this.shown): unknown {
    const places = new Map(this.host.fields?.map((field, place) => [field.name, place]));
    return repeat(
      fields,
      ({ name }) => name,
      (field) => this.#renderIfChanged(field, `field${places.get(field.name)}`, optionsFor(field)),
    );
  }

  /** Saves `value` in the block's view state. */
  keep(name: string, value: unknown): void {
    const { viewState } = this.host;
    this.host.viewState = { ...(isObject(viewState) && viewState), [name]: value };
  }

  #read(field: Field): ReturnType<Control['read']> {
    return controlOf(field).read(this.inputs(field), this.host.environment.locale);
  }

  #write(field: Field, locale: string): void {
    const inputs = this.inputs(field);
    const [input] = inputs;
    // A date that is half typed fires no event until the reader leaves it.
    if (!input || (input.validity.badInput && input.matches(':focus'))) return;
    const held = this.held(field);
    if (isUnreadable(held)) {
      if (!isUnreadable(this.#read(field)) && 'placeholder' in input) input.value = held.typed;
      return;
    }
    const entered = this.entered(field);
    // A list whose options have changed may have none selected, which also reads as empty.
    const isUnset = (input as HTMLSelectElement).selectedIndex === -1;
    if (isUnset || locale !== this.#locale || !isAlike(this.#read(field), entered))
      controlOf(field).write(inputs, entered, locale);
  }

  /** Keeps what the control holds, and tells the answer. */
  #take(field: Field): void {
    const { host } = this;
    const { name } = field;
    const entry = this.#read(field);
    this.keep(name, entry);
    this.isAhead = !!host.status.live;
    const values = { [name]: isUnreadable(entry) ? null : valueOfField(field, entry) };
    const isInvalid = isUnreadable(entry) && host.status.live;
    host.dispatchEvent(
      isInvalid
        ? new UnreadableInputEvent(name, entry)
        : new GenuiEvent<ChangeDetail>('genui-change', { values }),
    );
  }

  #finish(field: Field): void {
    const [input] = this.inputs(field);
    if (!input || this.fixed) return;
    const before = this.#read(field);
    controlOf(field).finish?.(input, this.host.environment.locale);
    const after = this.#read(field);
    if (!isAlike(before, after) || isUnreadable(after) !== isUnreadable(this.held(field))) this.#take(field);
  }

  #fieldOf(target: EventTarget | null): Field | undefined {
    return this.shown.find((field) => inputName(field) === (target as Input).name);
  }

  /** A field that arrives, or a key that is pressed, must not cost as much as the whole form. */
  #renderIfChanged(field: Field, id: string, options: FieldOptions): unknown {
    const { environment, status } = this.host;
    const sources = [...Object.values(options), this.held(field), environment, status.literal];
    let drawn = this.#drawn.get(id);
    // A live answer makes its fields anew at each change.
    if (!drawn?.sources.every((source, at) => source === sources[at]) || !isAlike(drawn.field, field)) {
      // Not left to `guard`: the host must know by the end of its `render` whether code has to load.
      drawn = { field, sources, content: this.#render(field, id, options) };
      if (!this.host.pending) this.#drawn.set(id, drawn);
    }
    return guard([drawn], () => drawn.content);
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
    const control = controlOf(field);
    const entered = this.entered(field);
    const chosen = control.describesChoice && optionsOf(field).find(({ value }) => value === entered);
    const help = (text: string | undefined): unknown =>
      text ? html`<p class="muted" part="help">${inline(host, text)}</p>` : nothing;
    const notes = html`<div class="field-notes" id="${id}-notes">
      ${help(field.help)} ${help(chosen?.description)}
      ${error ? html`<p class="muted error" part="error">${error}</p>` : nothing}
    </div>`;
    return control.render({
      ...options,
      host,
      field,
      id,
      label,
      notes,
      entered,
      invalid: !!error,
    });
  }
}
