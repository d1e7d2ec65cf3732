/** What one answer's expressions may cost, on a page and on a server alike. */
export const limits = {
  /** For the whole answer, and again after each change of input. One expression may take half of what is left. */
  steps: 40_000_000,
  /** Items in a list that an expression builds up. */
  items: 250_000,
  /** Characters in a text that an expression builds up. */
  characters: 16_000,
  /** Calls inside calls. */
  calls: 400,
  /** Lists and objects inside one another. */
  depth: 64,
  /** Characters of source in one expression. */
  source: 10_000,
  /** Characters of source in all of an answer's expressions. */
  totalSource: 200_000,
} as const;

/** The milliseconds after which a server's evaluation yields to its other work. */
export const serverTimeSlice = 15;
