import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const tabsStyles = css`
  [role='tablist'] {
    display: flex;
    gap: 1.25em;
    overflow-x: auto;
    box-shadow: inset 0 -1px ${token('border')};
    scrollbar-width: none;
    /* The open tab scrolls clear of the fading edge. */
    scroll-padding-inline: 40px;
  }
  button {
    flex: none;
    max-width: 85%;
    min-height: 2.5rem;
    padding: 0.25em 2px;
    border: 0;
    background: none;
    color: ${token('text-muted')};
    font: inherit;
    font-size: 0.875em;
    font-weight: 500;
    cursor: pointer;
  }
  :host {
    container-type: inline-size;
  }
  @container (width < 26em) {
    .crowded {
      gap: 0.5em;
    }
    .crowded button {
      flex: 1 1 auto;
      min-width: min-content;
      padding-block: 0 4px;
      font-size: 0.8125em;
      line-height: 1.25;
      overflow-wrap: normal;
    }
    .crowded .mark {
      display: block;
      font-size: 0;
    }
  }
  button:hover,
  [aria-selected='true'] {
    color: inherit;
  }
  [aria-selected='true'] {
    box-shadow: inset 0 -2px ${token('accent')};
  }
  [role='tabpanel'] {
    margin-top: ${token('padding')};
  }
  [role='tabpanel']:focus-visible {
    outline-offset: 2px;
  }
  /* On paper, each tab is a section under its label. */
  .title {
    margin-bottom: ${token('gap')};
    padding-bottom: 0.4em;
    border-bottom: 1px solid ${token('border')};
  }
  .blocks + .title {
    margin-top: calc(${token('gap')} * 2);
  }
  @media (forced-colors: active) {
    [aria-selected='true'] {
      border-bottom: 2px solid Highlight;
    }
  }
`;
