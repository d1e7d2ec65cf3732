import type { Registry } from '../registry.js';
import type { Schema } from '../schema.js';

export interface OfferedAction {
  description: string;
  params?: Schema | undefined;
}

export interface OfferedData {
  headers: readonly string[];
  description?: string | undefined;
}

/** What the model may use in one request. */
export interface Offer {
  registry?: Registry | undefined;
  /** The kinds that the page can draw. By default, all of them. */
  kinds?: readonly string[] | undefined;
  actions?: Readonly<Record<string, OfferedAction>> | undefined;
  data?: Readonly<Record<string, OfferedData>> | undefined;
}
