import { css, unsafeCSS } from 'lit';
import { token } from './tokens.js';

/** 1 on the page, and 0 inside a block that has a frame already. */
export const framed = unsafeCSS('var(--_genui-framed,1)');

/**
 * The rules that every element shares. Box styles go on inner elements, never on `:host`, where a page's
 * reset would override them.
 *
 * The type scale, in em of the page's font: 0.75 for badges and axes, 0.8125 for labels, 0.875 for content,
 * 1 for titles, 1.25 for prices and 1.625 for headline figures.
 *
 * A `.section` is a title over content, with no box. A `.panel` is the frame around one object or one set of rows.
 * `.blocks` is a column of blocks. Those inside `.nested` lose their frames, and take a card's size of text.
 */
export const baseStyles = css`
  :host {
    display: block;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  * {
    box-sizing: border-box;
  }
  [data-more-before]:dir(rtl),
  [data-more-after]:dir(rtl) {
    --_genui-forward: 270deg;
  }
  :focus-visible {
    outline: 2px solid ${token('accent')};
    outline-offset: -2px;
  }
  a {
    color: ${token('accent')};
    text-underline-offset: 0.15em;
  }
  .panel {
    --inset: calc(${token('padding')} * ${framed});
    padding: var(--inset);
    border: calc(1px * ${framed}) solid ${token('border')};
    border-radius: calc(${token('radius')} * ${framed});
    background: color-mix(in srgb, ${token('surface')} calc(100% * ${framed}), transparent);
    box-shadow: 0 1px 2px rgb(0 0 0 / calc(0.04 * ${framed}));
  }
  .panel,
  .section {
    line-height: 1.5;
  }
  .nested {
    --_genui-framed: 0;
    --_genui-text-size: 0.875em;
  }
  .title {
    margin: 0;
    font-size: var(--_genui-text-size, 1em);
    font-weight: 600;
    letter-spacing: -0.01em;
    line-height: 1.4;
  }
  .muted {
    margin: 0;
    color: ${token('text-muted')};
    font-size: 0.875em;
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: ${token('gap')};
  }
  .blocks {
    display: flex;
    flex-direction: column;
    gap: calc(${token('gap')} * 2);
  }
  .blocks ::slotted([attached]) {
    margin-top: calc(${token('gap')} * -5 / 6);
  }
  .button {
    min-height: 2.25rem;
    padding: 0.25em 0.875em;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface')};
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    font-weight: 500;
    cursor: pointer;
  }
  .button:hover {
    background: ${token('surface-sunken')};
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @media print {
    * {
      print-color-adjust: exact;
    }
    .title,
    summary {
      break-after: avoid;
    }
    li,
    dl > div,
    figure {
      break-inside: avoid;
    }
  }
`;
