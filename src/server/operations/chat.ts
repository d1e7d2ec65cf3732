import type { OfferedAction } from '../../../registry/tool/offer.js';
import { isTimeZone } from '../../data/time-zone.js';
import { AnswerError, type Usage } from '../../model/model.js';
import type { BodyOf } from '../../wire/operations.js';
import type { Agent, TurnReport } from '../agent/agent.js';
import { ConversationSets } from '../conversations/conversation-sets.js';
import { toConversationTurn } from '../conversations/conversation-turn.js';
import { isToolSet, keyOf, type AnswerAddress, type Head } from '../conversations/records.js';
import { offerData } from '../data/data-sets.js';
import type { FilePointer } from '../data/files.js';
import { addFileSets } from '../data/uploads/file-sets.js';
import type { Limits } from '../http/limits.js';
import type { Identity, Operation, OperationContext } from '../http/operation.js';
import { ownerOf } from '../http/owner.js';
import { malformed, Refusal } from '../http/refusal.js';
import { forRequest } from '../http/settings.js';
import { inTime } from '../http/time-limit.js';
import { queryTools } from '../query/query-tool.js';
import { followResponse } from '../runs/follow.js';
import { runTurn } from '../runs/run-turn.js';
import type { Runs } from '../runs/runs.js';
import type { Runtime } from '../runtime.js';
import { takeLease } from '../stores/lease.js';
import type { McpServers } from '../tools/mcp-servers.js';
import type { Attachments } from './attachments.js';
import { beginTurn, idsFor } from './begin-turn.js';
import type { ChatOptions } from './chat-options.js';
import { pageOffer } from './page-offer.js';
import { TokenBudget } from './token-budget.js';

export interface ChatParts<User extends Identity> {
  runtime: Runtime<User>;
  runs: Runs;
  agent: Agent<User> | undefined;
  attachments: Attachments<User>;
  mcpServers: McpServers<User>;
  /** The server's actions. */
  actions: Record<string, OfferedAction>;
}

function checkLengths({ message, attachments, context }: BodyOf<'chat'>, limits: Limits): void {
  if (!message.trim() && !attachments?.length) throw malformed();
  if (message.length > limits.messageLength) throw new Refusal(413, 'message_too_long');
  if (context && JSON.stringify(context).length > limits.pageOfferLength)
    throw Object.assign(new Refusal(413, 'unavailable'), {
      cause: new RangeError(
        `The chat's context is longer than limits.pageOfferLength (${limits.pageOfferLength}).`,
      ),
    });
}

/** A page's `lang` may hold anything. */
function canonicalLocale(locale: string | undefined): string | undefined {
  try {
    return Intl.getCanonicalLocales(locale)[0];
  } catch {
    return undefined;
  }
}

/** The `chat` operation: it records a message, starts its answer, and follows that answer as any reader would. */
export function createChatOperation<User extends Identity>(
  options: ChatOptions<User>,
  { runtime, runs, agent, attachments, mcpServers, actions }: ChatParts<User>,
): Operation<'chat', User> {
  const { registry, store, limits, rates, onError } = runtime;
  const budget = new TokenBudget(runtime);

  async function reportTurn(
    { conversation, index, answer }: AnswerAddress,
    report: TurnReport,
    context: OperationContext<User>,
  ): Promise<void> {
    const turn = options.onTurn && (await runs.repository.turn(conversation, index));
    if (turn)
      await options.onTurn!(
        { ...(await toConversationTurn(store, { ...turn, current: answer })), ...report },
        context,
      );
  }

  return async (body, requester) => {
    if (!agent)
      throw new AnswerError('unavailable', 'A chat message came, but the handler has no model or agent.');
    checkLengths(body, limits);
    // With no answer running, a full heap is only garbage that has yet to be collected.
    if (runs.local.size && runtime.memory.exhausted) rates.refuseForMemory();

    const timeZone = body.time_zone && isTimeZone(body.time_zone) ? body.time_zone : undefined;
    const context = { ...requester, page: body.context, timeZone, locale: canonicalLocale(body.locale) };
    const [ids, system = '', appSets] = await Promise.all([
      idsFor(body, context),
      inTime('system()', forRequest(options.system, context), limits),
      runtime.catalog(context),
    ]);
    const page = pageOffer(body, limits.pageOfferLength);
    const appOffer = await runtime.offer(
      { ...page, revisable: true, actions: { ...page.actions, ...actions } },
      appSets,
    );

    const owner = ownerOf(context) ?? rates.clientOf(context);
    let releaseLease: (() => Promise<void>) | undefined;
    const admit = async (head: Head): Promise<FilePointer[]> => {
      const files = await attachments.claim(
        owner,
        body.attachments ?? [],
        head,
        (name) => appSets.has(name) || isToolSet(head.setCounts, name) || name in (page.data ?? {}),
      );
      // Only now, so that requests which never reach the model cannot lock everyone out.
      await budget.admit(context);
      await rates.admit('totalMessagesPerMinute', context);
      releaseLease = await takeLease(store, keyOf.lease(ids.answer));
      return files;
    };
    const sending = { context, owner, ids, contractVersion: registry.version, admit };
    const { address, fresh } = await beginTurn(body, sending, runs).catch((error: unknown) => {
      void releaseLease?.();
      throw error;
    });

    if (fresh) {
      const inTurn = { ...context, conversation: address.conversation };
      const sets = new ConversationSets(address, fresh.head.setCounts, runs.repository, runtime);
      const catalog = appSets.withStorage(sets, inTurn);
      const fileSets = await offerData(addFileSets(catalog, fresh.head.fileSets, runtime));
      const offer = fresh.head.fileSets
        ? { ...appOffer, hasFiles: true, data: { ...appOffer.data, ...fileSets } }
        : appOffer;
      const turn = { ...fresh, agent, address, system, offer, sets, appSets, catalog, context: inTurn };
      const loadTools = async (): Promise<typeof runtime.toolbox> =>
        runtime.toolbox.with({ ...(await mcpServers.tools(inTurn)), ...queryTools(offer, catalog, runtime) });
      const onUsage = (usage: Usage): void => {
        const tell = async (): Promise<void> => options.onUsage?.(usage, inTurn);
        tell().catch(onError);
      };
      const spend = (tokens: number): void =>
        runtime.keepAlive(budget.spend(tokens, context).catch(onError), context);
      const answered = runTurn(
        { ...turn, loadTools, onUsage, spend, pageData: page.data!, tracer: options.tracer },
        runs,
        runtime,
      )
        .finally(releaseLease)
        .then((report) => reportTurn(address, report, inTurn));
      runtime.keepAlive(answered.catch(onError), context);
      for (const id of fresh.surplus) await runs.erase(id, context).catch(onError);
    }
    return followResponse({ ...address, running: true, after: 0 }, context.request.signal, runs, runtime);
  };
}
