import { html, nothing } from 'lit';
import {
  optionsOf,
  sliderRange,
  type Entered,
  type Field,
  type FieldKindName,
} from '../../../registry/form-fields.js';
import type { BlockElement } from '../../base/block-element.js';
import { inline, withoutMarks } from '../markdown/inline.js';
import { withUnit } from '../with-unit.js';
import { formStrings } from './fields.strings.js';

export type Input = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export interface FieldView {
  host: BlockElement;
  field: Field;
  id: string;
  label: unknown;
  /** Its help and its error. */
  notes: unknown;
  entered: Entered;
  invalid: boolean;
  /** The action takes whole numbers only. */
  integer?: boolean;
  /** It takes effect at once, so a choice with a default offers no way to choose nothing. */
  immediate?: boolean;
}

/** How one kind of field is drawn. A template holds no value: `write` sets that, and only when it differs. */
export interface Control {
  render(view: FieldView): unknown;
  read(inputs: Input[]): Entered;
  write(inputs: Input[], entered: Entered): void;
}

/** The prefix keeps a name such as `submit` from hiding a property of the `<form>`. */
export const inputName = ({ name }: Field): string => `field-${name}`;

function labelled({ field, id, label, notes }: FieldView, control: unknown, aside?: unknown): unknown {
  const unit = field.unit && !aside ? html` <span class="unit">(${field.unit})</span>` : nothing;
  return html`<div class="field" part="field">
    <div class="heading"><label class="label" part="label" for=${id}>${label}${unit}</label>${aside}</div>
    ${control}${notes}
  </div>`;
}

const single: Omit<Control, 'render'> = {
  read: ([input]) => input!.value,
  write: ([input], entered) => void (input!.value = `${entered}`),
};

const box = (type: string): Control => ({
  ...single,
  render(view) {
    const { field, id, invalid, integer } = view;
    return labelled(
      view,
      html`<input
        part="control"
        id=${id}
        name=${inputName(field)}
        type=${type}
        dir=${type === 'text' ? 'auto' : nothing}
        step=${type === 'number' && !integer ? 'any' : nothing}
        min=${field.min ?? nothing}
        max=${field.max ?? nothing}
        placeholder=${field.placeholder ?? nothing}
        ?required=${field.required}
        aria-invalid=${invalid}
        aria-describedby="${id}-notes"
      />`,
    );
  },
});

const textarea: Control = {
  ...single,
  render: (view) =>
    labelled(
      view,
      html`<textarea
        part="control"
        id=${view.id}
        name=${inputName(view.field)}
        rows="3"
        dir="auto"
        placeholder=${view.field.placeholder ?? nothing}
        ?required=${view.field.required}
        aria-invalid=${view.invalid}
        aria-describedby="${view.id}-notes"
      ></textarea>`,
    ),
};

const select: Control = {
  ...single,
  render(view) {
    const { host, field, id, invalid, entered, immediate } = view;
    const options = optionsOf(field);
    const offersNothing = !(immediate && field.default && entered) && options.every(({ value }) => value);
    return labelled(
      view,
      html`<span class="select"
        ><select
          part="control"
          id=${id}
          name=${inputName(field)}
          ?required=${field.required}
          aria-invalid=${invalid}
          aria-describedby="${id}-notes"
        >
          ${offersNothing ? html`<option class="prompt" value="">${field.placeholder ?? host.say(formStrings.formChoose)}</option>` : nothing}
          ${options.map(({ label, value }) => html`<option value=${value}>${withoutMarks(host, label)}</option>`)}
        </select></span
      >`,
    );
  },
};

const radio: Control = {
  read: (inputs) => (inputs as HTMLInputElement[]).find(({ checked }) => checked)?.value ?? '',
  write(inputs, entered) {
    for (const input of inputs as HTMLInputElement[]) input.checked = input.value === entered;
  },
  render: ({ host, field, id, label, notes, invalid }) =>
    html`<fieldset
      class="field"
      part="field"
      role="radiogroup"
      aria-invalid=${invalid}
      aria-describedby="${id}-notes"
    >
      <legend class="label" part="label">${label}</legend>
      <div class="options">
        ${optionsOf(field).map(
          (option) =>
            html`<label class="choice">
              <input
                part="control"
                type="radio"
                name=${inputName(field)}
                value=${option.value}
                ?required=${field.required}
              />
              <span>${inline(host, option.label)}</span>
            </label>`,
        )}
      </div>
      ${notes}
    </fieldset>`,
};

const toggle: Control = {
  read: ([input]) => (input as HTMLInputElement).checked,
  write: ([input], entered) => void ((input as HTMLInputElement).checked = entered === true),
  render: ({ field, id, label, notes, invalid }) =>
    html`<div class="field" part="field">
      <label class="choice">
        <input
          part="control"
          type="checkbox"
          role=${field.kind === 'switch' ? 'switch' : nothing}
          name=${inputName(field)}
          ?required=${field.required}
          aria-invalid=${invalid}
          aria-describedby="${id}-notes"
        />
        <span part="label">${label}</span>
      </label>
      ${notes}
    </div>`,
};

const slider: Control = {
  ...single,
  render(view) {
    const { host, field, id, entered } = view;
    const { min, max, step } = sliderRange(field);
    const cents = /^\p{Sc}/u.test(field.unit ?? '') && step < 1;
    // Four digits may be a year.
    const format = {
      minimumFractionDigits: cents ? 2 : 0,
      maximumFractionDigits: 10,
      useGrouping: max > 9999 || !!field.unit,
    };
    const shown = withUnit(Number(entered).toLocaleString(host.environment.locale, format), field.unit);
    return labelled(
      view,
      html`<input
        part="control"
        id=${id}
        name=${inputName(field)}
        type="range"
        min=${min}
        max=${max}
        step=${step}
        aria-valuetext=${shown}
        aria-describedby="${id}-notes"
      />`,
      html`<bdi class="reading" part="reading" aria-hidden="true">${shown}</bdi>`,
    );
  },
};

const controls: Record<FieldKindName, Control> = {
  text: box('text'),
  textarea,
  email: box('email'),
  url: box('url'),
  number: box('number'),
  date: box('date'),
  select,
  radio,
  checkbox: toggle,
  switch: toggle,
  slider,
};

/** A choice that was given no options is a box to write in. */
export function controlOf({ kind, options }: Field): Control {
  const control = Object.hasOwn(controls, kind) ? controls[kind as FieldKindName] : controls.text;
  return (control === select || control === radio) && !options ? controls.text : control;
}
