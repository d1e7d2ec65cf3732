import type { KeptReplies } from '../data/query/request.js';
import type { WireEvent } from '../wire/events.js';

export const snapshotFormat = 1;

/**
 * An answer as it was received, with what the reader did to it. It holds the model's own text and not the
 * resolved blocks, so a later release reads it by its own rules and loses nothing.
 */
export interface Snapshot {
  genui_snapshot: number;
  events: WireEvent[];
  /** What the reader typed, ticked or opened, by block path. */
  views: Record<string, unknown>;
  /** The state of each action that was started. */
  actions: Record<string, unknown>;
  /** The reader's inputs by name, and the day on which an answer that asks for it was made. */
  values?: Record<string, unknown> | undefined;
  /** The zone in which its reader saw instants, so that its figures by day stay the same elsewhere. */
  time_zone?: string | undefined;
  /** What its queries and lookups last gave, and when. */
  replies?: KeptReplies | undefined;
}

/** Names a block across the versions of an answer: by its id, or else by its kind and place. */
export const viewKey = ({ id, type }: { id?: string | undefined; type: string }, path: string): string =>
  id === undefined ? `${type}@${path}` : `#${id}`;

/** The snapshot that `value` is, as an object or as JSON text. */
export function asSnapshot(value: unknown): Snapshot | undefined {
  if (typeof value === 'string' && value.includes('"genui_snapshot"')) {
    try {
      value = JSON.parse(value.trim());
    } catch {
      return undefined;
    }
  }
  const snapshot = Object(value) as Snapshot;
  if (typeof snapshot.genui_snapshot !== 'number' || !Array.isArray(snapshot.events)) return undefined;
  return { ...snapshot, views: { ...snapshot.views }, actions: { ...snapshot.actions } };
}
