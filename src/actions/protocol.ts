export type Params = Record<string, unknown>;

/** A message for each param at fault, by name. An empty one stands for "check this value". */
export type FieldErrors = Record<string, string>;

/** An action as an answer holds it. Nothing in it is trusted. */
export interface ActionInput {
  type: string;
  label?: string | undefined;
  params?: unknown;
}

/** One action in a request. */
export interface ActionCall {
  type: string;
  params?: unknown;
  /** The idempotency key. */
  key: string;
  /** In a check: the params that a form's reader has yet to fill in. */
  open?: string[] | undefined;
}

export interface RunCall extends ActionCall {
  /** The token from `prepare_action`. */
  confirmation?: string | undefined;
  /** Milliseconds since this key was first sent. */
  age?: number | undefined;
  conversation?: string | undefined;
}

export type Gate = 1 | 2 | 3 | 4;

export interface Refused {
  status: 'refused';
  gate: Gate;
  fields?: FieldErrors | undefined;
}

export interface Allowed {
  status: 'allowed';
  irreversible?: boolean | undefined;
  repeatable?: boolean | undefined;
  /** The JSON type of each open param that has just one. */
  types?: Record<string, string> | undefined;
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

export interface Done {
  status: 'done';
  message?: string | undefined;
  replace?: Replacement | Replacement[] | undefined;
  detail?: unknown;
}

export interface Failed {
  status: 'failed';
  message?: string | undefined;
  fields?: FieldErrors | undefined;
}

/** What became of an earlier request with the same key. `unknown`: it may or may not have taken effect. */
export type Recorded = Done | { status: 'pending' | 'unknown' };

export type Verdict = Allowed | Refused | Recorded | Failed;

/** `conflict`: the key was used with other params. `expired`: it is too old to tell whether it was used. */
export type Outcome = Recorded | Refused | Failed | { status: 'conflict' | 'expired' };

/** The most actions in one `check_actions` request. */
export const maxChecks = 50;

export const refusedAt = (gate: Gate, fields?: FieldErrors): Refused => ({ status: 'refused', gate, fields });

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
