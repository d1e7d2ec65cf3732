import { css } from 'lit';
import { tint, token } from '../../base/tokens.js';

export const timelineStyles = css`
  .heading:first-child {
    margin-bottom: 0.75em;
  }
  ol {
    --marker: 1.5em;
    --gutter: 0em;
    --beside: 0;
  }
  .pictured {
    --marker: 2em;
  }
  li {
    --tone: ${token('accent')};
    position: relative;
    min-height: var(--marker);
    padding-block-start: calc((var(--marker) - 1.5em) / 2);
    padding-inline-start: calc(var(--gutter) + var(--marker) + 0.85em);
  }
  li + li,
  .list + .list {
    margin-top: 1.15em;
  }
  /* The line to the next marker. */
  li:not(:last-child)::after,
  ol:not(:last-of-type) li::after {
    content: '';
    position: absolute;
    inset-block: calc(var(--marker) + 3px) calc(3px - 1.15em);
    inset-inline-start: calc(var(--gutter) + var(--marker) / 2 - 1px);
    border-inline-start: 2px solid ${token('border')};
  }
  .marker {
    position: absolute;
    inset-block-start: 0;
    inset-inline-start: var(--gutter);
    display: grid;
    place-content: center;
    width: var(--marker);
    height: var(--marker);
    border-radius: 50%;
    background: color-mix(in srgb, var(--tone) 12%, transparent);
    color: var(--tone);
    font-weight: 600;
    line-height: 1;
    white-space: nowrap;
    print-color-adjust: exact;
  }
  .marker > * {
    font-size: calc(var(--marker) * 0.45);
    stroke-width: 2.5;
  }
  .pictured .marker > * {
    stroke-width: 2;
  }
  .marker > .number {
    font-size: 0.857em;
  }
  .dot::before {
    content: '';
    border: 0.25em solid;
    border-radius: 50%;
  }
  .failed {
    --tone: ${token('danger')};
  }
  .upcoming {
    --tone: ${token('text-muted')};
  }
  /* As the steps of a progress block are. */
  .done .marker {
    background: ${token('accent')};
    color: ${token('on-accent')};
  }
  .current .marker {
    border: 2px solid;
    background: none;
  }
  .upcoming .marker {
    border: 1.5px solid ${tint(token('border-strong'), 60)};
    background: none;
  }
  .upcoming .dot::before {
    content: none;
  }
  .name {
    font-weight: 500;
  }
  .current .name {
    font-weight: 600;
  }
  .status,
  .time,
  p {
    margin: 0;
    color: ${token('text-muted')};
    white-space: pre-line;
  }
  .status {
    margin-inline-start: 0.4em;
  }
  .time {
    display: block;
    font-weight: 500;
  }
  .current .time {
    color: ${token('accent')};
  }
  /* Times stand in a column of their own where there is room, and otherwise over their titles. */
  .short {
    --gutter: 4.2em;
    --beside: 1;
  }
  @container (width > 20em) {
    .medium {
      --gutter: 7em;
      --beside: 1;
    }
  }
  @container (width > 30em) {
    .long {
      --gutter: 10.5em;
      --beside: 1;
    }
  }
  .timed li {
    display: flex;
    flex-wrap: wrap;
  }
  .timed .words {
    width: 100%;
  }
  .timed .time {
    width: calc(var(--beside) * (var(--gutter) - 0.6em) + (1 - var(--beside)) * 100%);
    margin-inline: calc(var(--beside) * (0em - var(--gutter) - var(--marker) - 0.85em))
      calc(var(--beside) * (var(--marker) + 1.44em));
  }
`;
