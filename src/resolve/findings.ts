import type { Reason } from '../../registry/policy.js';
import type { JsonObject } from '../parse/json.js';
import type { Fault } from './resolved.js';

/** A list of child blocks, and the named slot of the parent's element that takes them. */
export interface NestedList {
  holder: JsonObject;
  key: string;
  slot: string;
}

interface Position {
  faults: number;
  lists: number;
  misplaced: number;
  leftovers: string;
}

// Enough to diagnose a block, however many of its rows are bad.
const maxFaultsOfAKind = 10;

/** All that is learnt about a block while it is fitted to its schema. */
export class Findings {
  readonly faults: Fault[] = [];
  readonly lists: NestedList[] = [];
  /** Blocks found where it takes none, such as among its rows when its closing brackets are missing. */
  readonly misplaced: JsonObject[] = [];
  /** Readable text for the values that fit nowhere. */
  leftovers = '';
  unknownFields = 0;
  repairs = 0;

  note(reason: Reason, field?: string, message?: string): void {
    const alike = this.faults.filter((fault) => fault.reason === reason);
    if (alike.length >= maxFaultsOfAKind || alike.some((fault) => fault.field === field)) return;
    this.faults.push({ reason, ...(field && { field }), ...(message && { message }) });
  }

  leave(text: string): void {
    if (text) this.leftovers += this.leftovers ? `\n${text}` : text;
  }

  position(): Position {
    const { faults, lists, misplaced, leftovers } = this;
    return { faults: faults.length, lists: lists.length, misplaced: misplaced.length, leftovers };
  }

  /** Forgets what was found inside an item that is dropped whole. Returns the first fault in it. */
  rewind({ faults, lists, misplaced, leftovers }: Position): Fault | undefined {
    this.lists.length = lists;
    this.misplaced.length = misplaced;
    this.leftovers = leftovers;
    return this.faults.splice(faults)[0];
  }

  absorb(other: Findings): this {
    for (const { reason, field, message } of other.faults) this.note(reason, field, message);
    for (const list of other.lists) this.lists.push(list);
    for (const block of other.misplaced) this.misplaced.push(block);
    this.leave(other.leftovers);
    this.unknownFields += other.unknownFields;
    this.repairs += other.repairs;
    return this;
  }
}
