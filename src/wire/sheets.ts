/** Something about a file that its reader should know, as it may change a figure. Rows count from 1, as in Excel. */
export type FileNote =
  /** It was not Unicode, so its encoding is a guess. */
  | { type: 'encoding'; value: string }
  /** This row has more cells than the header, or an open quote, so the file is no table. */
  | { type: 'ragged'; row: number }
  | { type: 'rowsAbove' | 'unitsRow' | 'totalRow' | 'footnote'; row: number }
  | { type: 'noHeader' }
  | {
      /**
       * - `ambiguousDate`, `ambiguousNumber`, `mixedUnits`: the column stays text.
       * - `thousands`: `1,234` was read as 1234.
       * - `stray`: the cell is not of its column's type, and no sum has it.
       * - `serialDate`: the numbers may be a spreadsheet's dates.
       * - `spelling`: it differs from another value only in case or punctuation.
       */
      type:
        | 'ambiguousDate'
        | 'ambiguousNumber'
        | 'mixedUnits'
        | 'thousands'
        | 'stray'
        | 'serialDate'
        | 'spelling';
      column: string;
      row: number;
      value: string;
    };

/** What was read of one sheet of a file. A CSV file has one, with no name. */
export interface SheetSummary {
  name: string;
  rowCount: number;
  headers: string[];
  notes: FileNote[];
}

/** For the reader and the model. `{name}` marks a field of the note. */
export const fileNotes = {
  encoding: [
    'It was read as {value}. If letters look wrong, save it as UTF-8.',
    '已按 {value} 编码读取。如有乱码，请另存为 UTF-8。',
  ],
  ragged: [
    'It is not read as a table: row {row} has more cells than the header, or an open quote.',
    '未按表格读取：第 {row} 行的单元格多于表头，或引号未闭合。',
  ],
  rowsAbove: [
    'Row {row} is the header. The rows above it are left out.',
    '第 {row} 行为表头，其上各行已略去。',
  ],
  unitsRow: ['Row {row} was read as part of the header.', '第 {row} 行已并入表头。'],
  totalRow: ['Row {row} is a total, and is left out.', '第 {row} 行为合计，已略去。'],
  footnote: ['The notes from row {row} on are left out.', '第 {row} 行起的附注已略去。'],
  noHeader: ['It has no header, so its columns are numbered.', '没有表头，各列已按顺序编号。'],
  ambiguousDate: [
    '“{column}” stays text: in “{value}” (row {row}), day and month cannot be told apart. Write dates as 2025-03-04.',
    '“{column}”保留为文本：无法区分“{value}”（第 {row} 行）的月和日。请写成 2025-03-04。',
  ],
  ambiguousNumber: [
    '“{column}” stays text: “{value}” (row {row}) may have decimals or thousands. Save it with no thousands separators.',
    '“{column}”保留为文本：“{value}”（第 {row} 行）可能是小数，也可能带千位分隔符。请去掉千位分隔符后保存。',
  ],
  mixedUnits: [
    '“{column}” stays text: “{value}” (row {row}) has another currency or unit than the rows before.',
    '“{column}”保留为文本：“{value}”（第 {row} 行）的货币或单位与前面不同。',
  ],
  thousands: [
    'In “{column}”, the separator in “{value}” (row {row}) was read as one of thousands.',
    '“{column}”中“{value}”（第 {row} 行）的分隔符已按千位分隔符读取。',
  ],
  stray: [
    'In “{column}”, cells such as “{value}” (row {row}) could not be read, and are left out of figures.',
    '“{column}”中“{value}”（第 {row} 行）等单元格无法读取，不计入统计。',
  ],
  serialDate: [
    '“{column}” holds numbers such as {value}. If they are dates, format them as dates and save again.',
    '“{column}”中是 {value} 这样的数字。如果是日期，请设为日期格式后重新保存。',
  ],
  spelling: [
    'In “{column}”, “{value}” (row {row}) is spelled unlike an earlier value, and counts apart from it.',
    '“{column}”中“{value}”（第 {row} 行）与前面的写法不同，将分开统计。',
  ],
} as const satisfies Record<FileNote['type'], readonly [english: string, chinese: string]>;
