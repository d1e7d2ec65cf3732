import type { Cell } from '../../../registry/definition.js';
import { download } from '../../base/download.js';
import { withoutMarks } from '../../markdown/inline.js';
import { toCsv, toTsv } from './spreadsheet.js';
import type { TableHost } from './table-host.js';
import { tableStrings } from './table.strings.js';

export const copyRows = (labels: string[], rows: Cell[][]): Promise<void> =>
  navigator.clipboard.writeText(toTsv(labels, rows));

/** The page may cancel `genui-download`, and save the file itself. */
export function saveRows(host: TableHost, labels: string[], rows: Cell[][]): void {
  const title = `${withoutMarks(host, host.title) ?? ''}`
    .slice(0, 80)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
  const name = `${title || host.say(tableStrings.table)}.csv`;
  const detail = { name, type: 'text/csv', text: toCsv(labels, rows) };
  if (
    host.dispatchEvent(
      new CustomEvent('genui-download', { detail, bubbles: true, composed: true, cancelable: true }),
    )
  )
    download(new Blob([detail.text], { type: 'text/csv;charset=utf-8' }), name);
}
