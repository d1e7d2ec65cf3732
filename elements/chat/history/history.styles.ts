import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const historyStyles = css`
  [part='history'] {
    position: absolute;
    inset: 0;
    padding: 8px max(8px, 50% - 24em);
    overflow: hidden auto;
    outline: 0;
    overscroll-behavior: contain;
    scrollbar-width: thin;
  }
  [part='history'] > .muted {
    padding: 16px 10px;
    text-align: center;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li,
  li form {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 4px;
    min-width: 0;
    min-height: 2.75em;
  }
  .entry,
  li input {
    flex: 1;
    min-width: 0;
    padding: 0.5em 10px;
    border: 1px solid transparent;
    border-radius: calc(${token('radius')} * 0.75);
    background: none;
    color: inherit;
    font: inherit;
  }
  li input {
    border-color: ${token('border-strong')};
  }
  .entry {
    display: flex;
    align-items: baseline;
    gap: 1em;
    text-align: start;
    cursor: pointer;
  }
  .entry:hover,
  .entry[aria-current] {
    background: ${token('surface-sunken')};
  }
  .name {
    flex: 1;
    overflow: hidden;
    font-size: 0.875em;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  form .name {
    padding-inline-start: 11px;
  }
  time.muted {
    flex: none;
    font-size: 0.8125em;
  }
  .quiet.danger {
    color: ${token('danger')};
  }
`;
