import { metrics, type Meter } from '@opentelemetry/api';
import { maxCommentLength, type Rating } from '../../answer/turn.js';
import { toConversationTurn, type ConversationTurn } from '../conversations/api.js';
import type { Conversations } from '../conversations/conversations.js';
import type { ChatSettings } from '../conversations/options.js';
import type { StoredTurn } from '../conversations/records.js';
import { malformed, readCount, readName, readText } from '../http/fields.js';
import type { Identity, Operation } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';

export interface Feedback {
  /** Absent when the reader has taken their rating back. */
  rating: Rating | undefined;
  comment: string | undefined;
  /** With the version that was rated. */
  turn: ConversationTurn;
}

/** The `rate_answer` operation. The app hears of each change once. */
export function createFeedbackOperation<User extends Identity>(
  settings: ChatSettings<User> & { meter?: Meter | undefined },
  conversations: Conversations,
): Operation<User> {
  const count = (name: string, rating: Rating | undefined): void =>
    rating && (settings.meter ?? metrics.getMeter('genui-elements')).createCounter(name).add(1, { rating });

  return async (body, context) => {
    const rating = (body.rating ?? undefined) as Rating | undefined;
    const comment = (rating && readText(body.comment ?? '').trim()) || undefined;
    if (rating !== undefined && rating !== 'good' && rating !== 'bad') throw malformed();
    if (comment && comment.length > maxCommentLength) throw new Refusal(413, 'message_too_long');
    const conversation = readName(body.conversation);
    let changed: { turn: StoredTurn; before: Rating | undefined } | undefined;
    const found = await conversations.change(conversation, context.user, (head) =>
      conversations.changeVersion(head, readCount(body.turn), readName(body.answer), (turn, version) => {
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
      settings.onFeedback?.(
        { rating, comment, turn: await toConversationTurn(settings.store, turn) },
        { ...context, conversation },
      );
    if (changed) settings.keepAlive(tell(changed.turn).catch(settings.onError), context);
    return Response.json({});
  };
}
