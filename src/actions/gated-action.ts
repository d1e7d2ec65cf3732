import { paramsText } from '../../registry/schema/canonical.js';
import type { BlockCounter } from '../metrics/metrics.js';
import type { Channel } from './channel.js';
import type { ActionClient, ActionRequest } from './client.js';
import { replyText, type FilledForm } from './form-message.js';
import { randomId } from './keys.js';
import type { ActionCall, Allowed, Gate, Outcome, Params, Question, Refused, Verdict } from './protocol.js';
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
  component: string;
  blockId: string | undefined;
  confirm(question: Question): Promise<boolean>;
  announce(change: ActionChange): void;
}

const firstDelay = 1000;
const longestDelay = 10_000;
/** For how long after a press the page asks what became of it. A late request or a slow run may yet report. */
const checkingTime: Partial<Record<Cause, number>> = {
  pending: Infinity,
  lost: Infinity,
  unsent: 60_000,
  unknown: 600_000,
};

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

  /** Takes it through the gates again, and runs it. */
  async press(origin: Origin, form?: FilledForm): Promise<void> {
    if (!this.live) return;
    const { irreversible, repeatable } = this.verdict as Allowed;
    const { type, params: fixed, open } = this.request;
    const { label, blockId } = origin;
    const values = form?.values;
    const params = values ? { ...(fixed as Params | undefined), ...values } : fixed;
    const before = this.state;
    const key = before?.attempt?.key ?? (repeatable ? randomId() : this.client.keyFor(this.id));
    const call: ActionCall = { type, params, key, open };
    const context = { label, message: replyText(label, form), ...(form && { form: { ...form, key } }) };
    // Only a press that may have run has an age.
    let attempt = before?.cause === 'lost' ? before.attempt : undefined;
    const press = {
      repeatable,
      sent: values,
      pressed: { type, label, params: open ? undefined : paramsText(fixed) },
    };
    let outcome: Outcome | Question | 'lost' | 'unsent' = attempt ? 'lost' : 'unsent';
    this.#turn++;
    this.#delay = firstDelay;
    this.busy = true;
    this.#changed();
    try {
      const prepared = irreversible
        ? await this.#channel.prepare({ ...call, age: ageOf(attempt) }, context)
        : undefined;
      const question = prepared?.status === 'confirm' ? prepared : undefined;
      if (question && !(await origin.confirm(question))) {
        this.#count(origin, 'actionsChecked', 'blockedAtGate4');
        if (attempt) this.#checkLater(origin);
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
    const result = outcome as Outcome | 'lost' | 'unsent';
    if (typeof result === 'string') this.#countResult(origin, result);
    else if (result.status === 'refused')
      this.#count(origin, 'actionsChecked', `blockedAtGate${result.gate}`);
    else if (result.status !== 'pending') this.#countResult(origin, result.status);
    this.#settle(origin, result, { ...press, attempt }, params);
  }

  get #channel(): Channel {
    return this.client.channelFor(this.request.type);
  }

  async #check(origin: Origin): Promise<void> {
    const { state } = this;
    if (state && isFinal(state) && !state.attempt) return;
    const turn = ++this.#turn;
    const { type, params, open } = this.request;
    const key = state?.attempt?.key ?? this.client.keyToCheck(this.id);
    const age = state?.cause === 'unsent' ? undefined : ageOf(state?.attempt);
    const verdict = await this.client.check({ type, params, key, open, age });
    if (turn !== this.#turn) return;
    if (verdict.status === 'allowed' || verdict.status === 'refused') this.#judge(origin, verdict);
    else if (verdict.status === 'done' || verdict.status === 'unknown' || verdict.status === 'pending') {
      if (state?.cause === 'pending' && verdict.status !== 'pending')
        this.#countResult(origin, verdict.status);
      const pressed = { type, label: origin.label, params: open ? undefined : paramsText(params) };
      this.#settle(origin, verdict, state?.attempt ? state : { pressed }, params);
    } else this.#checkLater(origin);
  }

  #judge(origin: Origin, verdict: Extract<Verdict, Allowed | Refused>): void {
    const { state, request } = this;
    const isNews = verdict.status !== this.verdict?.status;
    this.verdict = verdict;
    if (state && isUnresolved(state)) {
      // Nothing knows of the run. A page keeps no record, so its handler may have finished before a reload.
      const unsure =
        verdict.status === 'allowed' && !verdict.repeatable && this.client.leavesNoRecord(request.type);
      this.#settle(origin, unsure ? { status: 'unknown' } : 'unsent', state, request.params);
    } else if (state?.cause === 'unsent') this.#keepChecking(origin);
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
    outcome: Outcome | 'lost' | 'unsent',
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
    } = Object(outcome);
    const repeated = this.state?.cause === cause && (cause === 'pending' || cause === 'unknown');
    const open = cause in checkingTime;
    this.#save({
      ...last,
      cause,
      message,
      fields,
      sent,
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
