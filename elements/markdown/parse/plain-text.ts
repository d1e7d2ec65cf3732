// What plain prose, which is drawn without the parser, shares with parsed text.

/** A text is read in pieces of at most this many characters, so that a frame's work stays bounded. */
export const pieceLength = 4000;

/** Drops the spaces around line breaks. */
export const tidy = (text: string): string => text.replace(/(?<!\s)\s*\n\s*/g, '\n');
