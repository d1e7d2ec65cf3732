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
}

/** The snapshot that `value` is, as an object or as JSON text. */
export function asSnapshot(value: unknown): Snapshot | undefined {
  if (typeof value === 'string' && value.includes('"genui_snapshot"')) {
    try {
      value = JSON.parse(value.trim());
    } catch {
      return undefined;
    }
  }
  const { genui_snapshot, events, views, actions } = Object(value) as Partial<Snapshot>;
  if (typeof genui_snapshot !== 'number' || !Array.isArray(events)) return undefined;
  return { genui_snapshot, events, views: { ...views }, actions: { ...actions } };
}
