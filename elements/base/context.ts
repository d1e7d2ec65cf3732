import { createContext } from '@lit/context';
import type { Registry } from '../../registry/registry.js';
import type { PageActions } from '../../src/actions/page-action.js';
import type { ActionHost } from '../../src/answer/life-cycle.js';
import type { DataReplies, DataRequest } from '../../src/data/query/request.js';
import type { LiveStatus } from '../../src/resolve/resolved.js';
import type { Strings } from './phrase.js';

export type { ActionHost };

/** How to reach the server's handler. */
export interface Connection {
  endpoint?: string | undefined;
  /** A function is called for each request, so that it can give a fresh token. */
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>) | undefined;
  credentials?: RequestCredentials | undefined;
  /** Carries each request, where the network cannot. */
  send?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

/** What an element inherits from the genui elements around it. */
export interface Environment extends Connection {
  locale: string;
  /** The zone in which an answer shows instants. Absent, it is the browser's. */
  timeZone?: string | undefined;
  strings: Strings;
  linkHosts: readonly string[];
  imageHosts: readonly string[];
  /** Addresses that a chat's server vouches for, on whatever host. */
  links?: ReadonlySet<string> | undefined;
  /** Gives the visitor's id, where a chat has another than the browser's. */
  visitor?: ((create: boolean) => string | undefined) | undefined;
  registry?: Registry | undefined;
  /** The page's own action declarations, by type. */
  pageActions?: PageActions | undefined;
  /** Server actions are not checked, and do not go live, for now. */
  holdActions?: boolean | undefined;
  /** Sends queries of the answer's sets to its server. */
  ask?: ((requests: DataRequest[], signal?: AbortSignal) => Promise<DataReplies>) | undefined;
  /** Changes whenever the answer's data should be asked for again. */
  dataVersion?: number | undefined;
  /** Absent outside a `<genui-stream>`. */
  actionHost?: ActionHost | undefined;
}

/** The block that an element is drawn in. */
export interface BlockStatus {
  /** Its place in the answer, such as `1.0`. */
  path: string;
  id: string | undefined;
  /** Its label in metrics. */
  component: string;
  /** More of it may still arrive. */
  streaming: boolean;
  /** It is whole and undamaged, so its actions may go live. */
  intact: boolean;
  /** Has the strings and lists that the model did not write. They are never read as Markdown. */
  literal?: Pick<ReadonlySet<unknown>, 'has'> | undefined;
  live?: LiveStatus | undefined;
}

// Strings, not symbols, so that two copies of the library on one page understand each other.
export const environmentContext = /* @__PURE__ */ createContext<Environment>('genui-environment');
export const blockContext = /* @__PURE__ */ createContext<BlockStatus>('genui-block');
