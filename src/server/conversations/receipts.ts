import { paramsText } from '../../../registry/schema/canonical.js';
import { replacementEvents } from '../../actions/replacements.js';
import type { ActionState } from '../../actions/state.js';
import type { ConversationResult } from '../actions/gatekeeper.js';
import type { Identity } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';
import { applyInput, type Conversations, type SavedInput } from './conversations.js';

/** Keeps an action's result with its turn, whether or not the page is still there, and notes it for the model. */
export async function keepResult(
  conversations: Conversations,
  { conversation, user, note, run }: ConversationResult<Identity>,
): Promise<void> {
  await conversations.change(conversation, user, async (head) => {
    conversations.addNote(head, note);
    if (!run?.call.receipt) return conversations.archive.save(head);
    const { call, outcome, repeatable } = run;
    const { turn: index, answer, action, block, label } = run.call.receipt;
    const { message, replace, followUp } = outcome.status === 'done' ? outcome : {};
    const pressed = { type: call.type, label, params: call.open ? undefined : paramsText(call.params) };
    const state: ActionState = {
      cause: outcome.status,
      repeatable,
      message,
      pressed,
      followUp: followUp ? call.key : undefined,
      sent: call.open && (call.params as never),
    };
    const keep = (input: SavedInput): Promise<boolean> =>
      conversations.changeVersion(head, index, answer, (turn, version) => applyInput(turn, version, input));
    await keep({ actions: { [action]: state }, results: replacementEvents(replace, action, block) }).catch(
      (error: unknown) =>
        error instanceof Refusal ? conversations.archive.save(head) : Promise.reject(error),
    );
  });
}
