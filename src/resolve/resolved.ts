import type { BlockDefinition, Props } from '../../registry/definition.js';
import { harmless, type Reason } from '../../registry/policy.js';
import type { Json } from '../parse/json.js';
import type { LiveStatus } from './live-status.js';

export type Level = 1 | 2 | 3;
export type SlotState = 'reserved' | 'filling' | 'done';

export interface Fault {
  reason: Reason;
  /** The path of the field at fault within its block, such as `rows[2]`. */
  field?: string;
  /** Why an expression failed, for the model and the developer. */
  message?: string;
}

export type { LiveStatus };

/** What one slot shows. It is immutable, and a finished block keeps its identity from call to call. */
export interface ResolvedBlock {
  /** The registered kind, else the one that the model wrote, else empty. */
  readonly type: string;
  readonly known: boolean;
  readonly id?: string | undefined;
  readonly state: SlotState;
  /** It is `reserved` because the code that reads it is still loading. */
  readonly loading: boolean;
  readonly level: Level;
  readonly height: number;
  /** What draws it. Absent when there is only a skeleton or `text` to show. */
  readonly drawnBy?: BlockDefinition | undefined;
  readonly props: Props;
  /** The title of a block that has no field for one. Its slot draws it. */
  readonly title?: string | undefined;
  /** The strings and lists in `props` that the model did not write. They are never read as Markdown. */
  readonly literal?: Pick<ReadonlySet<unknown>, 'has'> | undefined;
  readonly children: readonly ResolvedBlock[];
  /** The named slot of the parent's element for each child, where it is not the default one. */
  readonly childSlots: readonly string[];
  /** Blocks that were found inside its fields. They follow it in its list. */
  readonly misplaced: readonly ResolvedBlock[];
  /** At level 3, the block as text. At level 2, the values that could not be placed. */
  readonly text: string;
  readonly faults: readonly Fault[];
  readonly unknownFields: number;
  readonly repairs: number;
  /** As the model sent it. Absent from prose and from reservations. */
  readonly raw?: Json | undefined;
  /** It takes no room: its `when` is false, it only names values, or it only held other blocks. */
  readonly hidden?: boolean;
  readonly live?: LiveStatus | undefined;
}

/** It has every key, as a copy that adds none is several times quicker to make. */
export const emptyBlock: ResolvedBlock = {
  id: undefined,
  drawnBy: undefined,
  title: undefined,
  raw: undefined,
  literal: undefined,
  misplaced: [],
  type: '',
  known: false,
  state: 'done',
  loading: false,
  level: 3,
  height: 0,
  props: {},
  children: [],
  childSlots: [],
  text: '',
  faults: [],
  unknownFields: 0,
  repairs: 0,
};

export function hasFault({ faults }: Pick<ResolvedBlock, 'faults'>, reason: Reason): boolean {
  return faults.some((fault) => fault.reason === reason);
}

/** True when the block is whole and undamaged. Only then may its actions go live. */
export function isIntact(block: ResolvedBlock): boolean {
  const { state, faults, live } = block;
  return (
    state === 'done' && !live?.incomplete && faults.every(({ reason }) => harmless.includes(reason as never))
  );
}

/** Every block in document order, with a path such as `1.0` for the first child of the second block. */
export function* walkBlocks(
  blocks: readonly ResolvedBlock[],
  prefix = '',
): Generator<[ResolvedBlock, string]> {
  for (const [index, block] of blocks.entries()) {
    yield [block, prefix + index];
    if (block.children.length) yield* walkBlocks(block.children, `${prefix}${index}.`);
  }
}
