import type { BodyOf, OperationName, ReplyOf } from '../../wire/operations.js';
import type { Identity, Operation, OperationContext } from '../http/operation.js';
import { userMark } from '../http/owner.js';

/** An operation whose JSON reply also names the user, so that a page notices when that is someone else. */
export const withUserMark =
  <Name extends OperationName, User extends Identity = Identity>(
    operation: (body: BodyOf<Name>, context: OperationContext<User>) => Promise<ReplyOf<Name> | void>,
  ): Operation<Name, User> =>
  async (body, context) =>
    Response.json({ user: await userMark(context.user), ...(await operation(body, context)) });
