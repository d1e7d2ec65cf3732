import type { Snapshot } from '../../../src/answer/snapshot.js';

/** One message and the answer that is on show for it. */
export interface ChatTurn {
  /** The message's id, as `handler.conversations.read` gives it. */
  id: string;
  conversation: string | undefined;
  message: string;
  /** The answer, as Copy gives it. */
  readonly markdown: string;
  /** The answer, as `<genui-stream>` takes it. */
  readonly snapshot: Snapshot;
}

/** A button of the app's own, under each answer. */
export interface TurnButton {
  label: string;
  /** Leaves it out of the turns for which it returns false. */
  when?(turn: ChatTurn): boolean;
  /** Text that it returns is shown beside the button for a moment. */
  run(turn: ChatTurn): unknown;
}
