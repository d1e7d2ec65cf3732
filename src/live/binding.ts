import type { BlockDefinition, DataSet } from '../../registry/definition.js';
import type { JsonObject } from '../parse/json.js';
import type { Fault } from '../resolve/resolved.js';

const mostFaults = 10;

/** One block with the present value in the place of each expression, and what was learnt on the way. */
export class Binding {
  json: JsonObject;
  state: 'shown' | 'hidden' | 'waiting' = 'shown';
  readonly faults: Fault[] = [];
  /** The result of each of its expressions, by its path in the block. */
  readonly results = new Map<string, unknown>();
  /** Some of its values are computed. */
  computed = false;
  /** Some of them are absent, or are empty lists. */
  sparse = false;
  /** One that is absent is a param of an action. */
  incomplete = false;
  /** The name of its data set, and the rows if they are computed. */
  dataName: string | undefined;
  data: DataSet | undefined;
  selection: string | undefined;
  readonly inputs: Record<string, unknown> = {};
  readonly hiddenFields: string[] = [];
  /** All that it rests on. While these are the same, so is the block. */
  readonly basis: unknown[] = [];

  constructor(
    readonly raw: JsonObject,
    readonly definition: BlockDefinition | undefined,
  ) {
    this.json = raw;
  }

  fail(field: string, message: string): void {
    if (this.faults.length < mostFaults) this.faults.push({ reason: 'compute-failed', field, message });
  }
}
