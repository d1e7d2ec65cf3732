import {
  refusedAt,
  type ActionCall,
  type Outcome,
  type Params,
  type Question,
  type Recorded,
  type Refused,
  type RunCall,
  type Verdict,
} from '../../wire/action-protocol.js';
import type { Limits } from '../http/limits.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import { persist } from '../stores/retry.js';
import type { Store } from '../stores/store.js';
import { ServerAction, type Action } from './action.js';
import { Ledger, storeCreated } from './ledger.js';
import { resultNote } from './notes.js';

export interface ActionOptions<User extends Identity> {
  actions: Readonly<Record<string, Action<User>>>;
  store: Store;
  limits: Limits;
  rates: RateLimiter<User>;
  onError(error: unknown): void;
  /** Whether the conversation that a page names is that of the request's user or visitor. */
  owns?(context: OperationContext<User>, conversation: string): Promise<boolean>;
  /** Told of each result that belongs to a conversation. */
  onResult?(result: ConversationResult<User>): unknown;
  /** Gets each run, which must be allowed to end even if its request does not last. */
  keepAlive(work: Promise<unknown>, context: OperationContext<User>): void;
}

export interface ConversationResult<User extends Identity> {
  conversation: string;
  context: OperationContext<User>;
  /** What the model should be told on the next turn. */
  note: string;
  /** Absent for a page action. */
  run?: { call: RunCall; outcome: Recorded; repeatable: boolean };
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
    // If the store is not up yet, the first retry of a press does this.
    if (this.#actions.size) storeCreated(options.store).catch(() => {});
  }

  /** Whether a button may go live, or what became of it if it was pressed before. */
  async check(call: ActionCall, caller: Caller<User>): Promise<Verdict> {
    const admitted = await this.#admit(call, caller, call.open);
    if ('gate' in admitted) return admitted;
    const { action, params, ledger } = admitted;
    const earlier = await ledger.peek();
    if (earlier) return earlier;
    const allowed = await action.authorize(params, caller.context, call.open);
    return allowed ? action.allow(call.open) : refusedAt(3);
  }

  /** The question for the dialog. */
  async prepare(call: ActionCall, caller: Caller<User>): Promise<Question | Outcome> {
    const admitted = await this.#admit(call, caller);
    if ('gate' in admitted) return admitted;
    const { action, params, ledger } = admitted;
    return this.#authorized(admitted, caller, async () => {
      if (!action.irreversible) return refusedAt(4);
      const words = await action.describe(params, caller.context);
      return { status: 'confirm', ...words, confirmation: await ledger.issueConfirmation(words.target) };
    });
  }

  async run(call: RunCall, caller: Caller<User>): Promise<Outcome> {
    const admitted = await this.#admit(call, caller);
    if ('gate' in admitted) return admitted;
    const { action, params, ledger } = admitted;
    const { limits, rates, keepAlive } = this.options;
    const confirmAndRun = async (): Promise<Outcome> => {
      if (action.irreversible) {
        if (!call.confirmation) return refusedAt(4);
        // Described again: the reader agreed to a target and a price that may have changed since.
        const { target } = await action.describe(params, caller.context);
        if (!(await ledger.isConfirmed(call.confirmation, target))) return refusedAt(4);
      }
      const client = rates.clientOf(caller.context);
      if ((await ledger.countFor(client)) > limits.actionsPerDay) {
        rates.report('actionsPerDay', client);
        return { status: 'failed' };
      }
      const isOwn = call.conversation && (await this.options.owns?.(caller.context, call.conversation));
      const context = { ...caller.context, conversation: isOwn ? call.conversation : undefined };
      const outcome = await ledger.claim(() => this.#execute(call, context, admitted));
      return outcome ?? (await ledger.replay()) ?? { status: 'failed' };
    };
    const running = ledger.atGates(() => this.#authorized<never>(admitted, caller, confirmAndRun));
    keepAlive(running, caller.context);
    return running;
  }

  /** Gates 1 and 2. `open` names the params that are not filled in yet. */
  async #admit(
    call: ActionCall,
    { owner }: Caller<User>,
    open?: string[],
  ): Promise<Admitted<User> | Refused> {
    const action = this.#actions.get(call.type);
    if (!action) return refusedAt(1);
    const { gate, repeatable } = action;
    const checked = await gate.check(call.params, open);
    if (checked.status === 'refused') return checked;
    return {
      action,
      params: checked.params,
      ledger: await Ledger.open(this.options.store, owner, call, repeatable),
    };
  }

  /** Gate 3, then `next`. A key that has run gives its result instead. */
  async #authorized<More extends Question>(
    { action, params, ledger }: Admitted<User>,
    { context }: Caller<User>,
    next: () => Promise<More | Outcome>,
  ): Promise<More | Outcome> {
    // Before gate 3, since a refund that went through is no longer allowed, yet its retry must hear of it.
    const earlier = await ledger.replay();
    if (earlier) return earlier;
    // A duplicate request may run meanwhile. If it deletes the target, the app's functions refuse or throw.
    try {
      const outcome = (await action.authorize(params, context)) ? await next() : refusedAt(3);
      return (outcome.status === 'refused' && (await ledger.replay())) || outcome;
    } catch (error) {
      const earlier = await ledger.replay();
      return earlier && earlier.status !== 'pending' ? earlier : Promise.reject(error);
    }
  }

  async #execute(
    call: RunCall,
    context: OperationContext<User>,
    { action, params, ledger }: Admitted<User>,
  ): Promise<Outcome> {
    const { onError, onResult, rates } = this.options;
    const execution = await action.execute(params, { ...context, idempotencyKey: ledger.id }, onError);
    const { outcome } = execution;
    const { conversation } = call;
    const steps: (() => Promise<unknown>)[] = [];
    if (outcome.status === 'failed') steps.push(() => ledger.release());
    else {
      const result = {
        context,
        note: resultNote(call, execution),
        run: { call, outcome, repeatable: action.repeatable },
      };
      steps.push(() => ledger.record(outcome, rates.clientOf(context)));
      if (conversation) steps.push(async () => onResult?.({ ...result, conversation }));
    }
    // Whatever fails now, the reader is told what happened, and the claim stays to bar a second run.
    const tryNowAndLater = (step: () => Promise<unknown>): Promise<unknown> =>
      step().catch((error: unknown) => {
        onError(error);
        persist(step).catch(onError);
      });
    await Promise.all(steps.map(tryNowAndLater));
    return outcome;
  }
}
