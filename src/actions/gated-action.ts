import { paramsText } from '../../registry/schema/canonical.js';
import type { BlockCounter } from '../metrics/metrics.js';
import { Backoff } from '../timing/backoff.js';
import type {
  ActionCall,
  ActionRequest,
  Allowed,
  Gate,
  Outcome,
  Params,
  Question,
  ReceiptAddress,
  Refused,
  Verdict,
} from '../wire/action-protocol.js';
import type { Channel } from './channel.js';
import { replyText, type FilledForm } from './form-message.js';
import { randomId } from './keys.js';
import { replacementEvents } from './replacements.js';
import {
  causeOf,
  isFinal,
  isUnresolved,
  readState,
  statusOf,
  type ActionState,
  type ActionStatus,
  type Cause,
  type Pressed,
} from './state.js';

export interface ActionChange {
  type: string;
  params: unknown;
  state: ActionStatus | 'blocked' | 'cancelled';
  /** The gate that refused it. */
  gate?: Gate | undefined;
  message?: string | undefined;
  /** The `detail` of the action's result. */
  detail?: unknown;
  /** The result asks for a turn of the model's. A chat starts it. */
  followUp?: boolean | undefined;
}

/** The button or form that an action is checked or pressed through. */
export interface Origin {
  label: string;
  /** Its block's label in metrics. */
  component?: string;
  blockId: string | undefined;
  confirm(question: Question): Promise<boolean>;
  announce(change: ActionChange): void;
}

/** What an action needs of the answer that it is in. `ActionClient` describes each member. */
export interface ActionOwner {
  readonly states: Record<string, unknown>;
  readonly conversation: string | undefined;
  readonly answeredAt: number | undefined;
  channelFor(type: string): Channel;
  check(call: ActionCall): Promise<Verdict>;
  keyFor(id: string): string;
  keyToCheck(id: string): string;
  leavesNoRecord(type: string): boolean;
  receiptAddress(action: string, block: string | undefined, label: string): ReceiptAddress | undefined;
  replace(id: string, block: unknown): void;
  count(component: string, counter: BlockCounter): void;
}

/** A press that got no outcome. */
type Silence = Extract<Cause, 'lost' | 'delayed' | 'unsent'>;

/** For how long after a press the page asks what became of it. A late request or a slow run may yet report. */
const checkingTime: Partial<Record<Cause, number>> = {
  pending: Infinity,
  lost: Infinity,
  delayed: 600_000,
  unsent: 600_000,
  unknown: 600_000,
};

const hasNotArrived = ({ cause }: ActionState): boolean => cause === 'delayed' || cause === 'unsent';

const ageOf = (attempt: ActionState['attempt']): number | undefined =>
  attempt && Math.max(1, Date.now() - attempt.at);

/** One action of one answer: whether it may go live, and what became of its last press. */
export class GatedAction {
  /** Absent until the gates have answered. */
  verdict: Allowed | Refused | undefined;
  /** A press is being confirmed or sent. */
  busy = false;
  readonly watchers = new Set<() => void>();
  #settingsKey: string | undefined;
  /** Rises with each check and press, so that a late verdict is dropped. */
  #generation = 0;
  readonly #backoff = new Backoff({ first: 1000, longest: 10_000 });

  constructor(
    private readonly client: ActionOwner,
    readonly id: string,
    public request: ActionRequest,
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

  /** Takes it through the gates again, and runs it. */
  async press(origin: Origin, form?: FilledForm): Promise<void> {
    if (!this.live) return;
    const { irreversible, repeatable } = this.verdict as Allowed;
    const { type, params: fixed, open } = this.request;
    const { label, blockId } = origin;
    const before = this.state;
    // A lost press may have run, so its retry is the same press.
    const values = (before?.cause === 'lost' && before.sent) || form?.values;
    const params = values ? { ...(fixed as Params | undefined), ...values } : fixed;
    const key = before?.attempt?.key ?? (repeatable ? randomId() : this.client.keyFor(this.id));
    const call: ActionCall = { type, params, key, open, answered_at: this.client.answeredAt };
    const context = { label, message: replyText(label, form), ...(form && { form: { ...form, key } }) };
    // Only a press that may have run has an age.
    let attempt = before?.cause === 'lost' ? before.attempt : undefined;
    const press = { repeatable, sent: values, pressed: this.#pressed(origin) };
    let outcome: Outcome | Question | Silence = attempt
      ? 'lost'
      : before?.cause === 'delayed'
        ? 'delayed'
        : 'unsent';
    this.#generation++;
    this.#backoff.reset();
    this.busy = true;
    this.#changed();
    try {
      const prepared = irreversible
        ? await this.#channel.prepare({ ...call, age: ageOf(attempt) }, context)
        : undefined;
      const question = prepared?.status === 'confirm' ? prepared : undefined;
      if (question && !(await origin.confirm(question))) {
        this.#count(origin, 'actionsChecked', 'blockedAtGate4');
        if (before?.attempt) this.#keepChecking(origin);
        return origin.announce({ type, params, state: 'cancelled' });
      }
      if (prepared && !question) outcome = prepared;
      else {
        const { conversation } = this.client;
        const receipt = this.client.receiptAddress(this.id, blockId, label);
        const extras = {
          confirmation: question?.confirmation,
          age: ageOf(attempt) ?? 0,
          conversation,
          receipt,
        };
        attempt ??= { key, at: Date.now() };
        this.#save({ ...press, cause: 'pending', attempt });
        origin.announce({ type, params, state: 'pending' });
        if (navigator.onLine) outcome = 'lost';
        outcome = await this.#channel.run({ ...call, ...extras }, context);
      }
    } catch {
      // `outcome` already says how far the request can have got.
    } finally {
      this.busy = false;
      this.#changed();
    }
    const result = outcome as Outcome | Silence;
    if (typeof result === 'string') this.#countResult(origin, result);
    else if (result.status === 'refused')
      this.#count(origin, 'actionsChecked', `blockedAtGate${result.gate}`);
    else if (result.status !== 'pending') this.#countResult(origin, result.status);
    this.#settle(origin, result, { ...press, attempt: attempt ?? before?.attempt }, params);
  }

  #pressed({ label, blockId }: Origin): Pressed {
    const { type, params, open } = this.request;
    return { type, label, params: paramsText(params), open, block: blockId };
  }

  get #channel(): Channel {
    return this.client.channelFor(this.request.type);
  }

