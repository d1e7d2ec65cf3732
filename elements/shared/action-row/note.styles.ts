import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const noteStyles = css`
  .notes {
    display: grid;
    gap: 4px;
    min-width: 0;
    padding-inline-start: 2px;
  }
  .note {
    display: flex;
    gap: 0.5em;
    margin: 0;
    color: ${token('text-muted')};
    font-size: 0.8125em;
    line-height: 1.5;
  }
  .mark {
    flex: none;
    width: 0.5em;
    height: 0.5em;
    margin: 0.5em 0.125em;
    border: 2px solid;
    border-radius: 50%;
    background: currentColor;
    color: ${token('warning')};
  }
  .failed,
  .failed .mark {
    color: ${token('danger')};
  }
  .done .mark {
    width: 0.4em;
    height: 0.75em;
    margin: 0.28em 0.175em;
    border-width: 0 2px 2px 0;
    border-radius: 0;
    background: none;
    color: ${token('success')};
    rotate: 45deg;
  }
  .retry {
    padding: 0 2px;
    border: 0;
    background: none;
    color: ${token('accent')};
    font: inherit;
    text-decoration: underline;
    text-underline-offset: 0.15em;
    cursor: pointer;
  }
  .sent {
    display: inline-block;
    margin-inline: 0.25em;
    padding: 0 0.4em;
    border-radius: 0.35em;
    background: ${token('surface-sunken')};
    color: ${token('text-muted')};
    font-variant-numeric: tabular-nums;
  }
  .earlier summary {
    width: fit-content;
    color: ${token('text-muted')};
    font-size: 0.8125em;
    cursor: pointer;
  }
  .earlier .note {
    margin-top: 4px;
  }
`;
