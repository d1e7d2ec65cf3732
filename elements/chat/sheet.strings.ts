import { fileNotes } from '../../src/wire/sheets.js';
import { phrases } from '../base/phrase.js';

export const sheetStrings = /* @__PURE__ */ phrases({
  sheetRows: [{ one: '{count} row', other: '{count} rows' }, '{count} 行'],
  sheetColumns: [{ one: '{count} column', other: '{count} columns' }, '{count} 列'],
});

/** By `sheet_` and the note's type. */
export const sheetNoteStrings = /* @__PURE__ */ phrases(
  Object.fromEntries(Object.entries(fileNotes).map(([type, wordings]) => [`sheet_${type}`, wordings])),
);
