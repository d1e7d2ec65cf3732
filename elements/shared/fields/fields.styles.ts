import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const fieldStyles = css`
  form {
    margin: 0;
  }
  .title {
    margin-bottom: 12px;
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
    margin: 0 -4px 16px;
    padding: 0 4px;
  }
  .label {
    display: block;
    margin-bottom: 6px;
    padding: 0;
    font-size: 0.875em;
    font-weight: 500;
  }
  .heading {
    display: flex;
    justify-content: space-between;
    gap: 1em;
  }
  .unit {
    color: ${token('text-muted')};
    font-weight: 400;
  }
  .reading {
    flex: none;
    max-width: 60%;
    font-size: 0.875em;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
  [type='range'] {
    display: block;
    width: 100%;
    height: 2.25rem;
    margin: 0;
    accent-color: ${token('accent')};
    cursor: pointer;
  }
  legend.label {
    margin-bottom: 2px;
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
    border: 1px solid ${token('border-strong')};
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface')};
    color: inherit;
    font: inherit;
    font-size: 0.875em;
  }
  .field > input:is([type='date'], [type='time'], [type='datetime-local'], [type='tel'], [type='number']) {
    max-width: 20rem;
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
  .field [part='control']:disabled {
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
    inset-block-start: calc(50% - 6px);
    inset-inline-end: 14px;
    width: 6px;
    height: 6px;
    border: solid ${token('text-muted')};
    border-width: 0 2px 2px 0;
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
  .field:has(> .choice) {
    margin-bottom: 12px;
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
  .choice [role='switch']:disabled {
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
  @media (forced-colors: active) {
    .choice [role='switch'] {
      appearance: auto;
      width: 1.15em;
    }
  }
`;
