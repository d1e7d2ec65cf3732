// A spreadsheet that splits on semicolons starts a cell after each one, and after each line break, quoted or not.
const formula = /(^|[;\t\r\n])([ "]*[-+=@＝＋－＠][^;\t\r\n]*)/g;
// With no operator, bracket or cell name after it, a signed number can compute nothing.
const harmless =
  /^ *(?:[-+] ?\p{Sc}?[\d.,][\d.,'’\s]*(?:e[-+]?\d+)?(?:[%°\p{Sc}\p{L}][%°.\p{Sc}\p{L}\s]*)?|-+)$/iu;

/** An apostrophe keeps `=1+1` as text. A signed number, with any currency or unit, stays as it is. */
export function escapeFormulas(text: string): string {
  return text.replace(formula, (all, edge: string, cell: string) =>
    harmless.test(cell) ? all : `${edge}'${cell}`,
  );
}
