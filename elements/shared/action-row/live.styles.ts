import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const liveStyles = css`
  .row,
  .row > .button {
    position: relative;
  }
  .row > .button[aria-disabled='true'] {
    cursor: default;
  }
  .row > .button[aria-disabled='true']:not(.working) {
    border-color: transparent;
    background: ${token('surface-sunken')};
    box-shadow: none;
    color: ${token('text-muted')};
    filter: none;
  }
  /* The label keeps the button's size under the spinner. A quick action ends before either shows. */
  .working > span {
    opacity: 0;
    transition: opacity 0s 150ms;
  }
  .working::after {
    content: '';
    position: absolute;
    inset: 0;
    width: 1.1em;
    height: 1.1em;
    margin: auto;
    box-sizing: border-box;
    border: 2px solid;
    border-inline-end-color: transparent;
    border-radius: 50%;
    opacity: 0;
    animation: spin 0.9s 150ms linear infinite;
  }
  @keyframes spin {
    from {
      opacity: 1;
    }
    to {
      opacity: 1;
      rotate: 1turn;
    }
  }
  dialog {
    width: min(26rem, 100% - 32px);
    max-width: none;
    padding: 20px;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 1.25);
    background: ${token('surface-raised')};
    box-shadow: 0 16px 48px #0004;
    color: inherit;
    line-height: 1.5;
  }
  dialog::backdrop {
    background: #0007;
  }
  #target {
    margin: 8px 0 4px;
    white-space: pre-line;
  }
  .choices {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    margin-top: 20px;
  }
  @media (prefers-reduced-motion: reduce) {
    .working::after {
      opacity: 1;
      animation: none;
    }
  }
  @media (forced-colors: active) {
    .row > .button[aria-disabled='true']:not(.working) {
      color: GrayText;
    }
  }
`;
