import { html, nothing } from 'lit';
import type { Entered, Field, Unreadable } from '../../../registry/forms/field-kinds.js';
import type { BlockElement } from '../../base/block-element.js';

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
  read(inputs: Input[], locale: string): Entered | Unreadable;
  write(inputs: Input[], entered: Entered, locale: string): void;
  /** Tidies what was typed, once the reader has finished with it. */
  finish?(input: Input, locale: string): void;
  /** It has no room for the descriptions of its options, so that of the chosen one shows as help. */
  describesChoice?: true;
}

/** The prefix keeps a name such as `submit` from hiding a property of the `<form>`. */
export const inputName = ({ name }: Field): string => `field-${name}`;

/** A question, or any long label, takes a whole row, and is set like text. */
export const labelClass = ({ label }: Field): string =>
  /^.{33}|[?？؟]$/s.test(label) ? 'label question' : 'label';

export function labelled({ field, id, label, notes }: FieldView, control: unknown, aside?: unknown): unknown {
  const unit = field.unit && !aside ? html` <span class="unit">(${field.unit})</span>` : nothing;
  return html`<div class="field" part="field">
    <div class="heading">
      <label class=${labelClass(field)} part="label" for=${id}>${label}${unit}</label>${aside}
    </div>
    ${control}${notes}
  </div>`;
}

/** Tells the block that code has changed an input for the reader. */
export function reportInput(input: Input): void {
  input.dispatchEvent(new Event('input', { bubbles: true }));
}

export const single: Pick<Control, 'read' | 'write'> = {
  // A date that is half typed has no value, and its text cannot be read.
  read: ([input]) => (input!.validity.badInput ? { typed: '' } : input!.value),
  write: ([input], entered) => void (input!.value = `${entered}`),
};
