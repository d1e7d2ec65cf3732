import type { Identity, OperationContext } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';
import type { Runtime } from '../runtime.js';

const day = 24 * 60 * 60_000;

/** Counts each client's tokens against `limits.tokensPerDay`. An answer that has begun is never cut for it. */
export class TokenBudget<User extends Identity> {
  constructor(private readonly runtime: Runtime<User>) {}

  async admit(context: OperationContext<User>): Promise<void> {
    const { store, limits, rates } = this.runtime;
    if (limits.tokensPerDay === Infinity) return;
    if (Number((await store.get(this.#keyOf(context))) ?? 0) < limits.tokensPerDay) return;
    rates.report('tokensPerDay', rates.clientOf(context));
    throw new Refusal(429, 'over_budget', {
      'retry-after': `${Math.ceil((day - (Date.now() % day)) / 1000)}`,
    });
  }

  async spend(tokens: number, context: OperationContext<User>): Promise<void> {
    const { locks, limits } = this.runtime;
    if (limits.tokensPerDay === Infinity) return;
    const key = this.#keyOf(context);
    await locks.hold(key, async (lock) =>
      lock.set(key, `${Number((await lock.get(key)) ?? 0) + tokens}`, day),
    );
  }

  #keyOf(context: OperationContext<User>): string {
    return `tokens:${Math.floor(Date.now() / day)}:${this.runtime.rates.clientOf(context)}`;
  }
}
