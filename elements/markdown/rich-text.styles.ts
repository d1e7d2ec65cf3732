import { css } from 'lit';
import { token } from '../base/tokens.js';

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
  .prose :where(ul, ol, blockquote, pre, hr, .table, .code, .alert) {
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
  .prose :is(li, blockquote, td, .alert) > :first-child,
  .prose .alert-title + p,
  .prose > :first-child > li:first-child,
  .prose .continued {
    margin-top: 0 !important;
  }
  /* The browser then skips the inside of a finished piece when it paints the next. */
  .prose > :is(.group, .continued),
  .table table {
    contain: content;
  }
  .prose + .button {
    margin-top: 0.75em;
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
  ::marker {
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
  .alert {
    --tone: ${token('accent')};
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--tone);
  }
  .alert.tip {
    --tone: ${token('success')};
  }
  .alert.warning {
    --tone: ${token('warning')};
  }
  .alert.caution {
    --tone: ${token('danger')};
  }
  .alert-title {
    color: var(--tone);
    font-weight: 600;
  }
  .source {
    font-size: 0.875em;
  }
  .prose .source + .source {
    margin-top: 0.125em;
  }
  .source:focus {
    background: ${token('surface-sunken')};
  }
  pre {
    padding: 0.75em 1em;
    overflow-x: auto;
    font: 0.875em/1.5 ${token('font-mono')};
    scrollbar-width: thin;
    tab-size: 4;
  }
  .code,
  :not(.code) > pre {
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
  }
  .prose .code > pre {
    margin: 0;
    padding-top: 0;
  }
  .code-bar {
    display: flex;
    align-items: center;
    gap: 0.5em;
    padding: 2px 4px 0 1.1667em;
    color: ${token('text-muted')};
    font-size: 0.75em;
    -webkit-user-select: none;
    user-select: none;
  }
  .code-bar > :first-child {
    flex: 1;
  }
  /* Two sheets of paper. */
  .copy {
    position: relative;
    flex: none;
    width: 30px;
    height: 30px;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    cursor: pointer;
  }
  .copy:hover {
    color: ${token('accent')};
  }
  .copy::before,
  .copy::after {
    content: '';
    position: absolute;
    inset: 12px 8px 8px 12px;
    border: 1px solid;
    border-radius: 2px;
  }
  .copy::before {
    translate: -3px -3px;
    border-width: 1px 0 0 1px;
  }
  .keyword,
  .diff-hunk {
    color: ${token('accent')};
  }
  .string,
  .diff-add {
    color: ${token('success')};
  }
  .class,
  .entity {
    color: ${token('warning')};
  }
  .property {
    color: color-mix(in oklab, ${token('accent')}, ${token('danger')});
  }
  .diff-remove {
    color: ${token('danger')};
  }
  .comment,
  .diff-meta {
    color: ${token('text-muted')};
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
  .table,
  .scroller {
    overflow-x: auto;
    scrollbar-width: thin;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
  }
  .table table {
    font-size: 0.875em;
  }
  .table tr {
    border-bottom: 1px solid ${token('border')};
  }
  .table thead td,
  .table th {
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
  @media print {
    pre,
    .table,
    .scroller {
      overflow: visible;
      mask-image: none !important;
    }
    pre code {
      width: auto;
      white-space: pre-wrap;
    }
    table {
      min-width: 0 !important;
    }
    .prose :is(td, th, .figure) {
      overflow-wrap: anywhere;
      white-space: normal;
    }
    .copy {
      display: none;
    }
  }
`;
