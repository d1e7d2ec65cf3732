import type { DataSet } from '../../../registry/definition.js';

const encoder = new TextEncoder();

/** A data set as the bytes of its JSON. They lie outside the JavaScript heap, and all readers share them. */
export class PackedSet {
  /** Characters of JSON. */
  readonly length: number;
  readonly #bytes: Uint8Array;

  constructor(json: string) {
    this.length = json.length;
    this.#bytes = encoder.encode(json);
  }

  json(): string {
    return new TextDecoder().decode(this.#bytes);
  }

  unpack(): DataSet {
    return JSON.parse(this.json()) as DataSet;
  }

  /** The JSON of its `data` event, in pieces. */
  toEvent(name: string): Uint8Array[] {
    return [encoder.encode(`{"type":"data","name":${JSON.stringify(name)},`), this.#bytes.subarray(1)];
  }
}
