const rightToLeftWord = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+/g;

/** The direction of most of the words. A browser's `auto` goes by the first, which is often a name in Latin. */
export function directionOf(text: string): 'auto' | 'ltr' | 'rtl' {
  const rightToLeft = text.match(rightToLeftWord)?.length;
  if (!rightToLeft) return 'auto';
  const others = text.replace(rightToLeftWord, ' ').match(/\p{L}\S*/gu)?.length ?? 0;
  // English borrows few words of these scripts, and they borrow many of its terms.
  return rightToLeft * 2 >= others ? 'rtl' : 'ltr';
}
