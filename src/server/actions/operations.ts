import type { OfferedAction } from '../../../registry/tool/offer.js';
import { offerActions } from '../../actions/offer.js';
import type { Outcome, Question, Verdict } from '../../wire/action-protocol.js';
import type { Identity, OperationContext, Operations } from '../http/operation.js';
import { Gatekeeper, type ActionOptions, type Caller } from './gatekeeper.js';
import { pageNote } from './notes.js';

export type ActionOperation = 'check_actions' | 'prepare_action' | 'run_action' | 'note_action';

const httpStatus = {
  confirm: 200,
  done: 200,
  pending: 202,
  refused: 403,
  conflict: 409,
  expired: 410,
  failed: 422,
  unknown: 500,
} as const;

const respond = (outcome: Outcome | Question): Response =>
  Response.json(outcome, { status: httpStatus[outcome.status] });

/** A visitor's id grants nothing here: it keeps strangers' keys apart. */
function callerOf<User extends Identity>(context: OperationContext<User>): Caller<User> {
  const { user, visitor = '' } = context;
  return { context, owner: user ? `user:${user.id}` : `visitor:${visitor}` };
}

/** The handler's operations for actions, and what the model is offered. It throws on an unsound declaration. */
export function createActionOperations<User extends Identity = Identity>(
  options: ActionOptions<User>,
): { operations: Operations<ActionOperation, User>; offered: Record<string, OfferedAction> } {
  const gatekeeper = new Gatekeeper(options);

  // One check that throws must not cost the other buttons of its request.
  const failedCheck = (error: unknown): Verdict => {
    options.onError(error);
    return { status: 'failed' };
  };

  const operations: Operations<ActionOperation, User> = {
    async check_actions(body, context) {
      const caller = callerOf(context);
      const checks = body.actions.map((call) => gatekeeper.check(call, caller).catch(failedCheck));
      return Response.json({ verdicts: await Promise.all(checks) });
    },

    prepare_action: async (body, context) => respond(await gatekeeper.prepare(body, callerOf(context))),

    run_action: async (body, context) => respond(await gatekeeper.run(body, callerOf(context))),

    async note_action({ conversation, type, note }, context) {
      await options.onResult?.({ conversation, context, note: pageNote(type, note) });
      return new Response(null, { status: 204 });
    },
  };
  return { operations, offered: offerActions(options.actions) };
}
