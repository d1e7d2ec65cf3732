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
  .has-sidebar [part='history'] {
    position: relative;
    flex: 0 0 16em;
    min-width: 0;
    padding: 8px;
    border-inline-end: 1px solid ${token('border')};
  }
  .has-sidebar li {
    min-height: 2.25em;
    gap: 0;
  }
  .has-sidebar li form {
    flex-wrap: wrap;
    justify-content: end;
    padding-block: 4px;
  }
  .has-sidebar li form > :first-child {
    flex-basis: 100%;
  }
  .has-sidebar time {
    display: none;
  }
  /* They stay in the tab order, and take room only where the reader is. */
  @media (hover: hover) {
    .has-sidebar li:not(:hover, :focus-within) > .quiet {
      width: 0;
      padding: 0;
      border: 0;
      opacity: 0;
    }
  }
  [part='search'] {
    width: 100%;
    margin-bottom: 8px;
    padding: 0.45em 10px;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 0.75);
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
  }
  [part='history'] > [role='status'] {
    padding: 16px 10px;
    text-align: center;
  }
  .muted.heading {
    padding: 10px 11px 4px;
    font-size: 0.75em;
    font-weight: 500;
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
  .entry .muted {
    flex: none;
    font-size: 0.8125em;
  }
  .quiet.danger {
    color: ${token('danger')};
  }
`;
