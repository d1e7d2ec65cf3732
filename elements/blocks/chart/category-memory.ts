import { range } from 'd3-array';

const paletteSize = 8;
const maxColors = 3 * paletteSize;

/** The class for a colour. After the palette's eight come their tints and shades. */
const colorClass = (color: number): string =>
  `color-${(color % paletteSize) + 1} shade-${Math.floor(color / paletteSize) % 3}`;

/** Gives each category the colour that it had before a filter changed the data. */
export class ColorMemory {
  readonly #colors = new Map<string, number>();

  colorsOf(names: string[]): string[] {
    const colors = this.#colors;
    const keys = names.map((name, at) => (names.indexOf(name) < at ? `${name}\n${at}` : name));
    if (!keys.some((key) => colors.has(key)) || new Set([...colors.keys(), ...keys]).size > maxColors)
      colors.clear();
    return keys.map((key) => colorClass(colors.get(key) ?? colors.set(key, colors.size).size - 1));
  }
}

/** The indexes of `keys`, from the least key to the greatest. */
export const inOrderOf = (keys: number[]): number[] => range(keys.length).sort((a, b) => keys[a]! - keys[b]!);

const isSorted = (values: number[]): boolean =>
  [1, -1].some((sign) => values.every((value, at) => !at || sign * value <= sign * values[at - 1]!));

/**
 * Keeps categories in the places that they had before a filter changed the data. Groups come in the order of their
 * first rows, which a filter shuffles. An order that was asked for, as in a ranking, is followed.
 */
export class OrderMemory {
  #places = new Map<string, number>();
  #values = new Map<string, number | undefined>();
  #wasRanked = false;

  /** The indexes of `names`, in the order in which to draw them. */
  orderOf(names: string[], values: number[] = []): number[] {
    const before = this.#values;
    // A few values are often in order by chance.
    const isRanked =
      values.length > 0 && isSorted(values) && (this.#wasRanked || values.length > 4 || !before.size);
    const isOnlyReordered =
      values.length === before.size &&
      names.every((name, at) => before.get(name) === values[at]) &&
      [...before.keys()].some((name, at) => name !== names[at]);
    const keepsPlaces = !isRanked && !isOnlyReordered && names.every((name) => this.#places.has(name));
    this.#values = new Map(names.map((name, at) => [name, values[at]]));
    this.#wasRanked = isRanked;
    if (keepsPlaces) return inOrderOf(names.map((name) => this.#places.get(name)!));
    this.#places = new Map(names.map((name, at) => [name, at]));
    return range(names.length);
  }
}
