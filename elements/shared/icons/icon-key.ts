/** The prefixes and styles of icon sets, and the numbers of Lucide's variants. */
const noise = /^(icon|lucide|mdi|fa[rs]?|bi|outlined?|filled|fill|solid|alt|on|\d+)$/;

export const wordsOf = (name: string): string[] =>
  name
    .slice(0, 64)
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => word && !noise.test(word));

/** `check-circle` and `circle-check` are one name among the common icons. */
export const keyOf = (words: string[]): string => [...words].sort().join(' ');

/** Lucide's own name for `AppWindow` or `lucide:app_window`. There, the order of the words matters. */
export const lucideName = (name: string): string =>
  name
    .slice(0, 64)
    .toLowerCase()
    .replace(/^lucide|[^a-z\d]/g, '');
