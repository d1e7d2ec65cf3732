import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const formStyles = css`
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
