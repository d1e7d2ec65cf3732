import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const controlsStyles = css`
  .fields {
    container-type: inline-size;
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 16px 24px;
  }
  .fields .field {
    contain: layout;
    flex: var(--grow, 1) 1 auto;
    min-width: min(100%, 7.5em);
    max-width: min(100%, 14em);
    margin: 0;
    padding: 0;
  }
  /* A field that appears must not resize the slider that the reader is dragging. */
  .branching {
    --grow: 0;
  }
  /* Its label sets a field's width, and not the browser's idea of a text box. */
  .fields .field > input:not([type^='date'], [type='time']),
  .fields .select > input {
    width: 0;
    min-width: 100%;
  }
  .fields
    .field:has([type='range'], input:not(.short):is([type='text'], [type='email'], [type='url']), [list]) {
    min-width: min(100%, 9.25em);
    max-width: max(50% - 12px, min(100%, 21.5em));
  }
  .fields .field.field.field:has([type='range']) {
    max-width: 100%;
  }
  .heading {
    justify-content: start;
    gap: 0.5em;
  }
  .fields .field:has(.options, .segments, .stars, > .choice, [type='datetime-local']) {
    flex-grow: 0;
    min-width: 0;
    max-width: 100%;
  }
  .fields .field:has(textarea, .stacked, .scale, .question) {
    flex-basis: 100%;
    max-width: 100%;
  }
  /* Help lies under its control, and would lift that out of the line. */
  .fields:has([part='help']) {
    align-items: start;
  }
  .label:not(.question) {
    color: ${token('text-muted')};
  }
  .options:not(.stacked),
  .field > .choice {
    display: flex;
    align-items: center;
    min-height: 2.25rem;
  }
  .options:not(.stacked) {
    flex-wrap: wrap;
    column-gap: 16px;
    margin-inline-end: 8px;
  }
  .fields .choice input {
    margin-top: 0;
  }
  .fields .options .choice {
    align-items: center;
  }
  .segments {
    width: auto;
  }
  @container (width < 26em) {
    .fields .field.field:has(.segments) {
      flex-grow: var(--grow, 1);
    }
    .segments {
      width: 100%;
    }
  }
  /* Six fields or more, with sliders among them, share columns, so that their tracks and readings line up. */
  .fields:has([type='range']):has(> :nth-child(6)) {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 13em), 1fr));
    gap: 12px 32px;
  }
  .fields:has([type='range']):has(> :nth-child(6)) .field.field.field {
    max-width: none;
  }
  .fields:has([type='range']):has(> :nth-child(6))
    .field:has(textarea, .stacked, .scale, .question, .segments, .options) {
    grid-column: 1 / -1;
  }
  .fields:has([type='range']):has(> :nth-child(6)) .heading {
    justify-content: space-between;
  }
  /* An error comes when the reader leaves a field. If it took room, it would move what they are clicking. */
  .fields .field:has(.error) {
    z-index: 1;
  }
  .field-notes {
    position: relative;
  }
  .field-notes .error {
    position: absolute;
    top: -6px;
    inset-inline-start: 6px;
    width: max-content;
    max-width: calc(100% - 12px);
    margin: 0;
    padding: 0 5px;
    border-radius: 4px;
    background: ${token('danger')};
    color: ${token('on-accent')};
    font-size: 0.75em;
    pointer-events: none;
  }
`;
