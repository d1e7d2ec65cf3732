import { css, html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Cell } from '../../../registry/definition.js';
import { addStyles } from '../../base/add-styles.js';
import { token } from '../../base/tokens.js';
import { pickRow, picksIn, setPicks, togglePick } from '../../shared/selection.js';
import { selectionStrings } from '../../shared/selection.strings.js';
import type { TableHost } from './table-host.js';

const pickerStyles = css`
  .pick,
  .pick-all {
    display: inline-block;
    width: 1.1em;
    height: 1.1em;
    margin: 0;
    padding: 0;
    font: inherit;
    vertical-align: -0.18em;
    accent-color: ${token('accent')};
    outline-offset: 2px;
    cursor: pointer;
  }
  button.pick {
    border: 1px solid ${token('border-strong')};
    border-radius: 50%;
    background: ${token('surface')};
  }
  button.pick[aria-pressed='true'] {
    border: 0.33em solid ${token('accent')};
  }
  :is(.pick, .pick-all):disabled {
    visibility: hidden;
  }
`;

/** The control that picks `row`. One row is picked with a button, which unlike a radio button can be let go. */
export function renderPicker(host: TableHost, row: Cell[]): unknown {
  addStyles(host, pickerStyles);
  host.renderRoot.addEventListener('click', pickRow);
  const rows = host.rows!;
  const label = host.say(selectionStrings.selectionPick, { name: host.plainText(host.show(row[0], 0)) });
  const isPicked = picksIn(host).some((place) => rows[place] === row);
  const toggle = (): void => togglePick(host, rows.indexOf(row));
  const isOff = !host.status.live?.selection;
  // prettier-ignore
  return host.multiple
    ? html`<input class="pick" part="pick" type="checkbox" aria-label=${label} .checked=${live(isPicked)} ?disabled=${isOff} @change=${toggle} />`
    : html`<button class="pick" part="pick" aria-label=${label} aria-pressed=${isPicked} ?disabled=${isOff} @click=${toggle}></button>`;
}

/** Picks or drops the rows in view, and no others: the reader has not seen those. */
export function renderPickAll(host: TableHost, inView: readonly Cell[][]): unknown {
  if (!host.multiple) return nothing;
  const rows = host.rows!;
  const picks = picksIn(host);
  const others = picks.filter((place) => !inView.includes(rows[place] as Cell[]));
  const count = picks.length - others.length;
  const areAll = count > 0 && count === inView.length;
  const toggle = (): void =>
    setPicks(host, [...others, ...(areAll ? [] : inView.map((row) => rows.indexOf(row)))]);
  return html`<input
    class="pick-all"
    part="pick-all"
    type="checkbox"
    aria-label=${host.say(selectionStrings.selectionAll)}
    .checked=${live(areAll)}
    .indeterminate=${live(count > 0 && !areAll)}
    ?disabled=${!host.status.live?.selection || !inView.length}
    @change=${toggle}
  />`;
}
