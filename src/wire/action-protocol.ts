import type { ComputedParams } from '../resolve/live-status.js';

export type Params = Record<string, unknown>;

/** A message for each param at fault, by name. An empty one stands for "check this value". */
export type FieldErrors = Record<string, string>;

/** An action as an answer holds it. Nothing in it is trusted. */
export interface ActionInput {
  type: string;
  label?: string | undefined;
  params?: unknown;
  /** It is a link to this address, and runs nothing. */
  url?: string | undefined;
  /** `primary` or `quiet`. */
  style?: unknown;
}

/** An action as a button or a form offers it. */
export interface ActionRequest extends ActionInput {
  /** A form's field names. */
  open?: string[] | undefined;
  computed?: ComputedParams | undefined;
}

/** One action in a request. */
export interface ActionCall {
  type: string;
  params?: unknown;
  /** The idempotency key. */
  key: string;
  /** A form's field names. In a check, its reader has yet to fill them in. */
  open?: string[] | undefined;
  /** Milliseconds since this key was first sent to be run. */
  age?: number | undefined;
  /** When the answer was made, if its page keeps no receipts. */
  answered_at?: number | undefined;
}

export interface RunCall extends ActionCall {
  /** The token from `prepare_action`. */
  confirmation?: string | undefined;
  conversation?: string | undefined;
  receipt?: ReceiptAddress | undefined;
}

/** Where in a conversation the result of a press is kept. */
export interface ReceiptAddress {
  turn: number;
  answer: string;
  /** The action's own id, and that of the block that holds it. */
  action: string;
  block?: string | undefined;
  label: string;
}

export type Gate = 1 | 2 | 3 | 4;

export interface Refused {
  status: 'refused';
  gate: Gate;
  fields?: FieldErrors | undefined;
}

/** The keywords of a param's JSON Schema by which a form can say what is allowed. */
export interface ParamRules {
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  format?: string;
  pattern?: string;
  examples?: unknown[];
  description?: string;
  items?: { type?: string | undefined; enum?: unknown[] };
}

export interface Allowed {
  status: 'allowed';
  irreversible?: boolean | undefined;
  repeatable?: boolean | undefined;
  /** The JSON type of each open param that has just one. */
  types?: Record<string, string> | undefined;
  /** The rules of each open param that has any. */
  rules?: Record<string, ParamRules> | undefined;
}

/** What the dialog says, and the token that proves it was shown. */
export interface Question {
  status: 'confirm';
  title: string;
  target: string;
  confirmation: string;
}

/** A block to show in the place of the one with this id. By default, of the one that holds the action. */
export interface Replacement {
  id?: string | undefined;
  block: unknown;
}

/** For a form: the params that the server got under this key. */
interface Sent {
  sent?: Params | undefined;
}

export interface Done extends Sent {
  status: 'done';
  message?: string | undefined;
  replace?: Replacement | Replacement[] | undefined;
  detail?: unknown;
  /** The model is to respond at once, and not with the reader's next message. */
  followUp?: boolean | undefined;
}

export interface Failed {
  status: 'failed';
  message?: string | undefined;
  fields?: FieldErrors | undefined;
}

/** What became of an earlier request with the same key. `unknown`: it may or may not have taken effect. */
export type Recorded = Done | (Sent & { status: 'pending' | 'unknown' });

/** `expired`: the answer is older than the records, so it cannot be told whether the action has run. */
export type Verdict = Allowed | Refused | Recorded | Failed | { status: 'expired' };

/** `conflict`: the key was used with other params. `expired`: it is too old to tell whether it was used. */
export type Outcome = Recorded | Refused | Failed | (Sent & { status: 'conflict' | 'expired' });

/** The most actions in one `check_actions` request. */
export const maxChecks = 50;

export const refusedAt = (gate: Gate, fields?: FieldErrors): Refused => ({ status: 'refused', gate, fields });

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
