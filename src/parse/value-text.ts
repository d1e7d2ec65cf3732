/** JSON without its closing quote and brackets: its last value is then unfinished, and a longer text continues it. */
function reopen(text: string): string {
  let end = text.length;
  while (/[\s\]}]/.test(text[end - 1] ?? '')) end--;
  return text.slice(0, text[end - 1] === '"' ? end - 1 : end);
}

/**
 * A `value` as JSON text. While it is `streaming`, an object or a whole JSON text is taken for partial input that
 * someone has closed, whose last value may be cut. Text that adds to the value `before` it is the model's own.
 */
export function valueText(value: string | object, streaming: boolean, before?: string): string {
  let text = value as string;
  try {
    if (typeof value !== 'string') text = JSON.stringify(value) ?? '';
    else if (!streaming || (before && text !== before && text.startsWith(before))) return text;
    else JSON.parse(text);
  } catch {
    // An object that is circular, or too deep to print, reads as JSON past the depth limit.
    return typeof value === 'string' ? value : '[{"":'.repeat(1000);
  }
  return streaming ? reopen(text) : text;
}
