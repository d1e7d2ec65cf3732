import type { Choices, DataSet } from '../../registry/definition.js';
import { typeOfColumn } from '../data/column-types.js';
import { isObject, setMember } from '../parse/json.js';
import { originOf } from './language/origin.js';

/** The page may give a pick as text where the row has a number. */
const asText = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : `${value}`);

/** What the reader can pick from in one block. */
export class Selectable {
  readonly #length: number;
  readonly #keys: string[] = [];
  readonly #booleanColumns: boolean[] = [];
  readonly #sources: readonly unknown[];

  /** `sources` has the value that each choice was computed from, where that is known. */
  constructor(
    private readonly choices: Choices,
    sources: unknown,
  ) {
    this.#length = ('rows' in choices ? choices.rows : choices).length;
    this.#sources = Array.isArray(sources) && sources.length === this.#length ? sources : [];
    if ('rows' in choices)
      this.#keys = choices.headers.map((header) =>
        header && typeof header === 'object' ? (header.key ?? header.label) : `${header ?? ''}`,
      );
  }

  /** A row under headers is an object, as it is to an expression. */
  readonly valueAt = (place: number): unknown => {
    const { choices } = this;
    if (!('rows' in choices)) return choices[place] ?? null;
    const cells = choices.rows[place];
    if (!cells || !this.#keys.length) return cells ?? null;
    const row: Record<string, unknown> = {};
    this.#keys.forEach((key, column) => {
      const cell = cells[column] ?? null;
      const isBoolean =
        (cell === 'true' || cell === 'false') && this.#isBooleanColumn(choices as DataSet, column);
      setMember(row, key, isBoolean ? cell === 'true' : cell);
    });
    return row;
  };

  /** The record or group that the choice at `place` stands for, if that is known. */
  originAt(place: number): unknown {
    return originOf(this.#sources[place]);
  }

  /** The places that hold `pick`. If none does, as when its figures have changed, the one place with its `origin`. */
  find(pick: unknown, origin: unknown): number[] {
    if (pick == null) return [];
    const wanted: [string, unknown][] = typeof pick === 'object' ? Object.entries(pick) : [['', pick]];
    const tests = wanted.map(([key, value]) => ({ read: this.#reader(key), text: asText(value) }));
    const equal = this.#placesWhere((place) => tests.every(({ read, text }) => asText(read(place)) === text));
    // The page may name only some columns. If several rows have those, it has named no record.
    const isAmbiguous = wanted.length < new Set(this.#keys).size && equal.length > 1;
    if (!wanted.length || isAmbiguous) return [];
    if (equal.length || origin === undefined) return equal;
    const related = this.#placesWhere((place) => this.originAt(place) === origin);
    return related.length === 1 ? related : [];
  }

  #isBooleanColumn({ rows, types }: DataSet, column: number): boolean {
    return (this.#booleanColumns[column] ??= (types?.[column] ?? typeOfColumn(rows, column)) === 'boolean');
  }

  #placesWhere(test: (place: number) => boolean): number[] {
    const places: number[] = [];
    for (let place = 0; place < this.#length; place++) if (test(place)) places.push(place);
    return places;
  }

  #reader(key: string): (place: number) => unknown {
    const { choices } = this;
    if (!('rows' in choices))
      return (place) => (isObject(choices[place]) ? choices[place][key] : choices[place]);
    const column = this.#keys.length ? this.#keys.lastIndexOf(key) : Number(key);
    return (place) => choices.rows[place]![column] ?? null;
  }
}

/** Keeps each pick with its record while the choices around it change. */
export class PickTracker {
  /** For each name, the origins of its picks, by their JSON text. */
  readonly #origins = new Map<string, Map<string, unknown>>();

  /** The places of those of `picks` that are still offered. */
  locate(name: string, picks: readonly unknown[], selectable: Selectable): number[] {
    const origins = this.#origins.get(name);
    const places = new Set<number>();
    for (const pick of picks) {
      const found = selectable.find(pick, origins?.get(JSON.stringify(pick)));
      const place = found.find((one) => !places.has(one));
      if (place !== undefined) places.add(place);
    }
    const located = [...places];
    this.#origins.set(
      name,
      new Map(
        located.map((place) => [JSON.stringify(selectable.valueAt(place)), selectable.originAt(place)]),
      ),
    );
    return located;
  }
}
