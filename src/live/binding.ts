import type { BlockDefinition, DataSet } from '../../registry/definition.js';
import type { JsonObject } from '../parse/json.js';
import type { ComputedParams } from '../resolve/live-status.js';
import type { Fault } from '../resolve/resolved.js';

const maxFaults = 10;

/** Names an action by its type and its present params. */
export const actionText = ({ type, params }: { type?: unknown; params?: unknown }): string =>
  JSON.stringify([type, params]);

/** One block with the present value in the place of each expression, and what was learnt on the way. */
export class Binding {
  json: JsonObject;
  state: 'shown' | 'hidden' | 'waiting' = 'shown';
  readonly faults: Fault[] = [];
  /** The result of each of its expressions, by its path in the block. */
  readonly results = new Map<string, unknown>();
  /** What the lists among those were written from, item by item. Picks are followed by these. */
  readonly sources = new Map<string, unknown>();
  /** Its actions that have computed params, by `actionText`. */
  readonly actions = new Map<string, ComputedParams>();
  /** The queries and lookups that its values rest on, as JSON text. */
  readonly requests = new Set<string>();
  /** Some of its values are from before a change, and their replies have not come yet. */
  stale = false;
  /** Some of its values are computed. */
  computed = false;
  /** Some of them are absent, or are empty lists. */
  sparse = false;
  /** An expression that gives whole actions has read an invalid input. */
  incomplete = false;
  /** The name of its data set, and the rows if they are computed. */
  dataName: string | undefined;
  data: DataSet | undefined;
  /** The list that those rows were written from. */
  dataSource: unknown;
  selection: string | undefined;
  readonly inputs: Record<string, unknown> = {};
  readonly hiddenFields: string[] = [];
  readonly conditionalFields: string[] = [];
  /** All that it depends on. While these are the same, so is the block. */
  readonly basis: unknown[] = [];

  constructor(
    readonly raw: JsonObject,
    readonly definition: BlockDefinition | undefined,
  ) {
    this.json = raw;
  }

  fail(field: string, message: string): void {
    if (this.faults.length < maxFaults) this.faults.push({ reason: 'compute-failed', field, message });
  }
}
