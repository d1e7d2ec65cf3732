import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { addDecimals } from '../../../registry/cells.js';
import { sliderRange, toNumber, type Field } from '../../../registry/forms/field-kinds.js';
import { withUnit } from '../../../registry/with-unit.js';
import { intlNumberFormat } from '../../../src/data/format-number.js';
import { readTypedNumber, typedNumberText } from '../../../src/data/typed-number.js';
import { inputName, labelled, reportInput, single, type Control, type FieldView } from './control.js';

const arrows: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

function stepWithArrows(event: KeyboardEvent, { field, entered, host }: FieldView): void {
  const direction = arrows[event.key];
  if (!direction || event.isComposing) return;
  event.preventDefault();
  const next = addDecimals(toNumber(entered) ?? 0, direction * (field.step || 1));
  const within = Math.min(Math.max(next, toNumber(field.min) ?? next), toNumber(field.max) ?? Infinity);
  const input = event.target as HTMLInputElement;
  input.value = typedNumberText(within, host.environment.locale);
  reportInput(input);
}

/** The number pad of an iPhone has no minus sign, so it is only for a field that takes no negative number. */
function keypadFor(field: Field, integer: boolean | undefined): string | typeof nothing {
  const mayBeNegative = (toNumber(field.min) ?? -1) < 0;
  if (mayBeNegative && CSS.supports('-webkit-touch-callout', 'none')) return nothing;
  return integer || field.integer ? 'numeric' : 'decimal';
}

/** A text box, because `type="number"` reads "12,50" by the browser's language and not the page's. */
export const numberBox: Control = {
  read: ([input], locale) =>
    input!.value.trim() && (readTypedNumber(input!.value, locale) ?? { typed: input!.value }),
  write: ([input], entered, locale) => void (input!.value = typedNumberText(`${entered}`, locale)),
  // The reader then sees how "1.500" was read.
  finish(input, locale) {
    input.value = typedNumberText(readTypedNumber(input.value, locale) ?? '', locale) || input.value;
  },
  render: (view) =>
    labelled(
      view,
      html`<input
        class="short"
        part="control"
        id=${view.id}
        name=${inputName(view.field)}
        type="text"
        inputmode=${keypadFor(view.field, view.integer)}
        dir="ltr"
        autocomplete="off"
        placeholder=${view.field.placeholder ?? nothing}
        ?required=${view.field.required}
        aria-invalid=${view.invalid}
        aria-describedby="${view.id}-notes"
        @keydown=${(event: KeyboardEvent) => stepWithArrows(event, view)}
      />`,
    ),
};

function sliderReading({ field, entered, host }: FieldView): string {
  const { max, step } = sliderRange(field);
  const hasCents = /^\p{Sc}/u.test(field.unit ?? '') && step < 1;
  const { format } = intlNumberFormat(host.environment.locale, {
    minimumFractionDigits: hasCents ? 2 : 0,
    maximumFractionDigits: 10,
    // Four digits may be a year.
    useGrouping: max > 9999 || !!field.unit,
  });
  return withUnit(format(Number(entered)), field.unit);
}

/** A value between two steps, such as a default of 5 with a step of 2, stands until the reader moves the slider. */
export const slider: Control = {
  ...single,
  render(view) {
    const { field, id, entered } = view;
    const { min, max, step } = sliderRange(field);
    const stepsTo = (value: number): number => +((value - min) / step).toFixed(6);
    const isBetweenSteps = !Number.isInteger(stepsTo(+entered));
    const moveToStep = ({ target }: Event): void => {
      const input = target as HTMLInputElement;
      if (input.step !== 'any') return;
      const moved = input.valueAsNumber;
      input.step = `${step}`;
      input.valueAsNumber = min + step * (moved > +entered ? Math.ceil : Math.floor)(stepsTo(moved));
    };
    const reading = sliderReading(view);
    return labelled(
      view,
      html`<input
        part="control"
        id=${id}
        name=${inputName(field)}
        type="range"
        min=${min}
        max=${max}
        step=${live(isBetweenSteps ? 'any' : step)}
        .style=${`--filled:${max > min ? (+entered - min) / (max - min) : 0}`}
        aria-valuetext=${reading}
        aria-describedby="${id}-notes"
        @input=${moveToStep}
      />`,
      html`<bdi class="reading" part="reading" aria-hidden="true">${reading}</bdi>`,
    );
  },
};
