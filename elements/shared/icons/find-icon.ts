import { Lazy } from '../../../registry/lazy.js';
import { keyOf, lucideName, wordsOf } from './icon-key.js';
import { iconPaths } from './paths.generated.js';

/** With one of these, an icon may mean the opposite of the one without. */
const negation = /^(off|x|no|not|slash|minus|down|crack|broken)$/;
const frame = /^(circle|square|badge)$/;

const paths = new Map(
  Object.entries(iconPaths).flatMap(([names, path]) =>
    names.split(' ').map((name) => [keyOf(wordsOf(name)), path]),
  ),
);

/** The path of the common icon with this name. */
export const commonIcon = (name: string): string | undefined => paths.get(keyOf(wordsOf(name)));

/** The path of the common icon with this name, or else of a more general one: `calendar` for `calendar-days`. */
export function findIcon(name: string): string | undefined {
  const words = wordsOf(name);
  const unframed = words.filter((word) => !frame.test(word));
  const general = words.some((word) => negation.test(word))
    ? []
    : unframed.map((_, dropped) => unframed.slice(0, unframed.length - dropped));
  return [words, unframed, ...general].map((candidate) => paths.get(keyOf(candidate))).find(Boolean);
}

type Paths = Record<string, string>;
const files = new Map<string, Lazy<Paths>>();

/** The rest of Lucide is in one file for each first letter. A build that is one file leaves them out. */
async function loadFile(letter: string): Promise<Paths> {
  try {
    const { rareIcons } = await import('./rare-icons.generated.js');
    return (await rareIcons[letter]?.())?.default ?? {};
  } catch {
    return {};
  }
}

/** The path of any Lucide icon. `use` gives a file's paths once they are in. */
export function rareIcon(name: string, use: (file: Lazy<Paths>) => Paths | undefined): string | undefined {
  const key = lucideName(name);
  const letter = key.charAt(0);
  if (!files.has(letter)) files.set(letter, new Lazy(() => loadFile(letter)));
  const loaded = use(files.get(letter)!);
  return loaded && Object.hasOwn(loaded, key) ? loaded[key] : undefined;
}
