/**
 * A `value` as JSON text. While an object is still growing, its closing quote and brackets are left off:
 * its last value then counts as unfinished, and the next text continues this one.
 */
export function valueText(value: string | object, streaming: boolean): string {
  if (typeof value === 'string') return value;
  let text: string;
  try {
    text = JSON.stringify(value) ?? '';
  } catch {
    // It is circular, or too deep to print. This reads as JSON past the depth limit.
    return '[{"":'.repeat(1000);
  }
  if (!streaming) return text;
  let end = text.length;
  while (text[end - 1] === ']' || text[end - 1] === '}') end--;
  return text.slice(0, text[end - 1] === '"' ? end - 1 : end);
}
