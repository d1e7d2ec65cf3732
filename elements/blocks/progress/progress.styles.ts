import { css, unsafeCSS } from 'lit';
import { tint, token } from '../../base/tokens.js';

export const progressStyles = css`
  .section {
    display: grid;
    align-content: start;
    gap: 0.5em;
    container-type: inline-size;
  }
  .line {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1em;
  }
  .percent {
    flex: none;
    margin-inline-start: auto;
    font-size: 0.875em;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  .track,
  .bar {
    height: 0.5em;
    border-radius: 0.25em;
    background: ${tint(token('accent'), 14)};
    print-color-adjust: exact;
  }
  .bar {
    background: ${token('accent')};
  }
  ol {
    margin: 0;
    padding: 0;
    font-size: 0.875em;
    line-height: 1.4;
    list-style: none;
  }
  .muted {
    font-size: 0.8125em;
  }
  .title + ol,
  ol + .muted {
    margin-top: 0.4em;
  }
  li {
    position: relative;
    display: flex;
    gap: 0.4em 0.75em;
  }
  li > bdi {
    min-width: 0;
    padding-top: 0.175em;
  }
  li + li {
    margin-top: 1em;
  }
  /* The line to the next step. */
  li:not(:last-child)::after {
    content: '';
    position: absolute;
    inset-block: calc(1.75em + 3px) calc(3px - 1em);
    inset-inline-start: calc(0.875em - 1px);
    border: 1px solid ${token('border')};
  }
  li.done:not(:last-child)::after {
    border-color: ${token('accent')};
  }
  .marker {
    display: grid;
    flex: none;
    place-content: center;
    width: 2em;
    height: 2em;
    border: 1px solid ${token('border-strong')};
    border-radius: 50%;
    font-size: 0.875em;
    font-weight: 600;
    white-space: nowrap;
  }
  .marker .icon {
    font-size: 0.875em;
    stroke-width: 3;
  }
  .done .marker {
    border-color: transparent;
    background: ${token('accent')};
    color: ${token('on-accent')};
  }
  .current {
    font-weight: 600;
  }
  .current .marker {
    border: 2px solid;
    color: ${token('accent')};
  }
  .upcoming {
    color: ${token('text-muted')};
  }
  @media (forced-colors: active) {
    .track {
      outline: 1px solid;
    }
    .bar {
      background: Highlight;
    }
  }
`;

const sideBySide = (name: string): string => `
  ${name}{display:flex}
  ${name} li{flex:1;flex-direction:column;align-items:center;min-width:0;margin:0;padding-inline:2px;text-align:center}
  ${name} li:not(:last-child)::after{inset-block:calc(.875em - 1px) auto;inset-inline:calc(50% + 1.25em) calc(1.25em - 50%)}`;

/** The widths of a panel, in em, from which steps may go side by side. */
export const stepWidths = [17, 19, 21, 24, 32, 42];

export const stepLayouts = unsafeCSS(
  stepWidths.map((width) => `@container (width>=${width}em){${sideBySide(`.from-${width}`)}}`).join(''),
);
