/** `meaning`: it still draws, but a stored value may now be read as something else. */
export type Severity = 'safe' | 'meaning' | 'breaking';

/** The side that must ship first. With `neither`, each side's old release fails with the other's new one. */
export type Side = 'renderer' | 'generator' | 'either' | 'neither';

export interface Change {
  severity: Severity;
  first: Side;
  /** Such as `table.headers[].format` or `policy.maxDepth`. */
  path: string;
  what: string;
}

const changeOf =
  (severity: Severity, first: Side) =>
  (path: string, what: string): Change => ({ severity, first, path, what });

/** More is accepted than before. */
export const widened = changeOf('safe', 'renderer');
/** Something that was accepted no longer is, so stored answers may degrade. */
export const narrowed = changeOf('breaking', 'generator');
export const reworded = changeOf('meaning', 'either');
export const harmless = changeOf('safe', 'either');

export const fromTo = (before: unknown, after: unknown): string =>
  `from ${JSON.stringify(before) ?? 'none'} to ${JSON.stringify(after) ?? 'none'}`;

export interface Named {
  name: string;
  aliases?: readonly string[] | undefined;
  deprecated?: boolean | undefined;
}

export interface NameRules<Item> {
  noun: string;
  /** Makes the spellings that the resolver takes for one name equal. */
  loose(name: string): string;
  pathOf(name: string): string;
  added(item: Item): Change;
  kept(before: Item, after: Item): Iterable<Change>;
}

/** Pairs blocks or fields as the resolver would: an old name leads to whatever now answers to it. */
export function* compareNamed<Item extends Named>(
  before: readonly Item[],
  after: readonly Item[],
  { noun, loose, pathOf, added, kept }: NameRules<Item>,
): Generator<Change> {
  const find = (items: readonly Item[], name: string): Item | undefined =>
    items.find((item) => item.name === name) ??
    items.find((item) => loose(item.name) === loose(name)) ??
    items.find(({ aliases = [] }) => aliases.map(loose).includes(loose(name)));
  const paired = new Set<Item>();

  for (const old of before) {
    const now = find(after, old.name);
    if (!now) {
      yield narrowed(pathOf(old.name), `${noun} removed`);
      continue;
    }
    paired.add(now);
    const path = pathOf(now.name);
    if (now.name !== old.name) yield widened(path, `renamed from "${old.name}", which is still read`);
    for (const alias of old.aliases ?? []) {
      const owner = find(after, alias);
      if (owner !== now)
        yield narrowed(path, `alias "${alias}" ${owner ? `now means ${owner.name}` : 'removed'}`);
    }
    for (const alias of now.aliases ?? [])
      if (!find(before, alias)) yield widened(path, `new alias "${alias}"`);
    if (!old.deprecated !== !now.deprecated)
      yield harmless(path, now.deprecated ? 'deprecated: still read, no longer offered' : 'offered again');
    yield* kept(old, now);
  }
  for (const item of after) if (!paired.has(item)) yield added(item);
}
