import type { CommitReason } from '../../src/answer/life-cycle.js';
import type { Metrics } from '../../src/metrics/metrics.js';
import type { Fault, Level } from '../../src/resolve/resolved.js';

export interface BlockDetail {
  type: string;
  id: string | undefined;
  /** Its place in the answer, such as `1.0` for the first child of the second block. */
  path: string;
  level: Level;
  faults: readonly Fault[];
}

export type { CommitReason };

export interface CommitDetail {
  reason: CommitReason;
  metrics: Metrics;
}

export interface ChangeDetail {
  /** The new value of each name that has changed. */
  values: Record<string, unknown>;
}

export interface ErrorDetail {
  code: string | undefined;
  /** The sentence that the reader sees. */
  message: string;
  /** What was thrown, for the developer. */
  cause?: unknown;
}

/** An event that bubbles and is composed. */
export class GenuiEvent<Detail> extends CustomEvent<Detail> {
  constructor(type: `genui-${string}`, detail: Detail) {
    super(type, { detail, bubbles: true, composed: true });
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'genui-block': GenuiEvent<BlockDetail>;
    'genui-change': GenuiEvent<ChangeDetail>;
    'genui-commit': GenuiEvent<CommitDetail>;
    /** A table is about to save a file. Cancel it to save the file in your own way. */
    'genui-download': GenuiEvent<{ name: string; type: string; text: string }>;
    'genui-error': GenuiEvent<ErrorDetail>;
  }
}
