import { css } from 'lit';
import { framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';

export const todoListStyles = css`
  .panel {
    padding-block: calc(0.5em * ${framed});
  }
  label {
    display: flex;
    gap: 0.75em;
    padding: 0.43em 0;
    cursor: pointer;
  }
  input {
    flex: none;
    width: 1.15em;
    height: 1.15em;
    margin: 0.175em 0 0;
    border: 1px solid ${token('border-strong')};
    border-radius: 0.32em;
    font: inherit;
    appearance: none;
    cursor: inherit;
  }
  input:checked {
    border-color: transparent;
    background: ${token('accent')};
    print-color-adjust: exact;
  }
  input:checked::before {
    content: '';
    display: block;
    height: 100%;
    background: ${token('on-accent')};
    clip-path: polygon(16% 54%, 26% 44%, 42% 60%, 74% 26%, 84% 36%, 42% 80%);
  }
  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
  }
  input:focus-visible {
    outline-offset: 2px;
  }
  :checked + bdi {
    color: ${token('text-muted')};
    text-decoration: line-through;
  }
  .muted {
    flex: none;
    font-size: 0.8125em;
    font-variant-numeric: tabular-nums;
  }
`;
