import type { AnsweredRequest } from '../data/query/request.js';

/** What is known of an action whose params are computed. */
export interface ComputedParams {
  /** Stays the same while only fields change. Another pick makes another button, as it acts on another record. */
  readonly button: string;
  /** A param needs an input that is empty or invalid, so the action must not run. */
  readonly incomplete: boolean;
}

/** The reader's picks among a block's choices. */
export interface Selection {
  readonly name: string;
  readonly multiple: boolean;
  /** Their places among the choices. */
  readonly places: readonly number[];
  valueAt(place: number): unknown;
}

/** What the element of a block in a live answer needs beside its props. */
export interface LiveStatus {
  /** What the reader or the page has given each name that the block declares. */
  readonly inputs: Readonly<Record<string, unknown>>;
  /** The names of its fields that have a `when`. */
  readonly conditionalFields: readonly string[];
  /** The names of those whose `when` is false. */
  readonly hiddenFields: readonly string[];
  readonly selection?: Selection | undefined;
  /** Its figures are from before a change, and new ones are on their way. */
  readonly stale: boolean;
  /** The queries and lookups that its figures rest on. */
  readonly requests: readonly AnsweredRequest[];
  /** None of its actions may run, as they were computed from an invalid input. */
  readonly incomplete: boolean;
  /** Nothing for an action whose params the model wrote out. */
  computedParams(action: { type?: unknown; params?: unknown }): ComputedParams | undefined;
  /** Set when it has computed values. True for an address that no expression can have put together. */
  readonly vouchesFor?: ((address: string) => boolean) | undefined;
}
