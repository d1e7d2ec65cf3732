import type { Choices } from '../../registry/definition.js';
import { isObject, setMember } from '../parse/json.js';
import { isBooleanColumn } from './convert.js';

/** What the reader can pick from in one block. */
export class Selectable {
  readonly #length: number;
  readonly #keys: string[] = [];

  constructor(private readonly choices: Choices) {
    this.#length = ('rows' in choices ? choices.rows : choices).length;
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
      const isBoolean = (cell === 'true' || cell === 'false') && isBooleanColumn(choices.rows, column);
      setMember(row, key, isBoolean ? cell === 'true' : cell);
    });
    return row;
  };

  /**
   * The place of `pick`, or -1. When a filter has changed a row's figures, it is still the same row if no other has
   * its first cell and its first text.
   */
  find(pick: unknown): number {
    if (pick == null) return -1;
    const members = typeof pick === 'object' ? Object.entries(pick) : [];
    const placesWith = (wanted: [string, unknown][]): number[] => {
      const tests = wanted.map(([key, value]) => ({ read: this.#reader(key), text: `${value}` }));
      const places: number[] = [];
      for (let place = 0; place < this.#length; place++)
        if (tests.every(({ read, text }) => `${read(place)}` === text)) places.push(place);
      return places;
    };
    if (!members.length) return typeof pick === 'object' ? -1 : (placesWith([['', pick]])[0] ?? -1);
    const [same] = placesWith(members);
    if (same !== undefined) return same;
    const first = members.find(([key]) => key === this.#keys[0]) ?? members[0]!;
    const alike = placesWith([first, members.find(([, value]) => typeof value === 'string') ?? first]);
    return alike.length === 1 ? alike[0]! : -1;
  }

  #reader(key: string): (place: number) => unknown {
    const { choices } = this;
    if (!('rows' in choices))
      return (place) => (isObject(choices[place]) ? choices[place][key] : choices[place]);
    const column = this.#keys.length ? this.#keys.lastIndexOf(key) : Number(key);
    return (place) => choices.rows[place]![column] ?? null;
  }
}
