import type { Tracer } from '@opentelemetry/api';
import type { EventOf, WireEvent } from '../../wire/events.js';
import { failureEvent } from '../../wire/failures.js';
import { runAgent, type Agent, type AgentTurn, type TurnReport } from '../agent/agent.js';
import { writeOutcome, type Approval } from '../agent/approval.js';
import { TurnTrace } from '../agent/tracing.js';
import { Watchdog } from '../agent/watchdog.js';
import type { ConversationSets } from '../conversations/conversation-sets.js';
import { latestAnswers } from '../conversations/latest-answers.js';
import type { AnswerAddress, Head } from '../conversations/records.js';
import type { SetCatalog } from '../data/catalog.js';
import type { PackedSet } from '../data/packed-set.js';
import type { Identity } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import type { Page } from '../present/presenter.js';
import { RevisingPresenter } from '../present/revising-presenter.js';
import { persist } from '../stores/retry.js';
import type { Toolbox } from '../tools/toolbox.js';
import { RunningAnswer } from './running-answer.js';
import type { Runs } from './runs.js';

/** A set with no more characters than this is kept inside its answer. */
const maxInlineLength = 2000;

export interface TurnToRun<User extends Identity>
  extends
    Pick<
      AgentTurn<User>,
      'context' | 'message' | 'system' | 'offer' | 'history' | 'messages' | 'catalog' | 'onUsage' | 'spend'
    >,
    Pick<Page, 'pageData'> {
  agent: Agent<User>;
  tracer: Tracer | undefined;
  address: AnswerAddress;
  head: Head;
  start: EventOf<'start'>;
  opening: WireEvent[];
  paused: { turn: { index: number }; version: { id: string }; approvals: Approval[] } | undefined;
  sets: ConversationSets;
  /** The catalog as the app gave it, before files or an agent added to it. */
  appSets: SetCatalog<User>;
  loadTools(): Promise<Toolbox<User>>;
}

/** Has the agent answer a turn, which readers can follow at once. Resolves when the answer has ended and is saved. */
export async function runTurn<User extends Identity>(
  turn: TurnToRun<User>,
  runs: Runs,
  settings: Settings,
): Promise<TurnReport> {
  const { agent, address, catalog, messages, start, pageData, paused } = turn;
  const answer = new RunningAnswer(address.answer, turn.head, settings.store);
  const emit = (event: WireEvent): void => answer.emit(event);
  const emitSet = async (name: string, set: PackedSet): Promise<void> => {
    if (catalog.isAppSet(name) && !turn.appSets.isAppSet(name)) suppliedSets.push(name);
    if (set.length <= maxInlineLength) emit({ type: 'data', name, ...set.unpack() });
    else answer.emitSet(name, set, await turn.sets.keepShown(name, set, catalog.isAppSet(name)));
  };
  const report = {
    tools: [],
    usage: { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 },
  };

  const suppliedSets: string[] = [];
  const waiting: Approval[] = [];
  const decided = paused?.approvals ?? [];
  const saveDecided = async (): Promise<void> => {
    const save = (): Promise<unknown> =>
      runs.repository.editOwn(address.conversation, turn.context, (transaction) =>
        transaction.changeVersion(paused!.turn.index, paused!.version.id, (version) => {
          version.approvals = decided;
          for (const approval of decided) writeOutcome(version.messages, approval);
        }),
      );
    await save().catch(() => void persist(save).catch(settings.onError));
  };

  const answerTurn = async (): Promise<WireEvent[]> => {
    const toolbox = await turn.loadTools();
    // A tool may give rows, so `data_ref` is offered.
    const offer = toolbox.specs.length ? { ...turn.offer, data: turn.offer.data ?? {} } : turn.offer;
    const presenter = new RevisingPresenter({ start, pageData, emit, emitSet }, catalog, settings, () =>
      latestAnswers(runs.repository, address),
    );
    const trace = new TurnTrace(agent, address.conversation, turn.tracer);
    const watchdog = new Watchdog(answer.signal, settings.limits);
    const approving = { decided, saveDecided, waiting };
    return runAgent(agent, {
      ...turn,
      ...approving,
      id: answer.id,
      settings,
      offer,
      toolbox,
      presenter,
      trace,
      watchdog,
      report,
    });
  };

  runs.local.set(answer.id, answer);
  turn.opening.forEach(emit);
  try {
    // Whatever goes wrong, the reader must get an end.
    const closing = await answerTurn().catch((error: unknown): WireEvent[] => {
      settings.onError(error);
      answer.stop();
      return [failureEvent('failed'), { type: 'end' }];
    });
    await answer.closeLog();
    const events = [...answer.stored.events, ...closing];
    const save = (): Promise<void> =>
      runs.repository.editOwn(address.conversation, turn.context, (transaction) =>
        transaction.finishAnswer(address.index, answer.id, () => ({
          events,
          messages,
          suppliedSets: suppliedSets.length ? suppliedSets : undefined,
          approvals: waiting.length ? waiting : undefined,
        })),
      );
    // Saved first, so that a message sent on `end` finds this turn whichever instance it reaches.
    const saving = save();
    await saving.catch(settings.onError);
    closing.forEach(emit);
    await saving.catch(() => persist(save));
    await answer.deleteLog();
  } catch (error) {
    settings.onError(error);
  }
  runs.local.delete(answer.id);
  return report;
}
