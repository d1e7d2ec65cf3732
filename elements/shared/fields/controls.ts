import { html, nothing } from 'lit';
import { kindNameOf, type Field, type FieldKindName } from '../../../registry/forms/field-kinds.js';
import { isMoment, momentRange } from '../../../registry/forms/field-limits.js';
import { combobox, multiselect, radio, rating, segmented, select } from './choice-controls.js';
import { inputName, labelled, single, type Control, type FieldView } from './control.js';
import { numberBox, slider } from './number-control.js';

/** An empty box with `dir="auto"` runs left to right, whatever its form does. */
const textDirection = ({ entered }: FieldView): string | typeof nothing => (entered ? 'auto' : nothing);

// No control has `maxlength`, which would cut a pasted text without a word.
const box = (type: string): Control => ({
  ...single,
  render(view) {
    const { field, id, invalid } = view;
    const { min, max } = isMoment(field) ? momentRange(field) : {};
    return labelled(
      view,
      html`<input
        class=${isMoment(field) || type === 'tel' ? 'short' : nothing}
        part="control"
        id=${id}
        name=${inputName(field)}
        type=${type}
        dir=${isMoment(field) ? nothing : type === 'text' ? textDirection(view) : 'ltr'}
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
        dir=${textDirection(view)}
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

const controls: Record<FieldKindName, Control> = {
  text: box('text'),
  textarea,
  email: box('email'),
  url: box('url'),
  number: numberBox,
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
