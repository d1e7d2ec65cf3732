import type { BlockCounter } from '../metrics/metrics.js';
import type { Channel } from './channel.js';
import type { ActionClient, ActionRequest } from './client.js';
import { randomId } from './keys.js';
import type {
  ActionCall,
  Allowed,
  Gate,
  Outcome,
  Params,
  Question,
  Refused,
  Replacement,
  Verdict,
} from './protocol.js';
import { causeOf, isFinal, readState, statusOf, type ActionState, type ActionStatus } from './state.js';

export interface ActionChange {
  type: string;
  params: unknown;
  state: ActionStatus | 'blocked' | 'cancelled';
  /** The gate that refused it. */
  gate?: Gate | undefined;
  message?: string | undefined;
  /** The `detail` of the action's result. */
  detail?: unknown;
}

/** The button or form that an action is checked or pressed through. */
export interface Origin {
  label: string;
  /** Its block's label in metrics. */
  component: string;
  blockId: string | undefined;
  confirm(question: Question): Promise<boolean>;
  announce(change: ActionChange): void;
}

const firstDelay = 1000;
const longestDelay = 30_000;

/** One action of one answer: whether it may go live, and what became of its last press. */
export class GatedAction {
  /** Absent until the gates have answered. */
  verdict: Allowed | Refused | undefined;
  /** A press is being confirmed or sent. */
  busy = false;
  readonly watchers = new Set<() => void>();
  #settingsKey: string | undefined;
  /** Rises with each check and press, so that a late verdict is dropped. */
  #turn = 0;
  #delay = firstDelay;

  constructor(
    private readonly client: ActionClient,
    private readonly id: string,
    private readonly request: ActionRequest,
  ) {}

  get state(): ActionState | undefined {
    return readState(this.client.states[this.id]);
  }

  get live(): boolean {
    const { state } = this;
    const spent = !!state && (isFinal(state) || state.cause === 'pending');
    return this.verdict?.status === 'allowed' && !this.busy && !spent;
  }

  /** Asks the gates, unless they have already been asked for this reader. */
  check(origin: Origin): void {
    const { settingsKey } = this.#channel;
    if (settingsKey === this.#settingsKey || this.busy) return;
    this.#settingsKey = settingsKey;
    void this.#check(origin);
  }

  /** Takes it through the gates again, and runs it. `values` are a form's. */
  async press(origin: Origin, values?: Params): Promise<void> {
    if (!this.live) return;
    const { irreversible, repeatable } = this.verdict as Allowed;
    const { type, params: fixed } = this.request;
    const params = values ? { ...(fixed as Params | undefined), ...values } : fixed;
    let { attempt } = this.state ?? {};
    const key = attempt?.key ?? (repeatable ? randomId() : this.client.keyFor(this.id));
    const call: ActionCall = { type, params, key };
    this.#turn++;
    this.busy = true;
    this.#changed();
    let outcome: Outcome | Question | undefined;
    try {
      outcome = irreversible ? await this.#channel.prepare(call, origin.label) : undefined;
      const question = outcome?.status === 'confirm' ? outcome : undefined;
      if (question && !(await origin.confirm(question))) {
        this.#count(origin, 'actionsChecked', 'blockedAtGate4');
        return origin.announce({ type, params, state: 'cancelled' });
      }
      if (question || !outcome) {
        attempt ??= { key, at: Date.now() };
        this.#save({ cause: 'pending', repeatable, attempt });
        origin.announce({ type, params, state: 'pending' });
        const { conversation } = this.client;
        const extras = { confirmation: question?.confirmation, age: Date.now() - attempt.at, conversation };
        outcome = await this.#channel.run({ ...call, ...extras }, origin.label);
      }
    } catch {
      outcome = undefined;
    } finally {
      this.busy = false;
      this.#changed();
    }
    if (outcome?.status === 'refused') this.#count(origin, 'actionsChecked', `blockedAtGate${outcome.gate}`);
    else if (outcome?.status !== 'pending') this.#countResult(origin, outcome?.status);
    this.#settle(
      origin,
      outcome?.status === 'confirm' ? undefined : outcome,
      { repeatable, attempt },
      params,
    );
  }

