import {
  refusedAt,
  type ActionCall,
  type Outcome,
  type Params,
  type Question,
  type Refused,
  type RunCall,
  type Verdict,
} from '../../actions/protocol.js';
import type { Limits } from '../http/limits.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import type { Store } from '../stores/store.js';
import { ServerAction, type Action } from './action.js';
import { Ledger } from './ledger.js';
import { resultNote } from './notes.js';

export interface ActionOptions<User extends Identity> {
  actions: Readonly<Record<string, Action<User>>>;
  store: Store;
  limits: Limits;
  rates: RateLimiter<User>;
  onError(error: unknown): void;
  /** Gets what the model should be told on the next turn of `conversation`. */
  onResult?(result: { conversation: string; user: User | undefined; note: string }): unknown;
}

export interface Caller<User extends Identity> {
  context: OperationContext<User>;
  /** Whose keys these are, so that nobody is given another's result. */
  owner: string;
}

interface Admitted<User extends Identity> {
  action: ServerAction<User>;
  params: Params;
  ledger: Ledger;
}

/** Takes a call through the four gates, in order, and runs it at most once. */
export class Gatekeeper<User extends Identity> {
  readonly #actions: Map<string, ServerAction<User>>;

  constructor(private readonly options: ActionOptions<User>) {
    this.#actions = new Map(
      Object.entries(options.actions).map(([type, action]) => [
        type,
        new ServerAction(type, action, options.limits),
      ]),
    );
  }

  /** Whether a button may go live, or what became of it if it was pressed before. */
  async check(call: ActionCall, caller: Caller<User>): Promise<Verdict> {
    const admitted = await this.#admit(call, caller);
    if ('gate' in admitted) return admitted;
    const { action, params, ledger } = admitted;
    const earlier = await ledger.peek();
    if (earlier) return earlier;
    const allowed = await action.authorize(params, caller.context, call.open);
    return allowed ? action.allow(call.open) : refusedAt(3);
  }

  /** The question for the dialog. */
  prepare(call: ActionCall, caller: Caller<User>): Promise<Question | Outcome> {
    return this.#authorized(call, caller, async ({ action, params, ledger }) => {
      if (!action.irreversible) return refusedAt(4);
      const words = await action.describe(params, caller.context);
      return { status: 'confirm', ...words, confirmation: await ledger.issueConfirmation(words.target) };
    });
  }

  run(call: RunCall, caller: Caller<User>): Promise<Outcome> {
    return this.#authorized<never>(call, caller, async (admitted) => {
      const { action, params, ledger } = admitted;
      if ((call.age ?? 0) >= ledger.retention) return { status: 'expired' };
      if (action.irreversible) {
        if (!call.confirmation) return refusedAt(4);
        // Described again: the reader agreed to a target and a price that may have changed since.
        const { target } = await action.describe(params, caller.context);
        if (!(await ledger.isConfirmed(call.confirmation, target))) return refusedAt(4);
      }
      const { limits, rates } = this.options;
      const client = rates.clientOf(caller.context);
      if ((await ledger.countFor(client)) > limits.actionsPerDay) {
        rates.report('actionsPerDay', client);
        return { status: 'failed' };
      }
      if (await ledger.claim()) return this.#execute(call, caller, admitted);
      return (await ledger.replay()) ?? { status: 'failed' };
    });
  }

  /** Gates 1 and 2. */
  async #admit(call: ActionCall, { owner }: Caller<User>): Promise<Admitted<User> | Refused> {
    const action = this.#actions.get(call.type);
    if (!action) return refusedAt(1);
    const { gate, repeatable } = action;
    const checked = await gate.check(call.params, call.open);
    if (checked.status === 'refused') return checked;
    return {
      action,
      params: checked.params,
      ledger: await Ledger.open(this.options.store, owner, call, repeatable),
    };
  }

  /** Gates 1 to 3, then `next`. A key that has run gives its result instead. */
  async #authorized<More extends Question>(
    call: ActionCall,
    caller: Caller<User>,
    next: (admitted: Admitted<User>) => Promise<More | Outcome>,
  ): Promise<More | Outcome> {
    const admitted = await this.#admit(call, caller);
    if ('gate' in admitted) return admitted;
    const { action, params, ledger } = admitted;
    // Before gate 3, since a refund that went through is no longer allowed, yet its retry must hear of it.
    const earlier = await ledger.replay();
    if (earlier) return earlier;
    // A duplicate request may run meanwhile. If it deletes the target, the app's functions refuse or throw.
    try {
      const outcome = (await action.authorize(params, caller.context)) ? await next(admitted) : refusedAt(3);
      return (outcome.status === 'refused' && (await ledger.replay())) || outcome;
    } catch (error) {
      return (await ledger.replay()) ?? Promise.reject(error);
    }
  }

  async #execute(
    call: RunCall,
    { context }: Caller<User>,
    { action, params, ledger }: Admitted<User>,
  ): Promise<Outcome> {
    const { onError, onResult, rates } = this.options;
    const execution = await action.execute(params, { ...context, idempotencyKey: ledger.id }, onError);
    const { outcome } = execution;
    const { conversation } = call;
    const tellModel = async (): Promise<unknown> =>
      conversation && onResult?.({ conversation, user: context.user, note: resultNote(call, execution) });
    // Whatever fails now, the reader is told what happened, and the claim stays to bar a second run.
    const steps =
      outcome.status === 'failed'
        ? [ledger.release()]
        : [ledger.record(outcome, rates.clientOf(context)), tellModel()];
    await Promise.all(steps.map((step) => step.catch(onError)));
    return outcome;
  }
}
