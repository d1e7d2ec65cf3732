import { currentVersion, type Turn, type Version } from '../../answer/turn.js';
import type { WireEvent } from '../../wire/events.js';
import { holderOf, idsFor, ownerMark, userMark } from '../conversations/caller.js';
import { applyInput, isOwn, type Conversations } from '../conversations/conversations.js';
import type { Head, StoredTurn, StoredVersion } from '../conversations/records.js';
import { malformed, readCount, readName, readOptionalName, readText, type Body } from '../http/fields.js';
import type { Identity, Operation, OperationContext } from '../http/operation.js';
import type { RateLimiter } from '../http/rate-limit.js';
import { Refusal } from '../http/refusal.js';
import type { Settings } from '../http/settings.js';
import { followResponse } from '../runs/follow.js';
import { readInput } from './request.js';

const turnsPerPage = 20;
/** An answer longer than this, in characters, is left for the page to fetch by itself. */
const maxInlineLength = 50_000;

const isInline = ({ state, events }: StoredVersion): boolean =>
  state !== 'running' &&
  !events.some((event) => 'key' in event) &&
  JSON.stringify(events).length <= maxInlineLength;

/** A turn as its reader may have it: nothing of the model's history, and the events of its current version only. */
function forReader(turn: StoredTurn): Turn {
  const { id, at, origin, index, scope, current, actions } = turn;
  const versions = turn.versions.map((version): Version => {
    const { id, message, attachments, rating, state, length, views, values, results } = version;
    const events =
      version === currentVersion(turn) && isInline(version) ? (version.events as WireEvent[]) : undefined;
    return { id, message, attachments, rating, state, length, views, values, results, events };
  });
  return { id, at, origin, index, scope, current, actions, versions };
}

/** The operations by which a page reads, follows and manages its user's conversations. */
export function createHistoryOperations<User extends Identity>(
  settings: Settings & { identify?: unknown },
  conversations: Conversations,
  rates: RateLimiter<User>,
  /** What the chat may offer its reader. */
  features: object,
): Record<string, Operation<User>> {
  const { archive } = conversations;
  const notFound = (): Refusal => new Refusal(404, 'disconnected');

  /** Every answer names the user, so that a page notices when that is someone else. */
  const asJson =
    (operation: (body: Body, context: OperationContext<User>) => Promise<object | void>): Operation<User> =>
    async (body, context) => {
      if (settings.identify && !context.user) throw new Refusal(401, 'forbidden');
      return Response.json({ user: await userMark(context.user), ...(await operation(body, context)) });
    };

  const changing = (task: (head: Head, body: Body) => Promise<unknown>): Operation<User> =>
    asJson(async (body, { user }) => {
      const found = await conversations.change(
        readName(body.conversation),
        user,
        async (head) => (await task(head, body)) !== false,
      );
      return found ? {} : { missing: true };
    });

  return {
    async owner({ conversation }, { user }) {
      const owner = await ownerMark(readOptionalName(conversation) ?? '', user);
      return Response.json({
        owner: owner ?? null,
        user: await userMark(user),
        identifies: !!settings.identify,
        ...features,
      });
    },

    list_conversations: asJson(async (body, context) => {
      const holder = holderOf(body, context);
      const all = holder ? await archive.holders.list(holder) : [];
      const own = all.filter(({ key }) => key === (readOptionalName(body.key) ?? ''));
      return { conversations: own.map(({ id, title, updated }) => ({ id, title, updated })) };
    }),

    read_conversation: asJson(async (body, context) => {
      const head = await conversations.find(
        readOptionalName(body.conversation) ?? (await idsFor(body, context)).conversation,
      );
      // Another user's conversation looks like one that was deleted, so that the page does not offer it again.
      if (!isOwn(head, context.user)) return head ? { deleted: true } : { missing: true };
      const { id: conversation, title, revision, turnCount } = head;
      if (body.revision === revision) return { unchanged: true };
      const end = Math.min(turnCount, readCount(body.before ?? turnCount));
      const turns: Turn[] = [];
      for await (const turn of archive.turns(head, Math.max(0, end - turnsPerPage), end))
        turns.push(forReader(turn));
      return { conversation, title, revision, turns };
    }),

    async follow_answer(body, context) {
      const { user, request } = context;
      if (settings.identify && !user) throw new Refusal(401, 'forbidden');
      const address = {
        conversation: readName(body.conversation),
        index: readCount(body.turn),
        answer: readName(body.answer),
      };
      const after = readCount(body.after ?? Number(request.headers.get('last-event-id')));
      const head = await conversations.find(address.conversation);
      const turn = isOwn(head, user) ? await archive.turn(head, address.index) : undefined;
      const version = turn?.versions.find(({ id }) => id === address.answer);
      if (!version) throw notFound();
      if (version.events.some((event) => 'key' in event) || version.state === 'running')
        await rates.admit('replaysPerMinute', context);
      return followResponse(
        conversations,
        settings,
        { ...address, running: version.state === 'running' },
        after,
        request,
      );
    },

    stop_answer: asJson(async (body, context) => {
      if (body.request_id) return conversations.stop((await idsFor(body, context)).answer);
      const head = await archive.head(readName(body.conversation));
      const running = isOwn(head, context.user) && head.running.find(({ answer }) => answer === body.answer);
      if (running) await conversations.stop(running.answer);
    }),

    select_version: changing((head, { turn, answer }) =>
      conversations.changeVersion(head, readCount(turn), readName(answer), (stored, version) => {
        if (version.state === 'running') throw malformed();
        stored.current = version.id;
      }),
    ),

    save_input: changing((head, body) => {
      const input = readInput(body);
      return conversations.changeVersion(head, readCount(body.turn), readName(body.answer), (turn, version) =>
        applyInput(turn, version, input),
      );
    }),

    rename_conversation: changing((head, { title }) => conversations.rename(head, readText(title))),

    delete_conversation: asJson(async (body, context) => {
      const id = readName(body.conversation);
      const holder = holderOf(body, context);
      // One that the memory store has dropped is still in the list.
      if (!(await conversations.erase(id, context.user)) && holder) await archive.holders.remove(holder, id);
    }),
  };
}
