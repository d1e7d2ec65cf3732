import type { DataSet } from '../../../registry/definition.js';
import { snapshotFormat, type Snapshot } from '../../answer/snapshot.js';
import {
  currentVersion,
  type Attachment,
  type Rating,
  type TurnOrigin,
  type Version,
} from '../../answer/turn.js';
import type { FilePart, Usage } from '../../model/model.js';
import type { WireEvent } from '../../wire/events.js';
import { fileKey, readFile } from '../data/attachments.js';
import { readJson } from '../stores/json.js';
import type { Store } from '../stores/store.js';
import { isOwn, type Conversations } from './conversations.js';
import type { ConversationSummary } from './holders.js';
import type { StoredEvent, StoredTurn } from './records.js';

export interface ConversationTurn {
  /** The message's id. */
  id: string;
  at: number;
  /** `form` if a form wrote the message. `action` if an action's result asked for the turn, which then has none. */
  origin?: TurnOrigin;
  message: string;
  attachments: Attachment[];
  state: Version['state'];
  rating: Rating | undefined;
  comment: string | undefined;
  /** The version that the reader sees, for `<genui-stream>`'s `value`. */
  answer: Snapshot;
}

/** A turn whose answer has just ended. */
export interface FinishedTurn extends ConversationTurn {
  /** Each call of one of the app's tools, with what the model was told of it. */
  tools: { name: string; input: unknown; result: string; failed: boolean }[];
  /** Of all its model calls. */
  usage: Usage;
}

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
  /** Erases one conversation with its data sets and files or, without `id`, all of the user's. */
  erase(user: string, id?: string): Promise<void>;
}

export async function toConversationTurn(store: Store, turn: StoredTurn): Promise<ConversationTurn> {
  const {
    message,
    attachments = [],
    state,
    rating,
    comment,
    events: stored,
    results = [],
    views = {},
    values,
  } = currentVersion(turn);
  const withRows = async (event: StoredEvent): Promise<WireEvent[]> => {
    if (!('key' in event)) return [event];
    const data = await readJson<DataSet>(store, event.key);
    return data ? [{ type: 'data', name: event.name, ...data }] : [];
  };
  const events = [...(await Promise.all(stored.map(withRows))).flat(), ...results];
  const answer = {
    genui_snapshot: snapshotFormat,
    events,
    views,
    actions: turn.actions,
    ...(values && { values }),
  };
  const { id, at, origin } = turn;
  return { id, at, ...(origin && { origin }), message, attachments, state, rating, comment, answer };
}

export function createConversationsApi(conversations: Conversations, store: Store): ConversationsApi {
  const { archive } = conversations;
  const list: ConversationsApi['list'] = async (user) =>
    (await archive.holders.list(`user:${user}`)).map(({ id, title, updated }) => ({ id, title, updated }));
  return {
    list,
    async read(user, id) {
      const head = await conversations.find(id);
      if (!isOwn(head, { id: user })) return undefined;
      const turns: ConversationTurn[] = [];
      for await (const turn of archive.turns(head)) turns.push(await toConversationTurn(store, turn));
      return { id, title: head.title, updated: head.updated, turns };
    },
    file: async (user, id) => readFile(store, await fileKey(`user:${user}`, id)),
    async erase(user, only) {
      if (!only) await archive.holders.empty('files', `user:${user}`);
      for (const id of only ? [only] : (await list(user)).map((one) => one.id))
        if (!(await conversations.erase(id, { id: user }))) await archive.holders.remove(`user:${user}`, id);
    },
  };
}
