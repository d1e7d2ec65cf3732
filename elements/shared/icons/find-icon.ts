import { iconPaths } from './paths.generated.js';

/** The prefixes and styles of icon sets, and the numbers of Lucide's variants. */
const noise = /^(icon|lucide|mdi|fa[rs]?|bi|outlined?|filled|fill|solid|alt|on|\d+)$/;
/** With one of these, an icon may mean the opposite of the one without. */
const negation = /^(off|x|no|not|slash|minus|down|crack|broken)$/;
const frame = /^(circle|square|badge)$/;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => word && !noise.test(word));

/** `check-circle` and `circle-check` are one name. */
const keyOf = (words: string[]): string => [...words].sort().join(' ');

const paths = new Map(
  Object.entries(iconPaths).flatMap(([names, path]) =>
    names.split(' ').map((name) => [keyOf(wordsOf(name)), path]),
  ),
);

/** The path of the icon with this name, or else of a more general one: `calendar` for `calendar-days`. */
export function findIcon(name: string): string | undefined {
  const words = wordsOf(name.slice(0, 64));
  const unframed = words.filter((word) => !frame.test(word));
  const general = words.some((word) => negation.test(word))
    ? []
    : unframed.map((_, dropped) => unframed.slice(0, unframed.length - dropped));
  return [words, unframed, ...general].map((candidate) => paths.get(keyOf(candidate))).find(Boolean);
}
