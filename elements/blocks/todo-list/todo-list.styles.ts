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
    accent-color: ${token('accent')};
    font: inherit;
    cursor: inherit;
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
