/** `text` on one line, cut to `length` characters with an ellipsis. */
export function clip(text: string, length: number): string {
  // Only the start of a huge text is read.
  const start = text.trim().slice(0, 10 * length);
  const letters = [...start.replace(/\s+/g, ' ')];
  return letters.slice(0, length).join('') + (letters.length > length ? '…' : '');
}
