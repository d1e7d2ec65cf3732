import { css } from 'lit';
import { token } from '../../base/tokens.js';

/** For Markdown and email. Margins come before a block, so that a new block never moves an earlier one. */
export const richTextStyles = css`
  .prose :is(h1, h2, h3, h4, h5, h6) {
    margin: 1.25em 0 0;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  .prose h1 {
    font-size: 1.5em;
    letter-spacing: -0.015em;
  }
  .prose h2 {
    font-size: 1.25em;
    letter-spacing: -0.01em;
  }
  .prose :where(ul, ol, blockquote, pre, hr, .table) {
    margin: 0.75em 0 0;
  }
  .prose :is(h1, h2, h3, h4, h5, h6) + :is(p, ul, ol) {
    margin-top: 0.375em;
  }
  .prose li,
  .prose li > :is(ul, ol) {
    margin-top: 0.25em;
  }
  .prose > :first-child,
  .prose :is(li, blockquote, td) > :first-child,
  .prose > :first-child > li:first-child,
  .prose .continued {
    margin-top: 0 !important;
  }
  /* The browser then skips the inside of a finished piece when it paints the next. */
  .prose > :is(div:not(.table), .continued),
  .table table {
    contain: content;
  }
  .prose p:empty {
    display: none;
  }
  ul,
  ol {
    padding-inline-start: 1.25em;
  }
  ol {
    padding-inline-start: 1.875em;
  }
  ::marker,
  .address {
    color: ${token('text-muted')};
  }
  li:has(> p > label) {
    list-style: none;
  }
  input {
    width: 1em;
    margin: 0;
    margin-inline: -1.25em 0.25em;
    font: inherit;
    vertical-align: -0.05em;
  }
  strong,
  b {
    font-weight: 600;
  }
  blockquote {
    padding-inline-start: 1em;
    border-inline-start: 2px solid ${token('border-strong')};
    color: ${token('text-muted')};
  }
  hr {
    padding-bottom: 0.25em;
    border: 0;
    border-top: 1px solid ${token('border')};
  }
  code,
  pre {
    border-radius: calc(${token('radius')} * 0.5);
    background: ${token('surface-sunken')};
    font: 0.875em/1.5 ${token('font-mono')};
  }
  code {
    padding: 0.125em 0.3em;
  }
  pre {
    padding: 0.75em 1em;
    overflow-x: auto;
    border-radius: ${token('radius')};
    scrollbar-width: thin;
    tab-size: 4;
  }
  pre code {
    display: block;
    width: max-content;
    padding: 0;
    background: none;
    font: inherit;
  }
  /* Its height is set before it loads, so that nothing moves when it does, or when it fails. */
  .prose img {
    display: inline-block;
    max-width: 100%;
    object-fit: scale-down;
    vertical-align: middle;
  }
  .prose img:not([height]) {
    display: block;
    width: 100%;
    height: 12em;
    margin-block: 0.25em;
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
  }
  .table {
    overflow-x: auto;
    scrollbar-width: thin;
  }
  /* Fixed columns keep their widths as rows arrive. */
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
    table-layout: fixed;
  }
  .table table {
    font-size: 0.875em;
  }
  .table tr {
    border-bottom: 1px solid ${token('border')};
  }
  .table thead td,
  .table th {
    width: 7em;
    color: ${token('text-muted')};
    font-weight: 500;
  }
  th,
  td {
    padding: 0.5em;
    text-align: start;
    vertical-align: top;
  }
  .table td {
    white-space: pre-line;
  }
  tr > :first-child {
    padding-inline-start: 0;
  }
  [align='center'] {
    text-align: center;
  }
  [align='right'] {
    text-align: end;
  }
`;
