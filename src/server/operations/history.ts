import type { WireEvent } from '../../wire/events.js';
import type { BodyOf } from '../../wire/operations.js';
import { currentVersion, type Turn, type Version } from '../../wire/turn.js';
import { findVersion, isOwn, type StoredTurn, type StoredVersion } from '../conversations/records.js';
import type { Transaction } from '../conversations/transaction.js';
import type { Identity, Operation, Operations } from '../http/operation.js';
import { ownerOf } from '../http/owner.js';
import { malformed, Refusal } from '../http/refusal.js';
import { followResponse } from '../runs/follow.js';
import type { Runs } from '../runs/runs.js';
import type { Runtime } from '../runtime.js';
import type { SavedAnswers } from '../saved/saved-answers.js';
import { idsFor } from './begin-turn.js';
import { withUserMark } from './marked-reply.js';
import { readerInput } from './reported-turns.js';

const turnsPerPage = 20;
/** An answer longer than this, in characters, is left for the page to fetch by itself. */
const maxInlineLength = 50_000;

const isCostly = ({ state, events }: StoredVersion): boolean =>
  state === 'running' || events.some((event) => 'key' in event);

/** A turn as its reader may have it: nothing of the model's history, and the events of its current version only. */
function forReader(turn: StoredTurn): Turn {
  const { id, at, origin, index, scope, current, actions } = turn;
  const versions = turn.versions.map((version): Version => {
    const { id, message, attachments, rating, state, length, views, values, results } = version;
    const isInline =
      version === currentVersion(turn) &&
      !isCostly(version) &&
      JSON.stringify(version.events).length <= maxInlineLength;
    const events = isInline ? (version.events as WireEvent[]) : undefined;
    return { id, message, attachments, rating, state, length, views, values, results, events };
  });
  return { id, at, origin, index, scope, current, actions, versions };
}

type Changing = 'select_version' | 'save_input' | 'rename_conversation';
type HistoryOperation =
  | Changing
  | 'list_conversations'
  | 'read_conversation'
  | 'delete_conversation'
  | 'follow_answer'
  | 'stop_answer';

/** The operations by which a page reads, follows and manages its owner's conversations. */
export function createHistoryOperations<User extends Identity>(
  runtime: Runtime<User>,
  runs: Runs,
  saved: SavedAnswers,
): Operations<HistoryOperation, User> {
  const { repository } = runs;

  const changing = <Name extends Changing>(
    change: (transaction: Transaction, body: BodyOf<Name>) => Promise<boolean>,
  ): Operation<Name> =>
    withUserMark<Changing>(async (body, context) => {
      const task = (transaction: Transaction): Promise<boolean> => change(transaction, body as BodyOf<Name>);
      return (await repository.editOwn(body.conversation, context, task)) ? {} : { missing: true };
    });

  return {
    list_conversations: withUserMark<'list_conversations'>(async ({ key = '' }, context) => {
      const owner = ownerOf(context);
      if (!owner) return { conversations: [], saved: [] };
      return {
        conversations: await repository.list.summaries(owner, key),
        saved: await saved.summaries(owner, key),
      };
    }),

    read_conversation: withUserMark<'read_conversation'>(async (body, context) => {
      const head = await runs.recoveredHead(body.conversation || (await idsFor(body, context)).conversation);
      // Someone else's conversation looks like one that was deleted, so that the page does not offer it again.
      if (!isOwn(head, context)) return head ? { deleted: true } : { missing: true };
      const { id: conversation, title, revision, turnCount } = head;
      if (body.revision === revision) return { unchanged: true };
      const end = Math.min(turnCount, body.before ?? turnCount);
      const turns: Turn[] = [];
      for await (const turn of repository.turns(head, Math.max(0, end - turnsPerPage), end))
        turns.push(forReader(turn));
      return { conversation, title, revision, turns };
    }),

    async follow_answer({ conversation, turn: index, answer, ...body }, context) {
      const { headers, signal } = context.request;
      const after = body.after ?? (Number.parseInt(headers.get('last-event-id') ?? '') || 0);
      const head = await runs.recoveredHead(conversation);
      const version = isOwn(head, context) && findVersion(await repository.turn(conversation, index), answer);
      if (!version) throw new Refusal(404, 'disconnected');
      if (isCostly(version)) await runtime.rates.admit('replaysPerMinute', context);
      const running = version.state === 'running';
      return followResponse({ conversation, index, answer, running, after }, signal, runs, runtime);
    },

    stop_answer: withUserMark<'stop_answer'>(async (body, context) => {
      if (body.request_id) return runs.stop((await idsFor(body, context)).answer);
      if (!body.conversation) throw malformed();
      const head = await repository.head(body.conversation);
      const running = isOwn(head, context) && head.running.find(({ answer }) => answer === body.answer);
      if (running) await runs.stop(running.answer);
    }),

    select_version: changing<'select_version'>((transaction, body) =>
      transaction.changeVersion(body.turn, body.answer, (version, turn) => {
        if (version.state === 'running') throw malformed();
        turn.current = version.id;
      }),
    ),

    save_input: changing<'save_input'>((transaction, body) =>
      transaction.saveInput(body.turn, body.answer, readerInput(body)),
    ),

    rename_conversation: changing<'rename_conversation'>(async (transaction, { title }) => {
      await transaction.rename(title);
      return true;
    }),

    delete_conversation: withUserMark<'delete_conversation'>(async ({ conversation }, context) => {
      await runs.erase(conversation, context);
    }),
  };
}
