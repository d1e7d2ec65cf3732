import { html, nothing } from 'lit';
import { clip } from '../../../registry/clip.js';
import { sentParams, statusOf, type ActionState } from '../../../src/actions/state.js';
import { humanize } from '../../../src/resolve/readable.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { actionStrings, causeString } from './action-row.strings.js';

/** A press that takes longer than this, in milliseconds, says that it is still working. */
export const slowPress = 3000;
const maxValues = 6;
const maxValueLength = 60;

const isSlow = (state: ActionState): boolean =>
  state.cause === 'pending' && Date.now() - (state.attempt?.at ?? 0) >= slowPress;

/** While a quick press runs, the button's spinner says enough. */
export const isWorthSaying = (state: ActionState): boolean => state.cause !== 'pending' || isSlow(state);

function valueText(value: unknown, locale: string): string {
  if (typeof value === 'boolean') return value ? '✓' : '✗';
  // A number may be an id or a year, so it is not grouped.
  if (typeof value === 'number')
    return value.toLocaleString(locale, { useGrouping: false, maximumFractionDigits: 20 });
  if (typeof value !== 'object') return `${value}`;
  return Object.values(value ?? ['—'])
    .map((member) => valueText(member, locale))
    .join(', ');
}

/** The params of a press as one line, such as "Order id: A1 · Quantity: 2". */
export function sentText(host: GenuiElement, state: ActionState, except: readonly string[] = []): string {
  const params = Object.entries(sentParams(state)).filter(([name]) => !except.includes(name));
  const parts = params
    .slice(0, maxValues)
    .map(
      ([name, value]) =>
        `${humanize(name)}: ${clip(valueText(value, host.environment.locale), maxValueLength)}`,
    );
  return [...parts, ...(params.length > maxValues ? ['…'] : [])].join(' · ');
}

export interface NoteOptions {
  /** The button's label, where the note would not otherwise tell which button it is about. */
  label?: unknown;
  /** What was sent, where the screen now shows other values. */
  sent?: string | undefined;
  /** A button after the text. */
  button?: unknown;
  /** It is only read out. */
  unseen?: boolean;
  /** It is about a form, whose fields show their own messages. */
  isForm?: boolean;
  part?: string;
}

/** Says what became of a press. */
export function renderNote(host: GenuiElement, state: ActionState, options: NoteOptions): unknown {
  const { cause, message, fields } = state;
  const { label, sent, button, unseen, isForm, part } = options;
  const phrase = isSlow(state)
    ? actionStrings.actionSlow
    : causeString(isForm && fields && cause === 'failed' ? 'invalid' : cause);
  const tone = cause === 'lost' || cause === 'delayed' ? 'pending' : statusOf[cause];
  return html`<p class=${unseen ? 'visually-hidden' : `note ${tone}`} part=${part ?? nothing}>
    <span class="mark"></span>
    <span>
      ${label}
      <bdi>${message ?? host.say(phrase)}</bdi> ${sent ? html`<bdi class="sent">${sent}</bdi>` : nothing}
      ${button}
    </span>
  </p>`;
}
