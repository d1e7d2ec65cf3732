import type { Offer } from '../../../registry/tool/offer.js';
import { AnswerError, type Model, type Usage } from '../../model/model.js';
import { emptyAnswer } from '../../model/stop-reasons.js';
import { stoppedReason, type WireEvent } from '../../wire/events.js';
import { failureEvent } from '../../wire/failures.js';
import type { SetCatalog } from '../data/catalog.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import type { Presenter } from '../present/presenter.js';
import type { Toolbox } from '../tools/toolbox.js';
import { approvalEvent, isShown, type Approval } from './approval.js';
import { markFailed, usageAttributes, type TurnTrace } from './tracing.js';
import type { Watchdog } from './watchdog.js';
import type { StoredMessage } from './with-files.js';

/** What answering a turn took. */
export interface TurnReport {
  /** Each call of one of the app's tools, with what the model was told of it. */
  tools: { name: string; input: unknown; result: string; failed: boolean }[];
  /** Of all its model calls. */
  usage: Usage;
}

/** One message to answer, with all that an agent needs for it. */
export interface AgentTurn<User extends Identity> {
  context: OperationContext<User> & { conversation: string };
  /** The answer's id. */
  id: string;
  settings: Settings;
  /** What the reader wrote. It is empty in a turn that a button began. */
  message: string;
  /** The app's own instructions. */
  system: string;
  /** The blocks, actions and sets that the answer may use. */
  offer: Offer;
  history: readonly StoredMessage[];
  /** It starts with the message. The agent adds what it writes, and that is stored however the turn ends. */
  messages: StoredMessage[];
  catalog: SetCatalog<User>;
  toolbox: Toolbox<User>;
  /** What the answer before this one was waiting for. The agent notes what becomes of each, and saves that. */
  decided: Approval[];
  saveDecided(): Promise<void>;
  /** What this answer leaves for its reader to approve. */
  waiting: Approval[];
  /** Turns what the agent writes into the reader's wire events. */
  presenter: Presenter<User>;
  /** Its signal aborts on Stop, on a shutdown and at a time limit. */
  watchdog: Watchdog;
  trace: TurnTrace;
  report: TurnReport;
  onUsage(usage: Usage): void;
  /** Counts tokens against the reader's daily limit. */
  spend(tokens: number): void;
  /** The provider's word for why its last reply ended. */
  stopReason?: string | undefined;
}

/** Whatever answers messages. Conversations, resuming, limits and sign-in sit around it. */
export interface Agent<User extends Identity = Identity> extends Pick<
  Model,
  'provider' | 'id' | 'fileTypes'
> {
  /** Resolves when the answer is whole, or rejects with why it is not. It must end soon after the watchdog aborts. */
  answer(turn: AgentTurn<User>): Promise<void>;
}

export function requestApproval<User extends Identity>(
  { id, waiting }: AgentTurn<User>,
  request: Omit<Approval, 'id' | 'state'>,
): void {
  waiting.push({ ...request, id: `${id}:${waiting.length}`, state: 'waiting' });
}

/** Lets `agent` answer, and resolves to the events that close the answer. */
export function runAgent<User extends Identity>(
  agent: Agent<User>,
  turn: AgentTurn<User>,
): Promise<WireEvent[]> {
  const { presenter, watchdog } = turn;
  return turn.trace.turn(async (span) => {
    try {
      await agent.answer(turn);
      if (!presenter.hasContent && !turn.waiting.length) throw emptyAnswer();
      return [
        ...turn.waiting.filter(isShown).map(approvalEvent),
        { type: 'end', stop_reason: turn.stopReason },
      ];
    } catch (error) {
      if (watchdog.isStop(error)) return [{ type: 'end', stop_reason: stoppedReason }];
      markFailed(span, error);
      turn.settings.onError(error);
      const failure =
        error instanceof AnswerError ? failureEvent(error.code, error.message) : failureEvent('failed');
      return [failure, { type: 'end', stop_reason: turn.stopReason }];
    } finally {
      watchdog.abort();
      presenter.listSources();
      span.setAttributes(usageAttributes(turn.report.usage));
    }
  });
}