  get #channel(): Channel {
    return this.client.channelFor(this.request.type);
  }

  async #check(origin: Origin): Promise<void> {
    const { state } = this;
    if (state && isFinal(state)) return;
    const turn = ++this.#turn;
    const { type, params, open } = this.request;
    const key = state?.attempt?.key ?? this.client.keyToCheck(this.id);
    const verdict = await this.client.check({ type, params, key, open });
    if (turn !== this.#turn) return;
    if (verdict.status === 'allowed' || verdict.status === 'refused') this.#judge(origin, verdict);
    else if (verdict.status === 'done' || verdict.status === 'unknown' || verdict.status === 'pending') {
      if (state?.cause === 'pending' && verdict.status !== 'pending')
        this.#countResult(origin, verdict.status);
      this.#settle(origin, verdict, state?.attempt ? state : {}, params);
    } else this.#checkLater(origin);
  }

  #judge(origin: Origin, verdict: Extract<Verdict, Allowed | Refused>): void {
    const { state, request } = this;
    const isNews = verdict.status !== this.verdict?.status;
    this.verdict = verdict;
    this.#delay = firstDelay;
    if (state?.cause === 'pending') {
      // Nothing knows of the run. A page keeps no record, so its handler may have finished before a reload.
      const unsure =
        verdict.status === 'allowed' && !verdict.repeatable && this.client.isOnPage(request.type);
      this.#save({ ...state, cause: unsure ? 'unknown' : 'failed' });
    } else if (state?.cause === 'withdrawn' && verdict.status === 'allowed') this.#save(undefined);
    this.#changed();
    if (!isNews) return;
    this.#count(origin, 'actionsChecked');
    if (verdict.status === 'allowed') return;
    this.#count(origin, `blockedAtGate${verdict.gate}`);
    origin.announce({ type: request.type, params: request.params, state: 'blocked', gate: verdict.gate });
  }

  /** Records what became of a press. No `outcome` means that no response came. */
  #settle(
    origin: Origin,
    outcome: Outcome | undefined,
    last: Omit<ActionState, 'cause'>,
    params: unknown,
  ): void {
    const cause = outcome ? causeOf(outcome, !!this.request.open) : 'lost';
    const { message, fields, gate, detail, replace } = Object(outcome);
    const repeated = cause === 'pending' && this.state?.cause === cause;
    const unresolved = cause === 'pending' || cause === 'lost';
    this.#save({ ...last, cause, message, fields, attempt: unresolved ? last.attempt : undefined });
    if (cause === 'withdrawn') this.verdict = outcome as Refused;
    if (cause === 'done') this.#replaceBlocks([replace ?? []].flat(), origin);
    if (cause === 'pending') this.#checkLater(origin);
    // A new release of the server may have made the action irreversible since it was checked.
    else if (!this.verdict || cause === 'reconfirm') void this.#check(origin);
    if (!repeated)
      origin.announce({ type: this.request.type, params, state: statusOf[cause], gate, message, detail });
  }

  /** The first with no id takes the place of the action's own block. With no such place, one is added. */
  #replaceBlocks(replacements: (Replacement | null)[], { blockId }: Origin): void {
    const own = replacements.findIndex((one) => one?.id == null);
    replacements.forEach((one, at) => {
      const id = one?.id ?? (at === own ? blockId : undefined) ?? `result-${this.id}${at ? `-${at}` : ''}`;
      if (one?.block) this.client.replace(String(id), one.block);
    });
  }

  #checkLater(origin: Origin): void {
    const turn = this.#turn;
    setTimeout(() => {
      if (turn !== this.#turn) return;
      if (this.watchers.size) void this.#check(origin);
      // Off the page for now. It is checked when it is next drawn.
      else this.#settingsKey = undefined;
    }, this.#delay);
    this.#delay = Math.min(this.#delay * 1.5, longestDelay);
  }

  #save(state: ActionState | undefined): void {
    this.client.states[this.id] = state;
    this.#changed();
  }

  #countResult(origin: Origin, status: string | undefined): void {
    this.#count(origin, status === 'done' ? 'actionsSucceeded' : 'actionsFailed');
  }

  #count({ component }: Origin, ...counters: BlockCounter[]): void {
    for (const counter of counters) this.client.count(component, counter);
  }

  #changed(): void {
    for (const watcher of this.watchers) watcher();
  }
}
