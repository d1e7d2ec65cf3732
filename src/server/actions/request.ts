import { maxChecks, type ActionCall, type ReceiptAddress, type RunCall } from '../../actions/protocol.js';
import { isObject } from '../../parse/json.js';
import { malformed, readCount, readName, readOptionalName, readText, type Body } from '../http/fields.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { Caller } from './gatekeeper.js';

/** Only these fields are read, so no other can grant anything. */
export function readCall({ type, params, key, open, age }: Body): ActionCall {
  if (open != null && !Array.isArray(open)) throw malformed();
  return {
    type: readText(type),
    params,
    key: readName(key),
    open: open?.map(readText),
    age: typeof age === 'number' && age > 0 ? age : undefined,
  };
}

function readReceipt({ turn, answer, action, block, label }: Body): ReceiptAddress {
  return {
    turn: readCount(turn),
    answer: readName(answer),
    action: readName(action),
    block: block == null ? undefined : readText(block),
    label: readText(label).slice(0, 200),
  };
}

export function readRunCall(body: Body): RunCall {
  return {
    ...readCall(body),
    confirmation: readOptionalName(body.confirmation),
    conversation: readOptionalName(body.conversation),
    receipt: isObject(body.receipt) ? readReceipt(body.receipt) : undefined,
  };
}

export function readChecks({ actions }: Body): ActionCall[] {
  if (!Array.isArray(actions) || actions.length > maxChecks) throw malformed();
  return actions.map((entry) => readCall(Object(entry) as Body));
}

/** `visitor` is a random id that a browser keeps. It grants nothing: it keeps strangers' keys apart. */
export function readCaller<User extends Identity>(body: Body, context: OperationContext<User>): Caller<User> {
  const { user } = context;
  return { context, owner: user ? `user:${user.id}` : `visitor:${readOptionalName(body.visitor) ?? ''}` };
}
