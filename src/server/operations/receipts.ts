import { paramsText } from '../../../registry/schema/canonical.js';
import { replacementEvents } from '../../actions/replacements.js';
import type { ActionState } from '../../actions/state.js';
import type { ConversationResult } from '../actions/gatekeeper.js';
import type { Repository } from '../conversations/repository.js';
import type { Identity } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';

/** Keeps an action's result with its turn, whether or not the page is still there, and notes it for the model. */
export async function keepResult(
  repository: Repository,
  { conversation, context, note, run }: ConversationResult<Identity>,
): Promise<void> {
  await repository.editOwn(conversation, context, async (transaction) => {
    transaction.addNote(note);
    if (!run?.call.receipt) return transaction.save();
    const { call, outcome, repeatable } = run;
    const { turn: index, answer, action, block, label } = run.call.receipt;
    const { message, replace, followUp } = outcome.status === 'done' ? outcome : {};
    const pressed = {
      type: call.type,
      block,
      label: label.slice(0, 200),
      params: call.open ? undefined : paramsText(call.params),
    };
    const state: ActionState = {
      cause: outcome.status,
      repeatable,
      message,
      pressed,
      replaced: !!replace || undefined,
      followUp: followUp ? call.key : undefined,
      sent: call.open && (call.params as never),
    };
    const input = { actions: { [action]: state }, results: replacementEvents(replace, action, block) };
    // A result that is too large for the turn still leaves its note.
    await transaction
      .saveInput(index, answer, input)
      .catch((error: unknown) => (error instanceof Refusal ? transaction.save() : Promise.reject(error)));
  });
}
