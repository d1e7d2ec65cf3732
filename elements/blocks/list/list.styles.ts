import { css } from 'lit';
import { framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';

export const rowStyles = css`
  .button {
    width: 100%;
    margin-block: calc(0.8em * (1 - ${framed})) var(--inset);
  }
  .row {
    display: flex;
    align-items: start;
    gap: 0.85em;
    padding-block: 0.8em;
    outline: none;
  }
  .row:first-child {
    padding-top: calc(0.8em * ${framed});
  }
  .row:last-child {
    padding-bottom: calc(0.8em * ${framed});
  }
  .row + .row {
    border-top: 1px solid ${token('border')};
  }
  .row > :is(.emblem, .avatar) {
    font-size: 1.05em;
  }
  .row > .thumbnail {
    width: 4em;
    height: 4em;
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
    gap: 0.6em 1em;
    min-width: 0;
  }
  /* The title has the value or the badge beside it. With both, the badge is beside the second line. */
  .line {
    display: grid;
    flex: auto;
    grid-template-columns: minmax(50%, 1fr) auto;
    align-items: baseline;
    gap: 0.2em 0;
    min-width: 0;
    line-height: 1.4;
  }
  .name,
  .value {
    font-weight: 500;
  }
  .line:has(.body) .name {
    font-weight: 600;
  }
  .line:has(.body) {
    row-gap: 0.3em;
  }
  .name a {
    text-decoration: none;
  }
  .name a:hover {
    text-decoration: underline;
  }
  .subtitle,
  .rating,
  .body {
    grid-column: 1 / -1;
    white-space: pre-line;
  }
  .subtitle,
  .rating {
    color: ${token('text-muted')};
    font-size: 0.93em;
  }
  .rating {
    white-space: normal;
  }
  .body {
    margin-top: 0.15em;
    font-size: 0.93em;
    line-height: 1.5;
  }
  .value,
  .badge {
    grid-area: 1 / 2;
    justify-self: end;
    margin-inline-start: 0.75em;
    text-align: end;
    font-variant-numeric: tabular-nums;
  }
  .badge {
    max-width: none;
    margin-block: -0.15em;
  }
  .value + .badge {
    grid-row: 2;
    margin-block: 0;
  }
  .line:has(.value + .badge) .subtitle {
    grid-column: 1;
  }
  /* A long second line keeps the whole width, and the badge goes beneath it. */
  @container (width <= 32em) {
    .wordy:has(.value + .badge) .subtitle {
      grid-column: 1 / -1;
    }
    .wordy .value + .badge {
      grid-area: 3 / 1 / auto / -1;
      justify-self: start;
      margin: 0.1em 0 0;
    }
    .line:has(.value) + genui-action-bar::part(button),
    .line:has(.value) + genui-action-bar::part(inert) {
      flex: auto;
      justify-content: center;
    }
  }
  /* One short button stands beside the words, if nothing else does. */
  @container (width > 18em) {
    .content.beside {
      flex-direction: row;
      align-items: center;
    }
    .beside genui-action-bar {
      flex: none;
      max-width: 45%;
    }
  }
  @container (width > 32em) {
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
    .line {
      grid-template-columns: minmax(40%, 1fr) auto auto;
    }
    .line .subtitle,
    .line .rating {
      grid-column: 1;
    }
    .line :is(.value, .badge) {
      grid-area: 1 / 2;
      align-self: center;
      margin-inline-start: 1em;
    }
    .line:has(.body) .rating {
      grid-area: 2 / 2 / auto / -1;
      justify-content: end;
    }
    .line:has(.body):not(:has(.value, .badge)) .rating {
      grid-row: 1;
    }
    .line:not(:has(.value)) .badge {
      grid-column: 2 / -1;
    }
    .line .value {
      grid-column: 3;
    }
    .line:has(.subtitle):not(:has(.body)) :is(.value, .badge) {
      grid-row: 1 / 3;
    }
  }
  /* A lane of a board. */
  @container (width < 14em) {
    .panel {
      padding-inline: calc(var(--inset) * 0.75);
    }
    .row {
      gap: 0.6em;
    }
    .line {
      display: flex;
      flex-direction: column;
      gap: 0.25em;
    }
    .line :is(.value, .badge) {
      margin: 0;
    }
    .row > :is(.emblem, .avatar, .thumbnail) {
      font-size: 0.75em;
    }
  }
  .row:has(.pick:enabled) {
    cursor: pointer;
  }
  /* A chevron, as a pick leads to more about its row. The picked row has a tick. */
  .pick {
    display: grid;
    flex: none;
    order: 1;
    place-content: center;
    align-self: center;
    width: 24px;
    height: 24px;
    margin-inline: -0.4em;
    padding: 0;
    border: 0;
    border-radius: 50%;
    background: none;
    color: ${token('border-strong')};
    font: inherit;
    cursor: inherit;
  }
  /* In a tall row it stands on the title's line, and leaves the other lines their width. */
  .row:has(.body) > .pick {
    align-self: start;
    margin-block: -2px;
    margin-inline-start: calc(-0.45em - 24px);
  }
  .row:has(.body):has(> .pick) .line > :nth-child(1 of .value, .badge) {
    margin-inline-end: 22px;
  }
  .pick[aria-pressed='false']:dir(rtl) {
    scale: -1 1;
  }
  .row:hover .pick:enabled,
  .row:has([aria-pressed='true'].pick) .name {
    color: ${token('accent')};
  }
  .row .pick[aria-pressed='true']:enabled {
    background: ${token('accent')};
    color: ${token('on-accent')};
  }
`;
