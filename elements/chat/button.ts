import { html, nothing } from 'lit';
import { icon, type IconName } from './icons.js';

export interface Button {
  label: string;
  icon?: IconName;
  /** Only the icon shows, and the label is its name. */
  isIconOnly?: boolean;
  /** By default, `quiet`. */
  class?: string;
  part?: string;
  hidden?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  pressed?: boolean;
  /** The second half of a double click is ignored, as the first has changed what the button does. */
  once?: boolean;
}

export function button(options: Button, onClick: () => unknown): unknown {
  const { label, isIconOnly, disabled, once } = options;
  return html`<button
    class=${options.class ?? 'quiet'}
    part=${options.part ?? nothing}
    type="button"
    title=${isIconOnly ? label : nothing}
    aria-label=${isIconOnly ? label : nothing}
    aria-disabled=${disabled ?? nothing}
    aria-expanded=${options.expanded ?? nothing}
    aria-pressed=${options.pressed ?? nothing}
    ?hidden=${options.hidden}
    @click=${({ detail }: MouseEvent) => !disabled && !(once && detail > 1) && onClick()}
  >
    ${options.icon && icon(options.icon)}${isIconOnly ? nothing : html`<span>${label}</span>`}
  </button>`;
}

export const iconButton = (
  icon: IconName,
  label: string,
  onClick: () => unknown,
  more?: Partial<Button>,
): unknown => button({ icon, label, isIconOnly: true, ...more }, onClick);
