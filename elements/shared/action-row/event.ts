import type { ActionChange } from '../../../src/actions/gated-action.js';
import type { GenuiEvent } from '../../base/events.js';

export interface ActionDetail extends ActionChange {
  /** The id of the block that holds the action. */
  id: string | undefined;
  /** That block's place in the answer. */
  path: string;
}

declare global {
  interface GlobalEventHandlersEventMap {
    'genui-action': GenuiEvent<ActionDetail>;
  }
}
