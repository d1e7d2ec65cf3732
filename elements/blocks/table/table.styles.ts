import { css } from 'lit';
import { framed } from '../../base/base.styles.js';
import { tint, token } from '../../base/tokens.js';

// The table is a grid, so that a column can have both a least width and a share of the rest.
export const tableStyles = css`
  .section,
  .panel {
    display: flex;
    flex-direction: column;
    min-height: 0;
    max-height: 100%;
  }
  .section {
    position: relative;
    container-type: inline-size;
  }
  .panel {
    --band: color-mix(in srgb, ${token('surface-sunken')} calc(100% * ${framed}), transparent);
    padding: 0;
    overflow: clip;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: ${token('text-muted')};
    font: inherit;
    text-align: inherit;
    cursor: pointer;
  }
  button:hover,
  [aria-sort] button {
    color: inherit;
  }
  .scroller {
    position: relative;
    overflow: auto;
    scrollbar-width: thin;
  }
  table {
    --side: 0.75em;
    --edge: calc(1.14em * ${framed});
    display: grid;
    min-width: min-content;
    font-size: 0.875em;
    line-height: 1.43;
  }
  thead,
  tbody,
  tfoot,
  tr {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
  }
  td,
  th {
    position: relative;
    min-width: calc(var(--least, 0em) + var(--start, var(--side)) + var(--end, var(--side)));
    padding: 0.68em 0;
    padding-inline: var(--start, var(--side)) var(--end, var(--side));
    align-content: center;
    overflow-wrap: break-word;
    text-align: start;
    white-space: pre-line;
  }
  tr > :first-child {
    --start: var(--edge);
  }
  .end + .start {
    --start: calc(var(--side) + 0.4em);
  }
  tr > :last-child {
    --end: var(--edge);
  }
  /* While rows stream, a later value must not widen its column. */
  .held :is(td, th):not(.actions, .picker) {
    contain: inline-size;
    overflow: hidden;
    overflow-wrap: normal;
    text-overflow: ellipsis;
  }
  tbody tr + tr,
  tfoot {
    border-top: 1px solid ${token('border')};
  }
  thead,
  .pinned th.c0 {
    background: linear-gradient(var(--band) 0 0) ${token('surface-raised')};
  }
  thead {
    position: sticky;
    top: 0;
    z-index: 2;
    border-bottom: 1px solid ${token('border')};
  }
  th {
    padding-block: 0.45em;
    font-weight: 500;
  }
  th button {
    width: 100%;
    min-height: 24px;
    font-size: 0.93em;
    line-height: 1.25;
    text-wrap: balance;
  }
  [aria-sort]::after {
    content: '↑' / '';
    position: absolute;
    inset-block-start: calc(50% - 0.72em);
    inset-inline-end: 0;
    font-size: 0.8em;
  }
  [aria-sort='descending']::after {
    content: '↓' / '';
  }
  .end {
    text-align: end;
  }
  .center {
    text-align: center;
  }
  td.lead {
    font-weight: 500;
  }
  .figure {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .figure > .inline {
    white-space: inherit;
  }
  .blank {
    color: ${token('text-muted')};
  }
  /* Ticks and crosses are drawn alike, whichever character stands for them. */
  .yes,
  .no {
    display: inline-block;
    width: 1.1em;
    height: 1.1em;
    background: ${token('success')};
    color: transparent;
    vertical-align: -0.2em;
    clip-path: polygon(4% 56%, 13% 47%, 36% 70%, 87% 17%, 96% 26%, 36% 88%);
    print-color-adjust: exact;
  }
  .no {
    background: ${token('border-strong')};
    clip-path: polygon(
      16% 24%,
      24% 16%,
      50% 42%,
      76% 16%,
      84% 24%,
      58% 50%,
      84% 76%,
      76% 84%,
      50% 58%,
      24% 84%,
      16% 76%,
      42% 50%
    );
  }
  @media (forced-colors: active) {
    .yes,
    .no {
      clip-path: none;
    }
  }
  td .badge {
    max-width: none;
    margin-block: -0.2em;
    white-space: nowrap;
  }
  td.shade:last-child {
    --end: max(var(--side), var(--edge));
  }
  .shade,
  .bar {
    --hue: ${token('accent')};
    print-color-adjust: exact;
  }
  .negative {
    --hue: ${token('danger')};
  }
  .shade {
    isolation: isolate;
  }
  .shade::after {
    content: '';
    position: absolute;
    inset: 4px 2px;
    z-index: -1;
    border-radius: 6px;
    background: color-mix(in srgb, var(--hue) calc(4% + var(--share) * 28%), transparent);
  }
  /* A lone shaded column has chips around its figures, and not a band. */
  :not(.shade) + .shade:not(:has(+ .shade))::after {
    inset-inline: auto calc(var(--end, var(--side)) - 0.45em);
    inset-block: calc(50% - 0.9em);
    width: calc(var(--text) + 0.8em);
  }
  .loss {
    color: ${token('danger')};
  }
  /* The figures and their header line up, and the bars follow them. */
  .barred {
    display: grid;
    grid-template-columns: var(--text) 1fr;
    align-items: center;
    justify-items: end;
  }
  .bar::after {
    content: '';
    justify-self: start;
    width: calc(var(--share) * (100% - 0.75em));
    height: 0.5em;
    margin-inline-start: 0.75em;
    border-radius: 2px;
    background: var(--hue);
  }
  tfoot tr:not(:last-child) td {
    padding-block: 0.4em;
    font-weight: 400;
  }
  tfoot tr:last-child {
    background: var(--band);
  }
  tfoot tr:last-child td {
    font-weight: 600;
  }
  td.actions {
    padding-block: 0.6em;
    white-space: normal;
  }
  genui-action-bar::part(actions),
  genui-action-bar::part(status) {
    justify-content: end;
    gap: 4px 6px;
  }
  /* A receipt wraps under its button, and does not widen the column. */
  genui-action-bar::part(status) {
    contain: inline-size;
  }
  .picker {
    --end: 0em;
    --least: 1.15em;
    line-height: 0;
    white-space: normal;
  }
  tbody tr:has(.pick) {
    cursor: pointer;
  }
  tbody tr:has(.pick):hover {
    background: ${token('surface-sunken')};
  }
  tbody tr:has(.pick:is([aria-pressed='true'], :checked)) {
    background: ${tint(token('accent'))};
  }
  .pinned .c0 {
    position: sticky;
    inset-inline-start: 0;
    z-index: 1;
  }
  .pinned:is([data-more-before], [data-more-after]) td.c0 {
    border-inline-end: 1px solid ${token('border')};
    background: ${token('surface-raised')};
  }
  [aria-busy='true'] :is(tbody, tfoot) {
    opacity: 0.6;
    transition: opacity 0.1s 0.15s;
  }
  .no-rows {
    position: sticky;
    inset-inline-start: 0;
    padding: 1.5em;
    text-align: center;
  }
  @media print {
    /* Only a real table repeats its header on each page. */
    table {
      display: table;
      width: 100%;
      border-collapse: collapse;
    }
    thead {
      position: static;
      display: table-header-group;
    }
    tbody,
    tfoot {
      display: table-row-group;
    }
    tr {
      display: table-row;
      break-inside: avoid;
    }
    td,
    th {
      min-width: 0;
    }
    .section,
    .panel,
    .scroller {
      display: block;
      max-height: none;
      min-height: 0 !important;
      overflow: visible;
      mask-image: none !important;
    }
    .pinned .c0 {
      position: static;
    }
  }
`;

