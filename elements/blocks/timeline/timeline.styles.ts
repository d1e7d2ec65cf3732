import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const timelineStyles = css`
  li {
    --marker: ${token('border-strong')};
    position: relative;
    padding-inline-start: 1.75em;
  }
  li + li,
  .list + .list {
    margin-top: 1em;
  }
  li::before,
  li:not(:last-child)::after,
  ol:not(:last-of-type) li::after {
    content: '';
    position: absolute;
  }
  li::before {
    inset-block-start: calc(0.75em - 5px);
    inset-inline-start: 0;
    box-sizing: border-box;
    width: 11px;
    height: 11px;
    border: 2px solid var(--marker);
    border-radius: 50%;
    background: var(--marker);
  }
  li::after {
    inset-block: calc(0.75em + 10px) calc(9px - 1.75em);
    inset-inline-start: 5px;
    border-inline-start: 1px solid ${token('border')};
  }
  .done {
    --marker: ${token('success')};
  }
  .current {
    --marker: ${token('accent')};
  }
  .failed {
    --marker: ${token('danger')};
  }
  .current::before {
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--marker) 22%, transparent);
  }
  .upcoming::before {
    background: none;
  }
  .numbered li {
    padding-inline-start: 2.5em;
  }
  .numbered li::before {
    content: attr(data-number);
    inset-block-start: -0.125em;
    width: 2em;
    height: 2em;
    border: 0;
    background: color-mix(in srgb, var(--marker) 18%, transparent);
    font-size: 0.857em;
    font-weight: 600;
    line-height: 2;
    text-align: center;
    white-space: nowrap;
  }
  .numbered li::after {
    inset-block: calc(1.6em + 3px) calc(3px - 0.9em);
    inset-inline-start: calc(0.857em - 0.5px);
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 0.75em;
  }
  .name {
    font-weight: 500;
  }
  .status,
  .time,
  p {
    margin: 0;
    color: ${token('text-muted')};
    white-space: pre-line;
  }
  .status,
  .time {
    font-size: 0.93em;
    font-variant-numeric: tabular-nums;
  }
  :is(.current, .failed) .status {
    color: var(--marker);
  }
  /* The time goes to the far end, or under the title if it wraps. */
  .line > :has(+ .time) {
    flex-grow: 1;
  }
`;
