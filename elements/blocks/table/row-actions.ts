import type { Cell } from '../../../registry/definition.js';
import { escapeMarks } from '../../../registry/markdown.js';
import type { ActionInput } from '../../../src/wire/action-protocol.js';

export interface RowAction extends ActionInput {
  url?: string | undefined;
}

export interface RowReader {
  /** Nothing if there is no such column. */
  cell(column: string): Cell | undefined;
  whole(): Record<string, Cell>;
  /** The cells are not the model's own text. */
  literal: boolean;
}

// `{Order}`, which models also write `{{Order}}` and `{row.Order}`.
const placeholder = /\{\{?(?:row\.)?([^{}"]{1,100})\}\}?/g;
const onlyPlaceholder = new RegExp(`^${placeholder.source}$`);

// Half of a surrogate pair would throw.
const encodeCell = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));

/** Puts a row's cells in the place of `{Column}`, and notes how that went. */
class Filler {
  named = false;
  missing = false;

  constructor(private readonly row: RowReader) {}

  text(text: string, escape = (cell: string): string => cell): string {
    return text.replace(placeholder, (_, column: string) => escape(`${this.#cell(column) ?? ''}`));
  }

  /** A string that is only a placeholder becomes the cell itself, so a number stays one. */
  value(value: unknown): unknown {
    if (typeof value === 'string') {
      const [, column] = onlyPlaceholder.exec(value) ?? [];
      return column ? this.#cell(column) : this.text(value);
    }
    if (typeof value !== 'object' || !value) return value;
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, this.value(member)]));
  }

  #cell(column: string): Cell | undefined {
    const cell = this.row.cell(column.trim());
    this.named = true;
    this.missing ||= cell === undefined;
    return cell;
  }
}

/** An address that is put together from a data set could carry its rows to a host, so only a whole cell is one. */
function addressFor(url: string, row: RowReader): string | undefined {
  const filler = new Filler(row);
  const isWhole = onlyPlaceholder.test(url);
  const address = filler.text(url, isWhole ? undefined : encodeCell);
  return filler.missing || (filler.named && !isWhole && row.literal) ? undefined : address || undefined;
}

/** Params that name no column, or one that is missing, would not act on this row. No gate passes what they become. */
function paramsFor(params: unknown, row: RowReader): unknown {
  if (!Object.keys(params ?? {}).length) return row.whole();
  const filler = new Filler(row);
  const filled = filler.value(params);
  return filler.named && !filler.missing && filled;
}

/** `action` as it stands on one row. With no params, it gets the whole row. */
export const forRow = (action: RowAction, row: RowReader): RowAction => ({
  ...action,
  label: action.label && new Filler(row).text(`${action.label}`, escapeMarks),
  params: paramsFor(action.params, row),
  url: action.url && addressFor(`${action.url}`, row),
});
