import { metrics } from '@opentelemetry/api';
import { maxCommentLength, type Rating } from '../../wire/turn.js';
import { toConversationTurn } from '../conversations/conversation-turn.js';
import type { StoredTurn } from '../conversations/records.js';
import type { Repository } from '../conversations/repository.js';
import type { Identity, Operation } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';
import type { Settings } from '../http/settings.js';
import type { ChatOptions } from './chat-options.js';

/** The `rate_answer` operation. The app hears of each change once. */
export function createFeedbackOperation<User extends Identity>(
  options: ChatOptions<User>,
  settings: Settings,
  repository: Repository,
): Operation<'rate_answer', User> {
  const count = (name: string, rating: Rating | undefined): void =>
    rating && (options.meter ?? metrics.getMeter('genui-elements')).createCounter(name).add(1, { rating });

  return async ({ conversation, rating, ...body }, context) => {
    const comment = (rating && body.comment?.trim()) || undefined;
    if (comment && comment.length > maxCommentLength) throw new Refusal(413, 'message_too_long');
    let changed: { turn: StoredTurn; before: Rating | undefined } | undefined;
    const found = await repository.editOwn(conversation, context, (transaction) =>
      transaction.changeVersion(body.turn, body.answer, (version, turn) => {
        if (version.rating !== rating || version.comment !== comment)
          changed = { turn: { ...turn, current: version.id }, before: version.rating };
        Object.assign(version, { rating, comment });
      }),
    );
    if (!found) throw new Refusal(404, 'failed');
    if (changed && changed.before !== rating) {
      count('genui.ratings', rating);
      count('genui.ratings.retracted', changed.before);
    }
    const tell = async (turn: StoredTurn): Promise<unknown> =>
      options.onFeedback?.(
        { rating, comment, turn: await toConversationTurn(settings.store, turn) },
        { ...context, conversation },
      );
    if (changed) settings.keepAlive(tell(changed.turn).catch(settings.onError), context);
    return Response.json({});
  };
}
