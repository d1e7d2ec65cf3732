import { css, unsafeCSS } from 'lit';
import { token } from '../../base/tokens.js';
import { columnGap, gridWidths, tracks } from './grid.js';

export const spanStyles = gridWidths.map((width, tier) =>
  unsafeCSS(`@container (width >= ${width}em) { .cell { grid-column: span var(--span-${tier}); } }`),
);

export const controlsStyles = css`
  .section {
    container-type: inline-size;
  }
  .fields {
    display: grid;
    grid-template-columns: repeat(${tracks}, minmax(0, 1fr));
    align-items: end;
    /* The gaps between all tracks must fit a narrow block. */
    gap: 20px min(${unsafeCSS(`${columnGap}em`)}, 8%);
    padding-bottom: 6px;
  }
  .cell {
    grid-column: 1 / -1;
  }
  .fields .field {
    contain: layout;
    margin: 0;
    padding: 0;
  }
  /* With its value, a slider is as tall as a text box. */
  [type='range'] {
    margin-bottom: -0.5rem;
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
    align-items: center;
    min-height: 2.25rem;
  }
  .fields .choice input {
    margin-top: 0;
  }
  .fields .options .choice {
    align-items: center;
  }
  .segments:not(.scale) {
    width: auto;
  }
  /* A short control that stands alone is not stretched across a wide block. */
  @container (width >= 26em) {
    .cell:only-child .field:not(:has([type='range'], textarea, .options, .segments, .question, > .choice)) {
      max-width: 18em;
    }
    .cell:only-child .segments:not(.scale) {
      width: fit-content;
    }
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
