import {
  maxChecks,
  refusedAt,
  type ActionCall,
  type Outcome,
  type Question,
  type RunCall,
  type Verdict,
} from '../wire/action-protocol.js';
import type { BodyOf, ReplyOf } from '../wire/operations.js';
import type { Channel } from './channel.js';

type ActionOperation = 'check_actions' | 'prepare_action' | 'run_action' | 'note_action';

export type Post = (body: { op: ActionOperation }, signal: AbortSignal) => Promise<Response>;

interface Waiting {
  call: ActionCall;
  resolve(verdict: Verdict): void;
}

const requestTimeout = 30_000;
/** Characters in one batch of checks: well under the server's cap, even at three bytes each. */
const batchLength = 30_000;
const outcomes = /^(confirm|done|pending|unknown|refused|failed|conflict|expired)$/;

const isTemporaryFailure = ({ status }: Response): boolean =>
  status >= 500 || status === 408 || status === 429;

/** The server's actions. Checks that are asked for together go in one request. */
export class ServerChannel implements Channel {
  #waiting: Waiting[] = [];
  #length = 0;

  constructor(
    readonly settingsKey: string,
    private readonly post: Post,
  ) {}

  check(call: ActionCall): Promise<Verdict> {
    const { length } = JSON.stringify(call);
    if (this.#waiting.length >= maxChecks || this.#length + length > batchLength) void this.#flush();
    if (!this.#waiting.length) setTimeout(() => void this.#flush());
    this.#length += length;
    return new Promise((resolve) => this.#waiting.push({ call, resolve }));
  }

  prepare(call: ActionCall): Promise<Question | Outcome> {
    return this.#ask('prepare_action', call);
  }

  async run(call: RunCall): Promise<Outcome> {
    try {
      return (await this.#ask('run_action', call)) as Outcome;
    } catch (error) {
      // A slow run has not failed. Later checks tell how it ends.
      if ((error as Error).name === 'TimeoutError') return { status: 'pending' };
      throw error;
    }
  }

  /** Tells the model of a page action's result. */
  note(conversation: string, type: string, note: string): Promise<unknown> {
    return this.#send('note_action', { conversation, type, note }).catch(() => undefined);
  }

  #send<Op extends ActionOperation>(op: Op, body: BodyOf<Op>): Promise<Response> {
    return this.post({ op, ...body }, AbortSignal.timeout(requestTimeout));
  }

  async #ask<Op extends 'prepare_action' | 'run_action'>(
    op: Op,
    call: BodyOf<Op>,
  ): Promise<Question | Outcome> {
    const response = await this.#send(op, call);
    if (response.status === 413) return refusedAt(2);
    const outcome = (await response.json()) as Question | Outcome;
    if (!outcomes.test(outcome.status)) throw new Error(`${op} was answered with HTTP ${response.status}.`);
    return outcome;
  }

  async #flush(): Promise<void> {
    const batch = this.#waiting.splice(0);
    this.#length = 0;
    if (!batch.length) return;
    let verdicts: Verdict[] = [];
    let otherwise: Verdict = { status: 'failed' };
    try {
      const response = await this.#send('check_actions', { actions: batch.map(({ call }) => call) });
      // An endpoint that gives no verdicts declares no actions, and asking it again would change nothing.
      if (!isTemporaryFailure(response)) otherwise = refusedAt(response.status === 413 ? 2 : 1);
      if (response.headers.get('content-type')?.includes('json')) {
        verdicts = ((await response.json()) as Partial<ReplyOf<'check_actions'>>).verdicts ?? [];
      } else await response.body?.cancel();
    } catch {
      otherwise = { status: 'failed' };
    }
    batch.forEach(({ resolve }, index) => resolve(verdicts[index] ?? otherwise));
  }
}
