import { html, nothing } from 'lit';
import {
  kindNameOf,
  sliderRange,
  type Field,
  type FieldKindName,
} from '../../../registry/forms/field-kinds.js';
import { isMoment, momentRange } from '../../../registry/forms/field-limits.js';
import { withUnit } from '../with-unit.js';
import { combobox, multiselect, radio, rating, segmented, select } from './choice-controls.js';
import { inputName, labelled, single, type Control } from './control.js';

// No control has `maxlength`, which would cut a pasted text without a word.
const box = (type: string): Control => ({
  ...single,
  render(view) {
    const { field, id, invalid } = view;
    const { min, max } = isMoment(field) ? momentRange(field) : field;
    return labelled(
      view,
      html`<input
        part="control"
        id=${id}
        name=${inputName(field)}
        type=${type}
        dir=${type === 'text' ? 'auto' : nothing}
        step=${type === 'number' && !view.integer && !field.integer ? 'any' : nothing}
        min=${min ?? nothing}
        max=${max ?? nothing}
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

const toggle: Control = {
  read: ([input]) => (input as HTMLInputElement).checked,
  write: ([input], entered) => void ((input as HTMLInputElement).checked = entered === true),
  render: ({ field, id, label, notes, invalid }) =>
    html`<div class="field" part="field">
      <label class="choice">
        <input
          part="control"
          type="checkbox"
          role=${kindNameOf(field) === 'switch' ? 'switch' : nothing}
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
  phone: box('tel'),
  time: box('time'),
  datetime: box('datetime-local'),
  rating,
  segmented,
  combobox,
  multiselect,
};

export const controlOf = (field: Field): Control => controls[kindNameOf(field)];
