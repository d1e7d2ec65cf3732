import type { OfferedAction } from '../../../registry/tool/offer.js';
import { offerActions } from '../../actions/offer.js';
import type { Outcome, Question, Verdict } from '../../actions/protocol.js';
import { readName, readText } from '../http/fields.js';
import type { Identity, Operation } from '../http/operation.js';
import { Gatekeeper, type ActionOptions } from './gatekeeper.js';
import { pageNote } from './notes.js';
import { readCall, readCaller, readChecks, readRunCall } from './request.js';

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

/** The handler's operations for actions, and what the model is offered. It throws on an unsound declaration. */
export function createActionOperations<User extends Identity = Identity>(
  options: ActionOptions<User>,
): { operations: Record<string, Operation<User>>; offered: Record<string, OfferedAction> } {
  const gatekeeper = new Gatekeeper(options);

  // One check that throws must not cost the other buttons of its request.
  const failedCheck = (error: unknown): Verdict => {
    options.onError(error);
    return { status: 'failed' };
  };

  const operations: Record<string, Operation<User>> = {
    async check_actions(body, context) {
      const caller = readCaller(body, context);
      const checks = readChecks(body).map((call) => gatekeeper.check(call, caller).catch(failedCheck));
      return Response.json({ verdicts: await Promise.all(checks) });
    },

    prepare_action: async (body, context) =>
      respond(await gatekeeper.prepare(readCall(body), readCaller(body, context))),

    run_action: async (body, context) =>
      respond(await gatekeeper.run(readRunCall(body), readCaller(body, context))),

    async note_action(body, { user }) {
      const note = pageNote(readName(body.type), readText(body.note));
      await options.onResult?.({ conversation: readName(body.conversation), user, note });
      return new Response(null, { status: 204 });
    },
  };
  return { operations, offered: offerActions(options.actions) };
}
