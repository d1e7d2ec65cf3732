const maxDepth = 64;

/** JSON text with sorted keys, so that equal values have equal text. It throws on what JSON cannot carry. */
export function canonical(value: unknown, depth = 0): string {
  if (depth > maxDepth) throw new RangeError('The value is nested too deeply.');
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
    return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, depth + 1)).join()}]`;
  if (
    typeof value !== 'object' ||
    Object.hasOwn(value, '__proto__') ||
    typeof Object(value).toJSON === 'function'
  )
    throw new TypeError('The value is not plain JSON.');
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, member]) => `${JSON.stringify(key)}:${canonical(member, depth + 1)}`);
  return `{${members.join()}}`;
}

/** The canonical text of an action's params, unless they are not a plain JSON object. */
export function paramsText(params: unknown): string | undefined {
  try {
    const text = canonical(params ?? {});
    return text.startsWith('{') ? text : undefined;
  } catch {
    return undefined;
  }
}
