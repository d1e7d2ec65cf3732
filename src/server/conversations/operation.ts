import type { Offer, OfferedAction } from '../../../registry/tool/offer.js';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec } from '../../../registry/tool/spec.js';
import { AnswerError } from '../../model/model.js';
import { eventResponse } from '../../wire/event-response.js';
import type { Identity, Operation } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import { forRequest } from '../http/settings.js';
import { inTime } from '../http/time-limit.js';
import type { Conversations } from './conversations.js';
import { DataSets, offerData } from './data-sets.js';
import { Display } from './display.js';
import type { ChatSettings } from './options.js';
import { ownerMark } from './owner.js';
import { readChatRequest } from './request.js';
import { Toolbox } from './toolbox.js';
import { TurnRunner } from './turn-runner.js';

/** The `chat` operation: one message in, one answer out over the wire protocol. */
export function createChatOperation<User extends Identity>(
  settings: ChatSettings<User>,
  conversations: Conversations,
  actions: Record<string, OfferedAction>,
  rates: RateLimiter<User>,
): Operation<User> {
  const { model, registry, limits, onError } = settings;
  const toolbox = new Toolbox(settings);

  return async (body, context) => {
    if (!model) throw new AnswerError('unavailable', 'A chat message came, but the handler has no model.');
    const chat = readChatRequest(body, limits);
    const [system = '', sources = {}] = await Promise.all([
      inTime('system()', forRequest(settings.system, context), limits),
      inTime('data()', forRequest(settings.data, context), limits),
    ]);
    // Only now, so that requests which never reach the model cannot lock everyone out.
    await rates.admit('totalMessagesPerMinute', context);
    const open = await conversations.begin(chat, context.user);
    const sets = new DataSets(sources, open, context, settings);

    // The server's names come last, so that the page cannot redefine one.
    const data = { ...chat.data, ...offerData(sources) };
    const offer: Offer = {
      registry,
      kinds: chat.kinds,
      actions: { ...chat.actions, ...actions },
      data: toolbox.specs.length || Object.keys(data).length ? data : undefined,
    };
    const tools = [toolSpec(offer), ...toolbox.specs];
    const prompt = { system, toolPrompt: toolPrompt(offer), tools, maxTokens: limits.outputTokens };
    const { conversation, turn } = open;
    const owner = await ownerMark(conversation, context.user);
    const stamp = { id: turn.answerId, render_contract_version: registry.version, conversation, owner };

    return eventResponse(
      async ({ emit, signal: reader }) => {
        emit({ type: 'start', ...stamp });
        const display = new Display(emit, sets, chat.data, settings);
        const setup = { model, prompt, open, display, toolbox, sets, context, settings };
        const closing = await new TurnRunner(setup, reader).run();
        // Saved first, so that a message sent on `end` finds this turn whichever instance it reaches.
        await conversations.finish(open, context.user).catch(onError);
        closing.forEach(emit);
      },
      {
        signal: context.request.signal,
        heartbeatInterval: limits.heartbeatInterval,
        writeTimeout: Math.min(limits.stallTimeout, limits.answerTimeout),
      },
    );
  };
}
