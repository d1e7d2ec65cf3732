import type { ActionCall, Outcome, Question, RunCall, Verdict } from '../wire/action-protocol.js';
import type { PageActionContext } from './page-action.js';

/** Where an action is judged and run: a handler on the page, or the server. A lost response rejects. */
export interface Channel {
  /** Changes with the settings that verdicts depend on, such as the page's headers. Actions are then checked again. */
  readonly settingsKey: string;
  check(call: ActionCall): Promise<Verdict>;
  prepare(call: ActionCall, context: PageActionContext): Promise<Question | Outcome>;
  run(call: RunCall, context: PageActionContext): Promise<Outcome>;
}
