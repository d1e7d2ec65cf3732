import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const formStyles = css`
  .panel > .title:first-child {
    margin-bottom: 14px;
  }
  .fields {
    container-type: inline-size;
  }
  /* Short fields stand in pairs, in reading order. */
  @container (width > 32em) {
    .step {
      display: grid;
      grid-template-columns: repeat(2, minmax(0, 1fr));
      align-items: start;
      column-gap: 16px;
    }
    /* Under a group of options, a menu at half width would leave a ragged edge. */
    .field:has(.options) + .field:has(select),
    .step-title,
    .field:has(textarea, .options, .scale, .question, [type='range'], > .choice) {
      grid-column: 1 / -1;
    }
  }
  .step:focus {
    outline: none;
  }
  .step-title {
    display: flex;
    gap: 1em;
    min-height: calc(1.5em + 7px);
    margin: 0 0 14px;
    padding-bottom: 6px;
    border-bottom: 1px solid ${token('border')};
    color: ${token('text-muted')};
    font-size: 0.875em;
    font-weight: 600;
  }
  .footer {
    display: flex;
    align-items: start;
    gap: 8px;
    padding-top: 2px;
  }
  .footer > .button {
    flex: none;
  }
  .count {
    flex: none;
    align-self: center;
    margin-inline-start: auto;
    color: ${token('text-muted')};
    font-size: 0.875em;
    font-variant-numeric: tabular-nums;
    font-weight: 400;
  }
`;
