import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { asksForPassword } from '../../../registry/blocks/form.js';
import type { BlockElement } from '../../base/block-element.js';
import { formStrings } from './fields.strings.js';
import { isToggle, optionsOf, type Field, type Value } from './values.js';

export interface FieldView {
  field: Field;
  id: string;
  value: Value;
  error: string | undefined;
  /** The action takes whole numbers only. */
  integer: boolean;
}

const inputTypes = /^(email|url|number|date)$/;

/** The prefix keeps a name such as `submit` from hiding a property of the `<form>`. */
export const controlName = ({ name }: Field): string => `field-${name}`;

/**
 * Only default values are written, which a browser ignores once the reader has typed. So no render can
 * disturb the caret or an IME's composition.
 */
function renderControl(host: BlockElement, { field, id, value, error, integer }: FieldView): unknown {
  const { kind, required, placeholder, min, max } = field;
  const name = controlName(field);
  const options = optionsOf(field);
  const initial = guard([field.default], () => value);
  if (kind === 'select' && options.length) {
    return html`<span class="select"
      ><select
        part="control"
        id=${id}
        name=${name}
        ?required=${required}
        aria-invalid=${!!error}
        aria-describedby="${id}-notes"
      >
        <option value="">${placeholder ?? host.say(formStrings.formChoose)}</option>
        ${options.map(
          (option) =>
            html`<option value=${option.value} ?selected=${option.value === value}>${option.label}</option>`,
        )}
      </select></span
    >`;
  }
  if (kind === 'textarea') {
    return html`<textarea
      part="control"
      id=${id}
      name=${name}
      rows="3"
      dir="auto"
      placeholder=${placeholder ?? nothing}
      ?required=${required}
      aria-invalid=${!!error}
      aria-describedby="${id}-notes"
      .defaultValue=${initial}
    ></textarea>`;
  }
  return html`<input
    part="control"
    id=${id}
    name=${name}
    type=${inputTypes.test(kind) ? kind : 'text'}
    dir=${kind === 'text' ? 'auto' : nothing}
    step=${kind === 'number' && !integer ? 'any' : nothing}
    min=${min ?? nothing}
    max=${max ?? nothing}
    placeholder=${placeholder ?? nothing}
    ?required=${required}
    aria-invalid=${!!error}
    aria-describedby="${id}-notes"
    .defaultValue=${initial}
  />`;
}

function renderChoice(
  { field, id, error }: FieldView,
  label: unknown,
  checked: boolean,
  value?: string,
): unknown {
  const toggle = isToggle(field);
  return html`<label class="choice">
    <input
      part="control"
      type=${toggle ? 'checkbox' : 'radio'}
      role=${field.kind === 'switch' ? 'switch' : nothing}
      name=${controlName(field)}
      value=${value ?? nothing}
      ?checked=${checked}
      ?required=${field.required}
      aria-invalid=${toggle ? !!error : nothing}
      aria-describedby=${toggle ? `${id}-notes` : nothing}
    />
    <span part=${toggle ? 'label' : nothing}>${label}</span>
  </label>`;
}

export function renderField(host: BlockElement, view: FieldView): unknown {
  const { field, id, value, error } = view;
  const label = html`${field.label}${field.required ? html`<span class="required" aria-hidden="true">*</span>` : nothing}`;
  if (asksForPassword(field)) {
    return html`<div class="field" part="field">
      <span class="label" part="label">${field.label}</span>
      <p class="muted">${host.say(formStrings.formNoPassword)}</p>
    </div>`;
  }
  const notes = html`<div class="field-notes" id="${id}-notes">
    ${field.help ? html`<p class="muted" part="help">${field.help}</p>` : nothing}
    ${error ? html`<p class="muted error" part="error">${error}</p>` : nothing}
  </div>`;
  const options = optionsOf(field);
  if (field.kind === 'radio' && options.length) {
    return html`<fieldset
      class="field"
      part="field"
      role="radiogroup"
      aria-invalid=${!!error}
      aria-describedby="${id}-notes"
    >
      <legend class="label" part="label">${label}</legend>
      ${options.map((option) => renderChoice(view, option.label, option.value === value, option.value))}
      ${notes}
    </fieldset>`;
  }
  return html`<div class="field" part="field">
    ${
      isToggle(field)
        ? renderChoice(view, label, value === true)
        : html`<label class="label" part="label" for=${id}>${label}</label>${renderControl(host, view)}`
    }
    ${notes}
  </div>`;
}
