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
  /** The entries of the page's `link-hosts`. Left out, they are unknown, and the prompt says nothing of them. */
  linkHosts?: readonly string[] | undefined;
  /** The entries of the page's `image-hosts`, likewise. */
  imageHosts?: readonly string[] | undefined;
}
