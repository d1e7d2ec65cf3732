import { css } from 'lit';
import { token } from '../../base/tokens.js';

/** Descriptions of options, segments and stars. In the last two, the input lies unseen over its label. */
export const choiceStyles = css`
  .description {
    display: block;
    margin-bottom: 2px;
    color: ${token('text-muted')};
    font-size: 0.93em;
  }
  /* The browser dims a locked form's ticks, so the labels must tell what was chosen. */
  .options .choice:has(:disabled:not(:checked)) {
    color: ${token('text-muted')};
  }
  :is(.segments, .stars) .choice {
    position: relative;
    align-items: center;
    justify-content: center;
  }
  :is(.segments, .stars) input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
  }
  :is(.segments, .stars) input:enabled {
    cursor: pointer;
  }
  :is(.segments, .stars) .choice:has(:focus-visible) {
    outline: 2px solid ${token('accent')};
  }
  .segments {
    display: flex;
    flex-wrap: wrap;
    gap: 2px;
    width: fit-content;
    min-width: min(100%, 20em);
    margin-top: 4px;
    padding: 2px;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface-sunken')};
  }
  [aria-invalid='true'] > .segments {
    border-color: ${token('danger')};
  }
  .segments .choice {
    flex: auto;
    min-height: calc(2.25rem - 6px);
    padding: 2px 0.75em;
    border: 1px solid transparent;
    border-radius: calc(${token('radius')} * 0.75 - 3px);
    color: ${token('text-muted')};
    font-weight: 500;
    text-align: center;
  }
  .segments .choice:has(:checked) {
    border-color: ${token('border-strong')};
    background: ${token('surface-raised')};
    color: inherit;
  }
  .scale {
    flex-wrap: nowrap;
    gap: 0;
    width: min(100%, 30em);
    font-variant-numeric: tabular-nums;
  }
  .scale .choice {
    flex: 1;
    padding-inline: 0;
  }
  .stars {
    display: flex;
    width: fit-content;
    margin-inline-start: -4px;
  }
  .stars .choice {
    width: 2.25rem;
    height: 2.25rem;
    border-radius: calc(${token('radius')} * 0.75);
  }
  .stars svg {
    width: 1.75rem;
    fill: none;
    stroke: ${token('border-strong')};
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .stars .choice:has(:checked, ~ * :checked) svg {
    fill: ${token('accent')};
    stroke: ${token('accent')};
  }
  @media (hover: hover) {
    .stars .choice:has(:enabled:hover, ~ * :enabled:hover) svg {
      stroke: ${token('accent')};
    }
  }
  @media (forced-colors: active) {
    .segments .choice:not(:has(:checked)) {
      border-color: Canvas;
    }
  }
`;
