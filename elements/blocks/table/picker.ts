import { css, html } from 'lit';
import type { Cell } from '../../../registry/definition.js';
import { addStyles } from '../../base/add-styles.js';
import { token } from '../../base/tokens.js';
import { pickedIn, pickRow, togglePick } from '../../shared/selection.js';
import { selectionStrings } from '../../shared/selection.strings.js';
import type { GenuiTable } from './table.js';

/** The button lies in the first cell's padding, so that no text moves when it comes. */
const pickerStyles = css`
  tr:has(.pick) {
    cursor: pointer;
  }
  tr:has(.pick):hover {
    background: ${token('surface-sunken')};
  }
  tr:has(.pick[aria-pressed='true']) {
    background: color-mix(in srgb, ${token('accent')} 12%, transparent);
  }
  tr:has(.pick:focus-visible) {
    outline: 2px solid ${token('accent')};
    outline-offset: -2px;
  }
  td:has(.pick) {
    position: relative;
  }
  .pick {
    position: absolute;
    inset-block: 0;
    inset-inline-start: 0;
    width: 16px;
    outline: none;
  }
  .pick::before {
    content: '';
    position: absolute;
    inset-block-start: calc(8px + 0.75em - 4px);
    inset-inline-start: 4px;
    width: 6px;
    height: 6px;
    border: 1px solid ${token('border-strong')};
    border-radius: 50%;
  }
  .pick[aria-pressed='true']::before {
    width: 0;
    height: 0;
    border: 4px solid ${token('accent')};
  }
`;

/** The button that picks `row`. */
export function renderPicker(host: GenuiTable, row: Cell[]): unknown {
  addStyles(host, pickerStyles);
  host.renderRoot.addEventListener('click', pickRow);
  const rows = host.rows!;
  return html`<button
    class="pick"
    part="pick"
    aria-label=${host.say(selectionStrings.selectionPick, { name: host.plainText(host.show(row[0], 0)) })}
    aria-pressed=${rows[pickedIn(host)] === row}
    ?hidden=${!host.status.live?.selection}
    @click=${() => togglePick(host, rows.indexOf(row))}
  ></button>`;
}