export const tightStyles = css`
  table {
    --side: 0.575em;
    --edge: calc(0.95em * ${framed});
    font-size: 0.8125em;
  }
  .barred {
    display: block;
  }
  .bar::after {
    display: none;
  }
`;

/**
 * Each row is a title with its other values beneath it. Short values stand abreast under one row of headers. Any
 * others each have a label, and a menu sorts them.
 */
export const stackedStyles = css`
  .panel:not(:has(.abreast)) .sort-menu {
    display: flex;
  }
  thead:not(:has(.abreast)),
  .empty:not(.abreast, .lead),
  th.actions,
  .bar::after,
  .shade::after {
    display: none !important;
  }
  table,
  thead,
  tbody,
  tfoot {
    display: block;
    min-width: 0;
    font-size: 1em;
  }
  tr {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    gap: 0.35em 0;
    padding: 0.8em calc(1em * ${framed});
    font-size: 0.875em;
  }
  tr:has(.abreast, .brief) {
    row-gap: 0.25em;
  }
  thead tr:has(.abreast) {
    row-gap: 0;
    padding-block: 0.3em;
  }
  tr:has(.picker) {
    padding-inline-start: calc(2em + 1em * ${framed});
  }
  table tr > [class],
  .held table tr > [class] {
    contain: none;
    min-width: 0;
    max-width: 100%;
    padding: 0;
    align-content: start;
    text-align: start;
  }
  td.picker {
    position: absolute;
    inset-block-start: 0.95em;
    inset-inline-start: calc(1em * ${framed});
  }
  .lead {
    flex: 1 1 50%;
    order: -3;
  }
  .key {
    order: -2;
    margin-inline-start: 1em;
  }
  td:is(.lead, .key) {
    font-weight: calc(500 + 100 * ${framed});
  }
  [aria-sort]::after {
    position: static;
    margin-inline-start: 0.25em;
  }
  th[aria-sort] button {
    width: auto;
  }
  /* It ends the title's line. */
  tr::before {
    content: '';
    order: -1;
    width: 100%;
    margin-top: -0.35em;
  }
  table tr > .abreast[class][class] {
    flex: 1 1 0;
    min-width: calc(var(--least) + 1em);
    padding-inline-end: 0.9em;
    overflow-wrap: anywhere;
  }
  table tr > .abreast[class]:nth-last-child(1 of .abreast) {
    min-width: var(--least);
    padding-inline-end: 0;
  }
  /* Figures end under the price above them. */
  table tr > .abreast.end[class]:nth-child(n + 2 of .abreast) {
    text-align: end;
  }
  td.brief {
    display: flex;
    align-items: baseline;
    gap: 0.35em;
    font-size: 0.93em;
  }
  td.brief:not(:nth-last-child(1 of .brief)) > * {
    min-width: var(--least);
    margin-inline-end: 0.8em;
  }
  .brief::before {
    content: attr(data-label);
    color: ${token('text-muted')};
    font-weight: 400;
  }
  :is(.line, .fact)::before {
    content: attr(data-label);
    color: ${token('text-muted')};
    font-size: 0.93em;
    font-weight: 400;
  }
  td.line {
    display: grid;
    grid-template-columns: minmax(min-content, 32%) minmax(0, 1fr);
    justify-items: start;
    align-items: baseline;
    gap: 0.75em;
    width: 100%;
  }
  :is(.line, .fact) > * {
    max-width: 100%;
  }
  table tr td.fact[class] {
    display: flex;
    flex-direction: column;
    align-items: start;
    min-width: calc(100% / var(--facts, 3));
    padding-inline-end: 0.5em;
  }
  /* Two facts leave room for a button. */
  tr:has(.single):not(:has(> :nth-child(3 of .fact))) {
    --facts: 3.4;
  }
  .paired {
    --facts: 2;
  }
  :is(.fact, .abreast) .badge {
    margin-block: 0;
  }
  td.actions {
    width: 100%;
    margin-top: 0.4em;
  }
  td.ledger {
    display: flex;
    justify-content: space-between;
  }
  tr:has(.key):has(.brief, .fact) td.actions.single {
    align-self: end;
    width: auto;
    margin-block: 0;
    margin-inline-start: auto;
  }
  /* One button takes the corner, if no price or badge has it. */
  tr:not(:has(.key)) td.actions.single {
    order: -2;
    width: auto;
    margin-block: -0.35em 0.1em;
  }
  genui-action-bar::part(actions),
  genui-action-bar::part(status) {
    justify-content: start;
  }
`;
