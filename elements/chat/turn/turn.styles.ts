import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const turnStyles = css`
  .said {
    display: flex;
    flex-direction: row-reverse;
    align-items: end;
    gap: 4px;
    margin-bottom: 16px;
  }
  .edit {
    margin-bottom: 5px;
  }
  .files {
    justify-content: end;
    margin-bottom: 6px;
  }
  form {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 6px;
    margin-bottom: 12px;
    scroll-margin: 12px;
  }
  textarea {
    width: 100%;
    min-height: 4em;
    max-height: 14em;
    padding: 8px 14px;
    border: 1px solid ${token('border-strong')};
    border-radius: ${token('radius')};
    background: none;
    color: inherit;
    font: inherit;
    resize: none;
    field-sizing: content;
  }
  [part='save-form'] textarea {
    height: calc(1lh + 18px);
    min-height: 0;
  }
  ::placeholder {
    color: ${token('text-muted')};
  }
  [aria-pressed='true'] svg {
    fill: currentColor;
    fill-opacity: 0.3;
    color: ${token('accent')};
  }
  [aria-expanded='true'] svg {
    rotate: 90deg;
    scale: 1;
  }
  [part='steps'] {
    margin: -8px 0 16px;
    padding: 0;
  }
  [part='message'] {
    position: relative;
    max-width: 85%;
    margin: 0;
    padding: 8px 14px;
    border: 1px solid transparent;
    border-radius: calc(${token('radius')} * 1.6);
    background: ${token('surface-sunken')};
    line-height: 1.5;
  }
  [part='message'].unsent {
    border: 1px dashed ${token('border-strong')};
    background: none;
  }
  /* The answer that a retry will replace, with the new one below it. */
  ::slotted([inert]) {
    margin-bottom: 16px;
    opacity: 0.5;
  }
  [part='steps'] li {
    display: flex;
    gap: 0.5em;
    margin-top: 8px;
  }
  [part='steps'] svg {
    margin-top: 0.1em;
  }
  svg.done {
    color: ${token('success')};
  }
  .count {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
  .visually-hidden {
    user-select: none;
  }
  .text {
    display: block;
    white-space: pre-wrap;
  }
  .summary {
    display: block;
    font-size: 0.875em;
  }
  .summary b {
    font-weight: 600;
  }
  [part='tools'] {
    position: relative;
    display: flex;
    align-items: center;
    gap: 0 2px;
    min-height: 32px;
    margin: 6px 0 12px;
  }
  [part='tools']:not(.busy) {
    flex-wrap: wrap;
  }
  /* One line, whatever it says, so that nothing moves as it changes. */
  .line {
    min-width: 0;
    margin-inline-start: 6px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [part='tools'] [role='status'] {
    margin-inline-start: 4px;
  }
  [part='tools'] .quiet:first-child {
    margin-inline-start: -0.6em;
  }
  .unseen {
    visibility: hidden;
  }
  .muted {
    font-size: 0.8125em;
  }
  i {
    border: 5px solid ${token('text-muted')};
    border-radius: 50%;
  }
  @media print {
    .quiet,
    .count {
      display: none;
    }
    [part='message'] {
      break-after: avoid;
    }
  }
  @media (prefers-reduced-motion: no-preference) {
    i {
      animation: pulse 0.7s steps(6) infinite alternate;
    }
  }
  @keyframes pulse {
    to {
      opacity: 0.25;
    }
  }
`;
