import { css, unsafeCSS } from 'lit';
import { tint, token } from '../../base/tokens.js';

export const controlRadius = unsafeCSS(`calc(${token('radius')} * 2 / 3)`);
export const controlBorder = unsafeCSS(`color-mix(in srgb, ${token('border-strong')} 42%, transparent)`);

export const fieldStyles = css`
  form {
    margin: 0;
  }
  .title {
    margin-bottom: 10px;
  }
  .fields + .title {
    margin: 12px 0 0;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  /* A field that arrives then repaints no other. The padding leaves room for a focus ring. */
  .field {
    contain: content;
    margin: 0 -4px 13px;
    padding: 0 4px 3px;
  }
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.75em;
    margin-bottom: 5px;
    padding: 0;
  }
  .label {
    display: block;
    font-size: 0.8125em;
    font-weight: 500;
  }
  .label.question {
    font-size: 0.875em;
  }
  .clear {
    flex: none;
    margin-block: -4px;
    padding: 3px 2px;
    border: 0;
    background: none;
    color: ${token('text-muted')};
    font: inherit;
    font-size: 0.75em;
    text-decoration: underline ${controlBorder};
    text-underline-offset: 0.2em;
    cursor: pointer;
  }
  .clear:disabled {
    visibility: hidden;
  }
  .unit {
    color: ${token('text-muted')};
    font-weight: 400;
  }
  /* A slider's value stands under its label, where it cannot be taken for a neighbour's. */
  .heading:has(.reading) {
    flex-direction: column;
    align-items: start;
    gap: 1px;
    margin: 0;
  }
  .reading {
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    line-height: 1.25rem;
  }
  /* The filled part of the track ends under the middle of the thumb. */
  [type='range'] {
    --end: calc(9px + (100% - 18px) * var(--filled));
    appearance: none;
    display: block;
    width: 100%;
    height: 2rem;
    margin: -0.25rem 0 0;
    border-radius: 4px;
    background: linear-gradient(to right, ${token('accent')} var(--end), ${token('border')} 0) center / 100%
      4px no-repeat;
    cursor: pointer;
  }
  [type='range']:dir(rtl) {
    background-image: linear-gradient(to left, ${token('accent')} var(--end), ${token('border')} 0);
  }
  [type='range']:disabled {
    opacity: 0.5;
    cursor: default;
  }
  [type='range']::-webkit-slider-thumb {
    appearance: none;
    box-sizing: border-box;
    width: 18px;
    height: 18px;
    border: 2px solid ${token('accent')};
    border-radius: 50%;
    background: ${token('surface-raised')};
    box-shadow: 0 1px 2px #0003;
  }
  [type='range']::-moz-range-thumb {
    box-sizing: border-box;
    width: 18px;
    height: 18px;
    border: 2px solid ${token('accent')};
    border-radius: 50%;
    background: ${token('surface-raised')};
  }
  .required {
    margin-inline-start: 0.25em;
    color: ${token('text-muted')};
  }
  .field-notes .muted {
    margin-top: 4px;
    font-size: 0.8125em;
  }
  .field-notes .error {
    color: ${token('danger')};
  }
  .field > input:not([type='range']),
  [list],
  textarea,
  select {
    display: block;
    width: 100%;
    min-height: 2.25rem;
    margin: 0;
    padding: 0.375em 0.75em;
    border: 1px solid ${controlBorder};
    border-radius: ${controlRadius};
    background: ${token('surface')};
    box-shadow: 0 1px 2px #0000000a;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
  }
  .field > input:not([type='range']):focus-visible,
  :is([list], textarea, select):focus-visible {
    outline-width: 1.5px;
    outline-offset: -1px;
    box-shadow: 0 0 0 3px ${tint(token('accent'), 16)};
  }
  .short {
    font-variant-numeric: tabular-nums;
  }
  /* A number or an address reads left to right, but starts at the same edge as the rest of its form. */
  .field:dir(rtl) :is([dir='ltr'], select, .error) {
    text-align: right;
  }
  /* Built-in words are in the page's language, which may run the other way. */
  select,
  .error {
    unicode-bidi: plaintext;
  }
  textarea {
    resize: vertical;
  }
  ::placeholder {
    color: ${token('text-muted')};
    opacity: 1;
  }
  .field [part][aria-invalid='true'] {
    border-color: ${token('danger')};
    outline-color: ${token('danger')};
  }
  .field [part='control']:disabled:not([type='range']) {
    box-shadow: none;
    color: inherit;
    opacity: 1;
    border-color: ${token('border')};
    background-color: ${token('surface-sunken')};
  }
  .select {
    display: block;
    position: relative;
  }
  [list]::-webkit-calendar-picker-indicator,
  [list]::-webkit-list-button {
    margin-inline-end: -1.75em;
    opacity: 0;
  }
  .select > [part] {
    appearance: none;
    padding-inline-end: 2.25em;
    text-overflow: ellipsis;
  }
  select:has(.prompt:checked) {
    color: ${token('text-muted')};
  }
  option {
    color: CanvasText;
    background: ${token('surface-raised')};
  }
  .select::after {
    content: '';
    position: absolute;
    inset-block-start: calc(50% - 5px);
    inset-inline-end: 14px;
    width: 6px;
    height: 6px;
    border: solid ${token('text-muted')};
    border-width: 0 1.5px 1.5px 0;
    rotate: 45deg;
    pointer-events: none;
  }
  .choice {
    display: flex;
    gap: 0.625em;
    width: fit-content;
    padding: 3px 0;
    font-size: 0.875em;
  }
  .choice input {
    flex: none;
    width: 1.15em;
    height: 1.15em;
    margin: 0.175em 0 0;
    font: inherit;
    accent-color: ${token('accent')};
    outline-offset: 2px;
  }
  .choice + .field-notes .muted {
    margin-top: 0;
  }
  .choice [role='switch'] {
    appearance: none;
    width: 2.25em;
    height: 1.3em;
    margin-top: 0.1em;
    border-radius: 1em;
    background: radial-gradient(closest-side, ${token('surface-raised')} 70%, transparent 78%) left / 1.3em
      no-repeat ${token('border-strong')};
  }
  .choice [part][role='switch']:checked {
    background-color: ${token('accent')};
    background-position: right;
  }
  .field .choice [part][role='switch']:disabled {
    background-color: ${token('border-strong')};
    opacity: 0.5;
  }
  .choice [role='switch']:dir(rtl) {
    scale: -1 1;
  }
  /* iOS zooms the page in on a control whose text is smaller than this. */
  @media (pointer: coarse) {
    .field > input:not([type='range']),
    [list],
    textarea,
    select {
      font-size: max(0.875em, 16px);
    }
  }
  @media (prefers-contrast: more) {
    .field [part='control'] {
      border-color: ${token('border-strong')};
    }
  }
  @media (forced-colors: active) {
    [type='range'] {
      appearance: auto;
    }
    .choice [role='switch'] {
      appearance: auto;
      width: 1.15em;
    }
  }
`;
