import type { Offer, OfferedAction } from '../../../registry/tool/offer.js';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec, type ToolSpec } from '../../../registry/tool/spec.js';
import { AnswerError } from '../../model/model.js';
import type { WireEvent } from '../../wire/events.js';
import { TurnRunner } from '../agent/turn-runner.js';
import { toConversationTurn } from '../conversations/api.js';
import { holderOf, idsFor } from '../conversations/caller.js';
import type { Conversations } from '../conversations/conversations.js';
import type { ChatSettings } from '../conversations/options.js';
import { keyOf, type FilePointer, type Head } from '../conversations/records.js';
import type { Attachments } from '../data/attachments.js';
import { DataSets, offerData } from '../data/data-sets.js';
import type { Identity, Operation, OperationContext } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import { forRequest } from '../http/settings.js';
import { inTime } from '../http/time-limit.js';
import { Display } from '../present/display.js';
import { followResponse } from '../runs/follow.js';
import { RunningAnswer } from '../runs/running-answer.js';
import { takeLease } from '../stores/lease.js';
import { persist } from '../stores/retry.js';
import { Toolbox } from '../tools/toolbox.js';
import { beginTurn, type OpenTurn } from './begin-turn.js';
import { readChatRequest } from './request.js';

/** The `chat` operation: it records a message, starts its answer, and follows that answer as any reader would. */
export function createChatOperation<User extends Identity>(
  settings: ChatSettings<User>,
  conversations: Conversations,
  actions: Record<string, OfferedAction>,
  rates: RateLimiter<User>,
  attachments: Attachments<User>,
): Operation<User> {
  const { model, registry, store, limits, onError } = settings;
  const { archive } = conversations;
  const toolbox = new Toolbox(settings);
  let last: { key: string; spec: ToolSpec } | undefined;

  /** Most messages make the same offer, and their answers then share one schema. */
  function specFor(offer: Offer): ToolSpec {
    const key = JSON.stringify({ ...offer, registry: undefined });
    if (last?.key !== key) last = { key, spec: toolSpec(offer) };
    return last.spec;
  }

  /** Saved first, so that a message sent on `end` finds this turn whichever instance it reaches. */
  async function finish(
    answer: RunningAnswer,
    { head, index, fresh }: OpenTurn,
    closing: WireEvent[],
    { user }: OperationContext<User>,
  ): Promise<void> {
    await answer.closeLog();
    const { messages, parts } = fresh!;
    const events = [...answer.stored.events, ...closing];
    const save = async (): Promise<void> => {
      const kept = await conversations.change(head.id, user, async (current) => {
        await conversations.settle(current, index, answer.id, () => ({ events, messages, parts }));
        return true;
      });
      if (!kept) await Promise.all(parts.map((key) => store.delete(key)));
    };
    const saving = save();
    await saving.catch(onError);
    for (const event of closing) answer.emit(event);
    await saving.catch(() => persist(save));
    await answer.deleteLog();
  }

  async function report(
    { head, index }: OpenTurn,
    answer: string,
    { tools, usage }: TurnRunner<User>,
    context: OperationContext<User>,
  ): Promise<void> {
    const turn = settings.onTurn && (await archive.turn(head, index));
    if (turn)
      await settings.onTurn!(
        { ...(await toConversationTurn(store, { ...turn, current: answer })), tools, usage },
        context,
      );
  }

  async function list({ head }: OpenTurn, user: User | undefined): Promise<void> {
    for (const { id } of await archive.holders.put(head)) {
      if (!(await conversations.erase(id, user))) await archive.holders.remove(head.holder, id);
    }
  }

  return async (body, caller) => {
    if (!model) throw new AnswerError('unavailable', 'A chat message came, but the handler has no model.');
    const chat = readChatRequest(body, limits);
    const context = { ...caller, page: chat.page };
    const [ids, system = '', sources = {}] = await Promise.all([
      idsFor(body, context),
      inTime('system()', forRequest(settings.system, context), limits),
      inTime('data()', forRequest(settings.data, context), limits),
    ]);
    // The server's names come last, so that the page cannot redefine one.
    const data = { ...chat.data, ...(await offerData(sources)) };
    const offer: Offer = {
      registry,
      kinds: chat.kinds,
      linkHosts: chat.linkHosts,
      imageHosts: chat.imageHosts,
      actions: { ...chat.actions, ...actions },
      data: toolbox.specs.length || Object.keys(data).length ? data : undefined,
    };
    const tools = [specFor(offer), ...toolbox.specs];
    const prompt = { system, toolPrompt: toolPrompt(offer), tools, maxTokens: limits.outputTokens };

    const { user, request } = context;
    let releaseLease: (() => Promise<void>) | undefined;
    const listedFor = holderOf(body, context);
    const holder = listedFor ?? rates.clientOf(context);
    const admit = async (head: Head): Promise<FilePointer[]> => {
      const files = await attachments.claim(holder, chat.attachments, head);
      // Only now, so that requests which never reach the model cannot lock everyone out.
      await rates.admit('totalMessagesPerMinute', context);
      releaseLease = await takeLease(store, keyOf.lease(ids.answer));
      return files;
    };
    const open = await beginTurn(conversations, chat, {
      user,
      holder,
      ids,
      version: registry.version,
      admit,
    }).catch((error: unknown) => {
      void releaseLease?.();
      throw error;
    });

    const { head, index, fresh } = open;
    if (fresh) {
      const answer = new RunningAnswer(ids.answer, head, store);
      conversations.running.set(answer.id, answer);
      answer.emit(fresh.start);
      const inTurn = { ...context, conversation: head.id };
      const sets = new DataSets(sources, { ...open, parts: fresh.parts }, conversations, inTurn, settings);
      const display = new Display(answer, sets, chat.data, settings);
      const runner = new TurnRunner(
        { model, prompt, turn: fresh, display, toolbox, sets, context: inTurn, settings },
        answer.signal,
      );
      const listing =
        listedFor && list(open, user).catch(() => void persist(() => list(open, user)).catch(onError));
      const work = Promise.all([runner.run(), listing])
        .then(([closing]) => finish(answer, open, closing, context))
        .catch(onError)
        .finally(() => {
          conversations.running.delete(answer.id);
          return releaseLease!();
        });
      settings.keepAlive(work.then(() => report(open, answer.id, runner, inTurn)).catch(onError), context);
    }
    return followResponse(
      conversations,
      settings,
      { conversation: head.id, index, answer: open.answer, running: true },
      0,
      request,
    );
  };
}
