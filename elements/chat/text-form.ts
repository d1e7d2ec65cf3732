import { html, nothing } from 'lit';
import type { GenuiElement } from '../base/genui-element.js';
import type { Phrase } from '../base/phrase.js';
import { chatStrings } from './chat.strings.js';
import { isCancelKey, isSubmitKey } from './keys.js';

export interface TextForm {
  part: string;
  label: Phrase;
  submitLabel: Phrase;
  value?: string;
  maxLength?: number;
  submit(text: string): void;
  cancel(): void;
}

/** A text area with Cancel and a button that sends it. Enter sends too, and Escape cancels. */
export function renderTextForm(
  host: GenuiElement,
  { part, label, submitLabel, value = '', maxLength, submit, cancel }: TextForm,
): unknown {
  const send = (event: Event): void => {
    event.preventDefault();
    submit((event.currentTarget as Element).querySelector('textarea')!.value.trim());
  };
  const onKey = (event: KeyboardEvent): void => {
    if (isSubmitKey(event) && event.target instanceof HTMLTextAreaElement) send(event);
    if (!isCancelKey(event)) return;
    event.preventDefault();
    cancel();
  };
  return html`<form part=${part} @submit=${send} @keydown=${onKey}>
    <textarea
      dir="auto"
      rows="3"
      maxlength=${maxLength ?? nothing}
      aria-label=${host.say(label)}
      placeholder=${host.say(label)}
      .value=${value}
    ></textarea>
    <button class="quiet" type="button" @click=${cancel}>${host.say(chatStrings.cancel)}</button>
    <button class="quiet urged">${host.say(submitLabel)}</button>
  </form>`;
}

export async function focusIn(host: GenuiElement, selector: string, options?: FocusOptions): Promise<void> {
  host.requestUpdate();
  await host.updateComplete;
  host.renderRoot.querySelector<HTMLElement>(selector)?.focus(options);
}
