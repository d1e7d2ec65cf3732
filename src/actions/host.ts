import type { Answer } from '../answer.js';
import type { BlockCounter } from '../metrics.js';

/** What the action client needs of the answer that its buttons belong to. One object an answer. */
export interface ActionHost {
  readonly answer: Answer;
  /** Saved in snapshots and restored from them. It must stay plain JSON. */
  readonly actionStates: Record<string, unknown>;
  /** Replaces the block with this id. */
  replace(id: string, block: unknown): void;
  count(component: string, counter: BlockCounter): void;
}
