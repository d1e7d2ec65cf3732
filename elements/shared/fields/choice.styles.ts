import { css } from 'lit';
import { tint, token } from '../../base/tokens.js';
import { controlBorder, controlRadius } from './fields.styles.js';

/** Descriptions of options, segments and stars. In the last two, the input lies unseen over its label. */
export const choiceStyles = css`
  .description {
    display: block;
    color: ${token('text-muted')};
    font-size: 0.93em;
  }
  /* Options that overflow one row take at least two even ones, and not a full row and a straggler. */
  .options:not(.stacked) {
    --overflow: calc(var(--options) * (var(--option-width) + 1em) - 1em - 100%);
    --even-width: min(var(--overflow) * 999, 100% / var(--half) - 1em);
    display: grid;
    grid-template-columns: repeat(
      auto-fill,
      minmax(min(100%, max(var(--option-width), var(--even-width))), 1fr)
    );
    gap: 2px 1em;
  }
  .stacked {
    display: grid;
    gap: 6px;
  }
  .stacked .choice {
    width: auto;
    padding: 7px 12px;
    border: 1px solid ${token('border')};
    border-radius: ${controlRadius};
  }
  .stacked .choice:has(:enabled) {
    cursor: pointer;
  }
  .stacked .choice:has(:enabled):hover {
    border-color: ${controlBorder};
  }
  .stacked .choice:has(input[part]:checked) {
    border-color: ${token('accent')};
    background: ${tint(token('accent'), 6)};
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
    padding: 2px;
    border: 1px solid transparent;
    border-radius: ${controlRadius};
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
    border-radius: calc(${controlRadius} - 2px);
    color: ${token('text-muted')};
    font-weight: 500;
    text-align: center;
  }
  .segments .choice:has(:checked) {
    border-color: ${controlBorder};
    background: ${token('surface-raised')};
    box-shadow: 0 1px 2px #00000012;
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
    border-radius: ${controlRadius};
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
