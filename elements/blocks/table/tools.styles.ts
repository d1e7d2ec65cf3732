import { css } from 'lit';
import { framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';

/** The filter and the toast float over the table as it was first drawn, so that nothing moves. */
export const toolStyles = css`
  .heading,
  .pager,
  .tools,
  .steps {
    display: flex;
    flex: none;
    align-items: center;
  }
  .heading {
    position: relative;
    min-height: 1.4em;
    margin-bottom: 0.625em;
  }
  /* It keeps the buttons' room, so a title wraps the same before they come. */
  .with-tools {
    padding-inline-end: 84px;
  }
  .quiet {
    border-radius: calc(${token('radius')} / 2);
    background: ${token('surface-raised')};
  }
  .panel + .heading {
    margin: 0.625em 0 0;
  }
  .heading .tools {
    position: absolute;
    inset-block-start: 0;
    inset-inline-end: 0;
    height: 1.4em;
  }
  .section:not(:hover, :focus-within) .quiet {
    opacity: 0;
  }
  .pager {
    position: relative;
    min-height: 40px;
    padding-inline: 1em 6px;
    border-top: 1px solid ${token('border')};
  }
  .pager p {
    flex: 1;
    font-size: 0.8125em;
    font-variant-numeric: tabular-nums;
  }
  .tool {
    padding: 6px;
    border-radius: calc(${token('radius')} / 2);
  }
  .tool:hover {
    background: ${token('surface-sunken')};
  }
  [aria-disabled='true'] {
    opacity: 0.4;
    pointer-events: none;
  }
  svg {
    display: block;
    width: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.3;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .steps svg:dir(rtl) {
    scale: -1 1;
  }
  .tools {
    position: relative;
  }
  .filter,
  .toast {
    position: absolute;
    inset-inline-end: calc(100% + 4px);
    height: 28px;
    padding: 0 10px;
    border: 1px solid ${token('border-strong')};
    border-radius: calc(${token('radius')} * 2 / 3);
    background: ${token('surface-raised')};
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    line-height: 26px;
    white-space: nowrap;
  }
  .filter {
    width: min(14em, 48cqi);
  }
  /* A phone zooms the page in on a smaller input. */
  @media (pointer: coarse) {
    .filter {
      font-size: max(16px, 0.875em);
    }
  }
  .sort-menu {
    position: relative;
    display: none;
    align-items: center;
    border-bottom: 1px solid ${token('border')};
    background: var(--band);
    color: ${token('text-muted')};
  }
  .sort-menu span {
    flex: 1;
    padding-inline-start: calc(14px * ${framed});
    font-size: 0.8125em;
    font-weight: 500;
  }
  .sort-menu svg {
    position: absolute;
    inset-inline-end: calc(14px * ${framed});
    width: 14px;
    pointer-events: none;
  }
  select {
    width: 60%;
    height: 36px;
    padding-inline: 0 calc(20px + 14px * ${framed});
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    font-size: 0.8125em;
    font-weight: 500;
    text-align: end;
    text-align-last: end;
    appearance: none;
    cursor: pointer;
  }
  .note {
    margin-top: 0.5em;
    font-size: 0.8125em;
  }
`;
