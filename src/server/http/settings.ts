import type { Registry } from '../../../registry/registry.js';
import type { Store } from '../stores/store.js';
import type { Limits } from './limits.js';
import type { MemoryBudget } from './memory-budget.js';
import type { Identity, OperationContext } from './operation.js';

/** The options that every part of the server needs, with their defaults filled in. */
export interface Settings {
  registry: Registry;
  store: Store;
  limits: Limits;
  memory: MemoryBudget;
  onError(error: unknown): void;
  /** Gets work that must be allowed to end even if its request does not last. */
  keepAlive(work: Promise<unknown>, context: OperationContext): void;
}

/** A value, or a function that works it out for each request. */
export type PerRequest<Value, User extends Identity> =
  Value | ((context: OperationContext<User>) => Value | Promise<Value>);

export function forRequest<Value extends string | object, User extends Identity>(
  option: PerRequest<Value, User> | undefined,
  context: OperationContext<User>,
): Value | Promise<Value> | undefined {
  return typeof option === 'function' ? option(context) : option;
}
