import type { DataSet } from '../../../registry/definition.js';

/** What an answer asks of its server: a query of a set, or a call of a tool that is marked `live`. */
export type DataRequest = { set: string; query: unknown } | { tool: string; params: unknown };

/** A set for a query, and for a tool that returns `dataResult`. Any other result of a tool is a `value`. */
export type DataReply =
  | DataSet
  | { value: unknown }
  /** A sentence for the model. `retry` is true if the request was sound, and may work later. */
  | { error: string; retry?: boolean };

export interface DataReplies {
  /** When they were read, in milliseconds since 1970. */
  at: number;
  /** One for each request, in their order. */
  results: DataReply[];
}

/** The most requests that go to a server at once. */
export const mostRequests = 50;

/** Sends the requests of one change together. */
export type AskServer = (
  requests: DataRequest[],
  context: { timeZone: string; signal: AbortSignal },
) => Promise<DataReplies>;

/** The replies that an answer last used, by the JSON text of their requests. */
export type KeptReplies = Readonly<Record<string, { reply: DataReply; at: number }>>;

/** A request that a block's figures rest on. */
export interface AnsweredRequest {
  request: DataRequest;
  /** The set that it asks of. */
  set: DataSet | undefined;
  /** When a server read it. Absent for rows that the page has. */
  at: number | undefined;
}
