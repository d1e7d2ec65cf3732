import { html, nothing } from 'lit';
import { blankCategory } from '../../../registry/cells.js';
import { kindNameOf, optionsOf, type Field, type Option } from '../../../registry/forms/field-kinds.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { categoryStrings } from '../category.strings.js';
import {
  inputName,
  labelClass,
  labelled,
  reportInput,
  single,
  type Control,
  type FieldView,
  type Input,
} from './control.js';
import { formStrings } from './fields.strings.js';
import { optionWidth } from './option-width.js';

function shownOptions({ host, field }: FieldView): Option[] {
  return optionsOf(field).map((option) =>
    option.label === blankCategory ? { ...option, label: host.say(categoryStrings.blank) } : option,
  );
}

/** A control with a default always has a setting, and an option with an empty value already stands for none. */
const offersNothing = ({ field, entered, immediate }: FieldView, options: Option[]): boolean =>
  !(immediate && (field.default ?? '') !== '' && entered) && options.every(({ value }) => value);

export const select: Control = {
  ...single,
  describesChoice: true,
  render(view) {
    const { host, field, id, invalid } = view;
    const options = shownOptions(view);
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
          ${offersNothing(view, options) ? html`<option class="prompt" value="">${field.placeholder ?? host.say(formStrings.formChoose)}</option>` : nothing}
          ${options.map(({ label, value }) => html`<option value=${value}>${withoutMarks(host, label)}</option>`)}
        </select></span
      >`,
    );
  },
};

/** Firefox gives an input no `list` while it is off the page. */
const suggestionsOf = (input: Input): HTMLOptionElement[] => [
  ...input.closest('.field')!.querySelectorAll('option'),
];

/** "sao paulo" finds "São Paulo". */
const searchable = (text: string): string =>
  text
    .trim()
    .normalize('NFD')
    .replace(/\p{Diacritic}/gu, '')
    .toLowerCase();

/** The browser searches the list. The box holds an option's label, and any other text is unreadable. */
export const combobox: Control = {
  describesChoice: true,
  read([input]) {
    const typed = input!.value;
    return suggestionsOf(input!).find(({ value }) => value === typed)?.dataset.value ?? (typed && { typed });
  },
  write([input], entered) {
    input!.value = suggestionsOf(input!).find(({ dataset }) => dataset.value === entered)?.value ?? '';
  },
  finish(input) {
    const typed = searchable(input.value);
    const labels = suggestionsOf(input).map(({ value }) => value);
    const same = labels.filter((label) => searchable(label) === typed);
    const [match, other] = same.length ? same : labels.filter((label) => searchable(label).includes(typed));
    if (typed && match && !other) input.value = match;
  },
  render(view) {
    const { host, field, id, invalid } = view;
    const taken = new Set<string>();
    const suggestion = ({ label, value, description }: Option): unknown => {
      const plain = withoutMarks(host, label).replace(/\s+/g, ' ');
      const text = taken.has(plain) ? `${plain} (${value})` : plain;
      taken.add(text);
      // Firefox shows and searches an option's label alone, so that repeats its text.
      const hint = description ? `${text} · ${withoutMarks(host, description)}` : nothing;
      return html`<option value=${text} label=${hint} data-value=${value}></option>`;
    };
    return labelled(
      view,
      html`<span class="select"
          ><input
            part="control"
            id=${id}
            name=${inputName(field)}
            list="${id}-options"
            dir="auto"
            autocomplete="off"
            placeholder=${field.placeholder ?? host.say(formStrings.formSearch)}
            ?required=${field.required}
            aria-invalid=${invalid}
            aria-describedby="${id}-notes"
        /></span>
        <datalist id="${id}-options">${shownOptions(view).map(suggestion)}</datalist>`,
    );
  },
};

const checkedIn = (inputs: Input[]): string[] =>
  (inputs as HTMLInputElement[]).filter(({ checked }) => checked).map(({ value }) => value);

/** A radio button cannot be unticked, so an optional group gets a button that does it. */
function clearChoice({ target }: Event): void {
  const inputs = [...(target as Element).closest('fieldset')!.querySelectorAll('input')];
  for (const input of inputs) input.checked = false;
  inputs[0]!.focus();
  reportInput(inputs[0]!);
}

const columnSizes = (options: Option[]): string =>
  `--option-width:${optionWidth(options)}em;--options:${options.length};--half:${Math.max(2, Math.ceil(options.length / 2))}`;

/** A set of radio buttons or of checkboxes. `look` is the class that styles them. */
function group(
  type: 'radio' | 'checkbox',
  look: (options: Option[], field: Field) => string,
  content: (view: FieldView, option: Option, options: Option[]) => unknown,
): Control {
  const isRadio = type === 'radio';
  return {
    read: (inputs) => (isRadio ? (checkedIn(inputs)[0] ?? '') : checkedIn(inputs)),
    write(inputs, entered) {
      const chosen = new Set([entered].flat());
      for (const input of inputs as HTMLInputElement[]) input.checked = chosen.has(input.value);
    },
    render(view) {
      const { host, field, id, label, notes, invalid, entered } = view;
      const options = shownOptions(view);
      // Segments with a default are a setting, in a form too.
      const immediate = view.immediate || kindNameOf(field) === 'segmented';
      const canClear =
        isRadio && !!entered && !field.required && offersNothing({ ...view, immediate }, options);
      return html`<fieldset
        class="field"
        part="field"
        role=${isRadio ? 'radiogroup' : nothing}
        aria-invalid=${isRadio ? invalid : nothing}
        aria-labelledby="${id}-label"
        aria-describedby="${id}-notes"
      >
        <legend class="heading">
          <span class=${labelClass(field)} part="label" id="${id}-label">${label}</span>
          ${canClear ? html`<button class="clear" part="clear" type="button" aria-describedby="${id}-label" @click=${clearChoice}>${host.say(formStrings.formClear)}</button>` : nothing}
        </legend>
        <div class=${look(options, field)} .style=${columnSizes(options)}>
          ${options.map(
            (option) =>
              html`<label class="choice" part="option">
                <input
                  part="control"
                  type=${type}
                  name=${inputName(field)}
                  value=${option.value}
                  ?required=${isRadio && field.required}
                  aria-invalid=${isRadio ? nothing : invalid}
                />
                ${content(view, option, options)}
              </label>`,
          )}
        </div>
        ${notes}
      </fieldset>`;
    },
  };
}

/** Answers to a question, and options that need explaining, each get a row. */
export const isStacked = (options: Option[], field: Field): boolean =>
  labelClass(field) !== 'label' || options.some(({ label, description }) => description || label.length > 24);

const listLook = (options: Option[], field: Field): string =>
  isStacked(options, field) ? 'options stacked' : 'options';

const described = ({ host }: FieldView, { label, description }: Option): unknown =>
  html`<span
    >${inline(host, label)}
    ${description ? html`<span class="description" part="help">${inline(host, description)}</span>` : nothing}</span
  >`;

export const radio = /* @__PURE__ */ group('radio', listLook, described);
export const multiselect = /* @__PURE__ */ group('checkbox', listLook, described);

export const segmented: Control = {
  describesChoice: true,
  ...group(
    'radio',
    () => 'segments',
    ({ host }, { label }) => html`<span>${inline(host, label, false)}</span>`,
  ),
};

/** A longer scale, or one from zero, is read better in numbers. */
const hasStars = (options: Option[]): boolean => options[0]!.value === '1' && options.length <= 5;

export const rating = /* @__PURE__ */ group(
  'radio',
  (options) => (hasStars(options) ? 'stars' : 'segments scale'),
  ({ host }, { value }, options) =>
    hasStars(options)
      ? html`<svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="m12 3 2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z" />
          </svg>
          <span class="visually-hidden"
            >${host.say(formStrings.formStars, { value, max: options.length })}</span
          >`
      : html`<span>${value}</span>`,
);
