import type { DataSet } from '../../../registry/definition.js';

/** What an answer asks of its server: a query of a set, or a call of a tool that is marked `live`. */
export type DataRequest = { set: string; query: unknown } | { tool: string; params: unknown };

/** A set for a query, and for a tool that returns `dataResult`. Any other result of a tool is a `value`. */
export type DataReply =
  | { set: DataSet }
  | { value: unknown }
  /** `retry` is true if the request was sound, and may work later. */
  | { error: string; retry?: boolean };

/** The most requests that go to a server at once. */
export const mostRequests = 50;

/** Sends the requests of one change together. It resolves to one reply for each, in their order. */
export type AskServer = (
  requests: DataRequest[],
  context: { timeZone: string; signal: AbortSignal },
) => Promise<DataReply[]>;
