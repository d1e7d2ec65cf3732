import { isObject, parseJson } from '../parse/json.js';
import { textOf, type FieldErrors, type Outcome, type Params } from '../wire/action-protocol.js';

export type ActionStatus = 'pending' | 'done' | 'failed' | 'expired' | 'unknown';

/** Each thing that can become of a press, and the state that it shows as. */
export const statusOf = {
  pending: 'pending',
  done: 'done',
  /** A form was sent before, with other values. */
  conflict: 'done',
  failed: 'failed',
  /** No response came, and the server has yet to say why. A retry has the same key, so it is safe. */
  lost: 'failed',
  /** The request left, and the server has not got it. A gateway may still be holding it. */
  delayed: 'failed',
  /** The request never left the page. */
  unsent: 'failed',
  invalid: 'failed',
  denied: 'failed',
  /** The confirmation is too old, or its target has changed. */
  reconfirm: 'expired',
  withdrawn: 'expired',
  expired: 'expired',
  unknown: 'unknown',
} as const satisfies Record<string, ActionStatus>;

export type Cause = keyof typeof statusOf;

/** What was pressed, so that its receipt can be shown and checked when its button is gone. */
export interface Pressed {
  type: string;
  label: string;
  /** JSON text. For a form, only the params that are not fields. */
  params?: string | undefined;
  open?: string[] | undefined;
  /** The id of the block that held it. */
  block?: string | undefined;
}

/** The last press of an action, as a snapshot keeps it. */
export interface ActionState {
  cause: Cause;
  repeatable?: boolean | undefined;
  message?: string | undefined;
  fields?: FieldErrors | undefined;
  /** A form's values: those that the server got, or else those that were sent to it. */
  sent?: Params | undefined;
  pressed?: Pressed | undefined;
  /** Its result put a block in the answer. */
  replaced?: boolean | undefined;
  /** The id of the turn that its result has asked of the model. It is the key of the press, so every tab has the same. */
  followUp?: string | undefined;
  /** Kept for as long as it is not known whether the request took effect. */
  attempt?: { key: string; at: number } | undefined;
}

/** States come from storage and from back ends of any make, so their shape is checked. */
export function readState(value: unknown): ActionState | undefined {
  const { cause, repeatable, message, fields, sent, pressed, replaced, followUp, attempt } = Object(
    value,
  ) as ActionState;
  if (!Object.hasOwn(statusOf, cause)) return undefined;
  const messages = Object.entries(fields ?? {}).map(([name, text]) => [name, textOf(text) ?? '']);
  return {
    cause,
    repeatable: repeatable === true,
    message: textOf(message),
    fields: messages.length ? Object.fromEntries(messages) : undefined,
    sent: isObject(sent) ? sent : undefined,
    pressed: textOf(pressed?.type) && textOf(pressed?.label) ? pressed : undefined,
    replaced: replaced === true || undefined,
    followUp: textOf(followUp),
    attempt: textOf(attempt?.key) ? { key: attempt!.key, at: Number(attempt!.at) } : undefined,
  };
}

/** All the params of a press. */
export function sentParams({ pressed, sent }: ActionState): Params {
  const fixed = parseJson(`${pressed?.params}`);
  return { ...(isObject(fixed) && fixed), ...sent };
}

/** True when the action must not be offered again. */
export function isFinal({ cause, repeatable }: ActionState): boolean {
  return cause === 'unknown' || (!repeatable && (statusOf[cause] === 'done' || cause === 'expired'));
}

/** True while it is not known whether the last press took effect. */
export const isUnresolved = ({ cause }: ActionState): boolean => cause === 'pending' || cause === 'lost';

/** A form that is refused stays open, as other values may pass. */
export function causeOf(outcome: Outcome, isForm: boolean): Cause {
  if (outcome.status !== 'refused') return outcome.status;
  if (outcome.gate === 4) return 'reconfirm';
  if (!isForm || outcome.gate === 1) return 'withdrawn';
  return outcome.gate === 2 ? 'invalid' : 'denied';
}
