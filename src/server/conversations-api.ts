import type { FilePart } from '../model/model.js';
import type { ConversationSummary } from '../wire/operations.js';
import { eraseActionRecords } from './actions/ledger.js';
import { toConversationTurn, type ConversationTurn } from './conversations/conversation-turn.js';
import { isOwn } from './conversations/records.js';
import { fileKey, readFile } from './data/files.js';
import type { Identity } from './http/operation.js';
import type { Runs } from './runs/runs.js';
import type { Runtime } from './runtime.js';
import type { SavedAnswers } from './saved/saved-answers.js';

export interface Conversation extends ConversationSummary {
  turns: ConversationTurn[];
}

/** For the app's own server code. Each takes the id that `identify` gives. */
export interface ConversationsApi {
  /** The latest first. */
  list(user: string): Promise<ConversationSummary[]>;
  read(user: string, id: string): Promise<Conversation | undefined>;
  /** One of a turn's attachments, by its id. */
  file(user: string, id: string): Promise<FilePart | undefined>;
  /** Erases one conversation with its data sets and files or, without `id`, all that is kept of the user. */
  erase(user: string, id?: string): Promise<void>;
}

export function createConversationsApi<User extends Identity>(
  { store, setQuota, fileQuota }: Runtime<User>,
  runs: Runs,
  saved: SavedAnswers,
): ConversationsApi {
  const { repository } = runs;
  return {
    list: (user) => repository.list.summaries(`user:${user}`),

    async read(user, id) {
      const head = await runs.recoveredHead(id);
      if (!isOwn(head, { user: { id: user } })) return undefined;
      const turns: ConversationTurn[] = [];
      for await (const turn of repository.turns(head)) turns.push(await toConversationTurn(store, turn));
      return { id, title: head.title, updated: head.updated, turns };
    },

    file: async (user, id) => readFile(store, await fileKey(`user:${user}`, id)),

    async erase(user, only) {
      const stopped: string[] = [];
      for (const id of only ? [only] : await repository.list.ids(`user:${user}`))
        stopped.push(...(await runs.erase(id, { user: { id: user } })));
      // An answer writes its log until it has ended.
      await runs.untilEnded(stopped);
      if (only) return;
      await saved.erase(`user:${user}`);
      await fileQuota.erase(`user:${user}`);
      for (const owner of [`user:${user}`, `mcp:${user}`]) await setQuota.erase(owner);
      await eraseActionRecords(store, user);
      await store.purge?.();
    },
  };
}
