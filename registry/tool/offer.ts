import { defaultRegistry } from '../blocks/index.js';
import { letKind, looseKind } from '../names.js';
import type { Registry } from '../registry.js';
import type { Schema } from '../schema/schema.js';

export interface OfferedAction {
  description: string;
  params?: Schema | undefined;
}

export interface OfferedData {
  headers: readonly string[];
  description?: string | undefined;
  rowCount?: number | undefined;
  /** Its rows stay on the server, so an answer can only query it. */
  queried?: boolean | undefined;
  /** For each header, what its column holds, such as `number 1 to 9`. */
  columns?: readonly string[] | undefined;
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
  /** The conversation has spreadsheets, of which the model has seen only the first rows. */
  hasFiles?: boolean | undefined;
  /** The tools that an expression may call. */
  liveTools?: readonly string[] | undefined;
  /** The server keeps the conversation, so a call may change the answer before it. */
  revisable?: boolean | undefined;
  /** False where the answer is only read as Markdown, so that nothing can be pressed. */
  buttons?: boolean | undefined;
  /** False for a page that leaves a `mermaid` fence as code. */
  diagrams?: boolean | undefined;
}

/** Live answers are offered to a page that knows the block that names values, as only such a page evaluates. */
export function offersLive({ registry = defaultRegistry, kinds }: Offer): boolean {
  const block = registry.find(letKind);
  return !!block && !block.deprecated && (kinds?.map(looseKind).includes(letKind) ?? true);
}

export const offersActions = ({ actions = {} }: Offer): boolean => Object.keys(actions).length > 0;

/** With no action declared, a button can still change a live answer, or lead to a host that the page lists. */
export const offersButtons = (offer: Offer): boolean =>
  offer.buttons !== false && (offersActions(offer) || offersLive(offer) || !!offer.linkHosts?.length);

/** Any set can be queried, but the words for it are spent only where there is a file, or a set that can only be queried. */
export const offersQueries = (offer: Offer): boolean =>
  offersLive(offer) && (!!offer.hasFiles || Object.values(offer.data ?? {}).some(({ queried }) => queried));
