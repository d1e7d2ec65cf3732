import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const rowStyles = css`
  .panel {
    container-type: inline-size;
  }
  ul.list {
    margin-block: -0.7em;
  }
  .heading + ul.list {
    margin-top: -0.4em;
  }
  ul.list + .heading,
  .button {
    margin-top: 1em;
  }
  .button {
    width: 100%;
  }
  .row {
    display: flex;
    align-items: start;
    gap: 0.85em;
    padding-block: 0.7em;
    outline: none;
  }
  .row + .row {
    border-top: 1px solid ${token('border')};
  }
  .row > :is(.emblem, .avatar, .thumbnail) {
    font-size: 1.1em;
  }
  .blank::before {
    content: '';
    border: 0.15em solid ${token('border-strong')};
    border-radius: 50%;
  }
  .content {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-self: center;
    gap: 0.5em 1em;
    min-width: 0;
  }
  .line {
    display: flex;
    flex: auto;
    align-items: center;
    gap: 0.25em 1em;
    min-width: 0;
  }
  .words {
    flex: 1;
    min-width: 0;
    line-height: 1.4;
  }
  .name,
  .value {
    font-weight: 500;
  }
  .name a {
    text-decoration: none;
  }
  .name a:hover {
    text-decoration: underline;
  }
  .subtitle {
    color: ${token('text-muted')};
    white-space: pre-line;
  }
  .aside {
    display: flex;
    flex: none;
    flex-direction: column;
    align-items: end;
    gap: 0.15em;
    max-width: 45%;
    line-height: 1.4;
    text-align: end;
    font-variant-numeric: tabular-nums;
  }
  @container (width > 30em) {
    .content {
      flex-direction: row;
      align-items: center;
    }
    genui-action-bar {
      flex: none;
      max-width: 45%;
    }
    genui-action-bar::part(actions),
    genui-action-bar::part(status) {
      justify-content: end;
    }
    .aside {
      flex-flow: row-reverse wrap;
      align-items: center;
      column-gap: 1em;
    }
  }
  .row:has(.pick:enabled) {
    cursor: pointer;
  }
  .pick {
    flex: none;
    align-self: center;
    width: 1.15em;
    height: 1.15em;
    padding: 0;
    border: 1px solid ${token('border-strong')};
    border-radius: 50%;
    background: none;
    font: inherit;
    outline-offset: 2px;
    cursor: inherit;
  }
  .row:hover .pick:enabled {
    border-color: ${token('accent')};
  }
  .pick[aria-pressed='true'] {
    border: 0.35em solid ${token('accent')};
  }
`;
