import { Readable } from 'node:stream';
import { greatest } from 'd3-array';
import Papa from 'papaparse';
import type { Cell } from '../../../../registry/definition.js';
import { pause } from '../../../timing/batches.js';
import { checkSize, cleanText, trimRow, type Grid } from './grid.js';

const pieceLength = 250_000;
/** Many rows share a value, and then share its string. Past this many values, a column is likely to have no repeats. */
const maxShared = 20_000;

/** The delimiter that splits the most rows alike. A comma comes last, as it is also a decimal mark. */
function delimiterOf(start: string): string {
  const score = (delimiter: string): number => {
    const widths = Papa.parse<string[]>(start, { delimiter, preview: 50 }).data.map(({ length }) => length);
    return Math.max(
      ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)),
    );
  };
  const best = greatest(['\t', ';', '|', ','], score)!;
  return score(best) ? best : ',';
}

/** Reads CSV or TSV. Other requests run between its pieces. `openQuote` is the row of a quote that is never closed. */
export function readCsv(whole: string): Promise<Grid & { openQuote?: number }> {
  const fenced = /^\s*```\w*\s/.test(whole) ? whole.replace(/^\s*```.*|```\s*$/g, '') : whole;
  // Excel reads a first line such as `sep=;`. It stays as an empty row, so that the rows keep their numbers.
  const [line = '', declared] = /^"?sep=(.)"?(?=[\r\n])/.exec(fenced) ?? [];
  const text = fenced.slice(line.length);
  const start = text.slice(0, 20_000).replace(/\r\n?/g, '\n');
  const delimiter = declared ?? delimiterOf(start);
  // The parser takes a quote for text unless it follows the delimiter at once.
  const hasSpaces = start
    .split(delimiter)
    .slice(1, 50)
    .every((cell) => /^[ \n]|^$/.test(cell));

  async function* pieces(): AsyncGenerator<string> {
    for (let at = 0; at < text.length;) {
      const end = text.indexOf('\n', at + pieceLength) + 1 || text.length;
      const piece = text.slice(at, end).replace(/\r\n?/g, '\n');
      yield hasSpaces ? piece.replaceAll(`${delimiter} "`, `${delimiter}"`) : piece;
      at = end;
      await pause();
    }
  }

  const rows: Cell[][] = [];
  const shared: Map<string, string | null>[] = [];
  let columnCount = 0;
  let openQuote: number | undefined;

  function toCell(written: string, column: number): Cell {
    const known = (shared[column] ??= new Map());
    if (known.size >= maxShared) return cleanText(written);
    if (!known.has(written)) known.set(written, cleanText(written));
    return known.get(written)!;
  }

  return new Promise((resolve, reject) => {
    const source = Readable.from(pieces());
    Papa.parse<string[]>(source, {
      delimiter,
      newline: '\n',
      chunk({ data, errors }) {
        const missing = errors.find(({ code }) => code === 'MissingQuotes');
        if (missing) openQuote ??= rows.length + missing.row! + 1;
        for (const written of data) {
          checkSize(rows.length + 1, Math.max(columnCount, written.findLastIndex(Boolean) + 1));
          const row = trimRow(written.map(toCell));
          columnCount = Math.max(columnCount, row.length);
          rows.push(row);
        }
      },
      complete: () => resolve({ name: '', rows, delimiter, ...(openQuote && { openQuote }) }),
      error(error) {
        source.destroy();
        reject(error);
      },
    });
  });
}