  async #check(origin: Origin): Promise<void> {
    const { state } = this;
    if (state && isFinal(state) && !state.attempt) return;
    const generation = ++this.#generation;
    const { type, params, open } = this.request;
    const key = state?.attempt?.key ?? this.client.keyToCheck(this.id);
    const age = state && hasNotArrived(state) ? undefined : ageOf(state?.attempt);
    const verdict = await this.client.check({
      type,
      params,
      key,
      open,
      age,
      answered_at: this.client.answeredAt,
    });
    if (generation !== this.#generation) return;
    if (verdict.status === 'allowed' || verdict.status === 'refused') this.#takeVerdict(origin, verdict);
    else if (verdict.status === 'expired') {
      // Nothing was pressed here, so there is no receipt to list.
      if (!state || !isFinal(state)) this.#settle(origin, verdict, state ?? {}, params);
    } else if (verdict.status === 'done' || verdict.status === 'unknown' || verdict.status === 'pending') {
      if (state?.cause === 'pending' && verdict.status !== 'pending')
        this.#countResult(origin, verdict.status);
      this.#settle(origin, verdict, state?.attempt ? state : { pressed: this.#pressed(origin) }, params);
    } else this.#checkLater(origin);
  }

  #takeVerdict(origin: Origin, verdict: Extract<Verdict, Allowed | Refused>): void {
    const { state, request } = this;
    const isNews = verdict.status !== this.verdict?.status;
    this.verdict = verdict;
    if (state && isUnresolved(state)) {
      // There is no record of the run. A page action keeps none, so it may have finished before a reload.
      const unsure =
        verdict.status === 'allowed' && !verdict.repeatable && this.client.leavesNoRecord(request.type);
      this.#settle(origin, unsure ? { status: 'unknown' } : 'delayed', state, request.params);
    } else if (state && hasNotArrived(state)) this.#keepChecking(origin);
    else if (state?.cause === 'withdrawn' && verdict.status === 'allowed') this.#save(undefined);
    this.#changed();
    if (!isNews) return;
    this.#count(origin, 'actionsChecked');
    if (verdict.status === 'allowed') return;
    this.#count(origin, `blockedAtGate${verdict.gate}`);
    origin.announce({ type: request.type, params: request.params, state: 'blocked', gate: verdict.gate });
  }

  /** Records what became of a press. */
  #settle(
    origin: Origin,
    outcome: Outcome | Silence,
    last: Omit<ActionState, 'cause'>,
    params: unknown,
  ): void {
    const cause = typeof outcome === 'string' ? outcome : causeOf(outcome, !!this.request.open);
    const {
      message,
      fields,
      gate,
      detail,
      replace,
      followUp,
      sent = cause === 'conflict' ? undefined : last.sent,
    } = Object(typeof outcome === 'string' ? undefined : outcome);
    const repeated = this.state?.cause === cause && (cause === 'pending' || cause === 'unknown');
    const open = cause in checkingTime;
    this.#save({
      ...last,
      cause,
      message,
      fields,
      sent,
      replaced: !!replace || undefined,
      followUp: followUp && cause === 'done' ? (last.attempt?.key ?? this.client.keyFor(this.id)) : undefined,
      attempt: open ? last.attempt : undefined,
    });
    if (cause === 'withdrawn') this.verdict = outcome as Refused;
    for (const { id, block } of cause === 'done' ? replacementEvents(replace, this.id, origin.blockId) : [])
      this.client.replace(id, block);
    if (open) this.#keepChecking(origin);
    // A new release of the server may have made the action irreversible since it was checked.
    else if (!this.verdict || cause === 'reconfirm') void this.#check(origin);
    if (!repeated)
      origin.announce({
        type: this.request.type,
        params,
        state: statusOf[cause],
        gate,
        message,
        detail,
        followUp,
      });
  }

  #keepChecking(origin: Origin): void {
    const { cause, attempt } = this.state!;
    const longest = checkingTime[cause]!;
    if (longest === Infinity || (ageOf(attempt) ?? Infinity) < longest) this.#checkLater(origin);
  }

  #checkLater(origin: Origin): void {
    const generation = this.#generation;
    setTimeout(() => {
      if (generation !== this.#generation) return;
      if (this.watchers.size) void this.#check(origin);
      // Off the page for now. It is checked when it is next drawn.
      else this.#settingsKey = undefined;
    }, this.#backoff.next());
  }

  #save(state: ActionState | undefined): void {
    this.client.states[this.id] = state;
    this.#changed();
  }

  #countResult(origin: Origin, status: string | undefined): void {
    this.#count(origin, status === 'done' ? 'actionsSucceeded' : 'actionsFailed');
  }

  #count({ component }: Origin, ...counters: BlockCounter[]): void {
    if (component === undefined) return;
    for (const counter of counters) this.client.count(component, counter);
  }

  #changed(): void {
    for (const watcher of this.watchers) watcher();
  }
}
