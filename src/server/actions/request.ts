import { maxChecks, type ActionCall, type RunCall } from '../../actions/protocol.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';
import type { Caller } from './gatekeeper.js';

type Body = Record<string, unknown>;

const maxNameLength = 256;

const malformed = (): Refusal => new Refusal(400, 'failed');

export function readName(value: unknown): string {
  if (typeof value !== 'string' || !value || value.length > maxNameLength) throw malformed();
  return value;
}

const readOptionalName = (value: unknown): string | undefined =>
  value == null || value === '' ? undefined : readName(value);

export function readText(value: unknown): string {
  if (typeof value !== 'string') throw malformed();
  return value;
}

/** Only these fields are read, so no other can grant anything. */
export function readCall({ type, params, key }: Body): ActionCall {
  return { type: readText(type), params, key: readName(key) };
}

export function readRunCall(body: Body): RunCall {
  return {
    ...readCall(body),
    confirmation: readOptionalName(body.confirmation),
    conversation: readOptionalName(body.conversation),
    age: typeof body.age === 'number' ? body.age : undefined,
  };
}

export function readChecks({ actions }: Body): ActionCall[] {
  if (!Array.isArray(actions) || actions.length > maxChecks) throw malformed();
  return actions.map((entry) => {
    const { open } = Object(entry) as Body;
    if (open != null && !Array.isArray(open)) throw malformed();
    return { ...readCall(Object(entry) as Body), open: open?.map(readText) };
  });
}

/** `visitor` is a random id that a browser keeps. It grants nothing: it keeps strangers' keys apart. */
export function readCaller<User extends Identity>(body: Body, context: OperationContext<User>): Caller<User> {
  const { user } = context;
  return { context, owner: user ? `user:${user.id}` : `visitor:${readOptionalName(body.visitor) ?? ''}` };
}
