// A spreadsheet that splits on semicolons starts a cell after each one, and after each line break, quoted or not.
const formula = /(^|[;\t\r\n])([ "]*[-+=@＝＋－＠][^;\t\r\n]*)/g;
const harmless = /^ *(?:[-+] ?\p{Sc}?[\d.,][\d.,'’\s]*(?:e[-+]?\d+)?[%\p{Sc}]?|-+)$/iu;

/** An apostrophe keeps `=1+1` as text. A signed number, price or percentage stays a number. */
export function escapeFormulas(text: string): string {
  return text.replace(formula, (all, edge: string, cell: string) =>
    harmless.test(cell) ? all : `${edge}'${cell}`,
  );
}
