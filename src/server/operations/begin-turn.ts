import { currentVersion, mergeInput, outcomeOf, settleVersion } from '../../answer/turn.js';
import type { EventOf } from '../../wire/events.js';
import {
  contextMessages,
  followUpRequest,
  historyBefore,
  reportedMessages,
  userMessage,
  withNotes,
} from '../agent/prompt.js';
import { ownerMark, userMark } from '../conversations/caller.js';
import { isOwn, maxNotes, type Conversations } from '../conversations/conversations.js';
import type {
  FilePointer,
  Head,
  StoredEvent,
  StoredMessage,
  StoredTurn,
  StoredVersion,
} from '../conversations/records.js';
import type { Identity } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';
import { liveNotes } from '../present/live-notes.js';
import type { ChatRequest, ReportedTurn } from './request.js';

export interface Sender {
  user: Identity | undefined;
  holder: string;
  /** The id of the answer, and that of the conversation if a new one is needed. */
  ids: { answer: string; conversation: string };
  version: string;
  /** Called once it is certain that the model will be asked. It may refuse. Resolves to the message's files. */
  admit(head: Head): Promise<FilePointer[]>;
}

export interface OpenTurn {
  head: Head;
  index: number;
  /** The id of the answer to follow. */
  answer: string;
  /** Absent if this request has been made before, so that its answer need only be followed. */
  fresh?: {
    start: EventOf<'start'>;
    /** What the model is given before the message. */
    history: StoredMessage[];
    /** The message, and all that the model adds. */
    messages: StoredMessage[];
    parts: string[];
  };
}

const madeHere = /^conv_[\da-f]{32}$/;

/** The page shows turns that the server lacks. It sends its message again, with those. */
const lacksTurns = (): Refusal => new Refusal(409, 'unavailable');

function reportedTurn(
  { id, at, origin, message, scope, answer, events: given, input }: ReportedTurn,
  head: Head,
  index: number,
): StoredTurn {
  const start = { type: 'start', id: answer, conversation: head.id, turn: index, scope, at } as const;
  const content = given.filter(({ type }) => type !== 'start' && type !== 'end');
  const events: StoredEvent[] = [
    start,
    ...content,
    given.find(({ type }) => type === 'end') ?? { type: 'end' },
  ];
  const refused = events.some((event) => event.type === 'error' && event.code === 'blocked');
  const messages = refused ? [] : reportedMessages(message, events);
  const version: StoredVersion = { id: answer, message, ...outcomeOf(events), events, messages, parts: [] };
  mergeInput(version, input);
  return {
    id,
    at,
    origin,
    index,
    scope,
    versions: [version],
    current: answer,
    actions: input.actions ?? {},
    notes: [],
  };
}

/** The end of an answer can reach its reader and not the store, if that is down or the process is killed. */
const isShorter = ({ state, length }: StoredVersion, shown: number): boolean =>
  state !== 'whole' && length < shown;

/** Takes the page's word for an answer of which it has more. Returns whether it had. */
function complete(turn: StoredTurn, { versions: [reported] }: StoredTurn): boolean {
  const version = turn.versions.find(({ id }) => id === reported!.id);
  if (!version || !isShorter(version, reported!.length)) return false;
  settleVersion(turn, Object.assign(version, reported, { parts: version.parts, message: version.message }));
  return true;
}

async function addVersion(
  conversations: Conversations,
  head: Head,
  chat: ChatRequest,
  sender: Sender,
): Promise<OpenTurn> {
  const { archive } = conversations;
  const { answer } = sender.ids;
  const { origin, messageId: id = answer, after, transcript } = chat;
  const stored = await archive.recentTurn(head, id);
  if (stored?.versions.some((version) => version.id === answer)) return { head, index: stored.index, answer };
  if (stored && origin) return { head, index: stored.index, answer: stored.current };
  const previous = after && !stored ? await archive.recentTurn(head, after) : undefined;
  if (after && !stored && !transcript && (!previous || isShorter(currentVersion(previous), chat.afterLength)))
    throw lacksTurns();
  await archive.touch(head);
  const files = await sender.admit(head);
  const report = transcript?.find((turn) => turn.id === after);
  const completed =
    previous && report && complete(previous, reportedTurn(report, head, previous.index)) ? [previous] : [];

  const missing = stored ? [] : (transcript ?? []).filter((turn) => !head.recent.includes(turn.id));
  const reported = missing.map((turn, at) => reportedTurn(turn, head, head.turnCount + at));
  const retried = stored ?? (reported.at(-1)?.id === id ? reported.pop() : undefined);
  const index = retried?.index ?? head.turnCount + reported.length;
  const turn = retried ?? {
    id,
    at: Date.now(),
    origin,
    index,
    scope: answer,
    versions: [],
    current: answer,
    actions: {},
    notes: [],
  };
  const [owner, user] = await Promise.all([ownerMark(head.id, sender.user), userMark(sender.user)]);
  const stamp = { id: answer, render_contract_version: sender.version, conversation: head.id };
  const start = {
    type: 'start',
    ...stamp,
    owner,
    user,
    turn: index,
    scope: turn.scope,
    at: Date.now(),
  } as const;
  const isFollowUp = turn.origin === 'action';
  const message = isFollowUp ? '' : chat.message;
  const asked = isFollowUp ? followUpRequest() : userMessage(message, files);
  const messages = [...contextMessages(historyBefore(head, index), chat.page), asked];
  const parts = files.map(({ key }) => key);
  turn.versions.push({
    id: answer,
    message,
    attachments: files.length ? files.map(({ file }) => file) : undefined,
    state: 'running',
    length: 0,
    events: [start],
    messages,
    parts,
  });
  turn.notes = [...turn.notes, ...head.notes.splice(0), ...liveNotes(head, chat.live)].slice(-maxNotes);

  for (const other of head.running) if (other.index === index) await conversations.stop(other.answer);
  head.running.push({ index, answer });
  await archive.save(head, ...completed, ...reported, turn);
  const history = [...historyBefore(head, index), ...withNotes(turn.notes, [])];
  return { head, index, answer, fresh: { start, history, messages: [...messages], parts: [...parts] } };
}

/** Records a message, or a retry of one. An id that is another user's, or was erased, starts a new conversation. */
export async function beginTurn(
  conversations: Conversations,
  chat: ChatRequest,
  sender: Sender,
): Promise<OpenTurn> {
  const { archive } = conversations;
  const { user, holder, ids } = sender;
  const openIn = (id: string, request: ChatRequest): Promise<OpenTurn | undefined> =>
    archive.edit(id, async (stored) => {
      // A conversation that is gone keeps its id, so that every tab that has it restores the same one.
      const mayCreate = id === ids.conversation || (madeHere.test(id) && request.after);
      if (stored ? !isOwn(stored, user) : !mayCreate) return undefined;
      const head = stored
        ? await conversations.recover(stored)
        : archive.create(id, { user: user?.id ?? null, holder, key: chat.key });
      // A conversation of format 1 joins a visitor's list when the visitor next writes in it.
      if (head.holder.startsWith('conversation:')) head.holder = holder;
      return addVersion(conversations, head, request, sender);
    });

  // What the page showed to someone else must not enter this user's conversation.
  const sameUser = !chat.user || chat.user === (await userMark(user));
  const alone = { ...chat, after: undefined, transcript: undefined };
  const known = chat.conversation && madeHere.test(chat.conversation);
  const open =
    (sameUser && chat.conversation ? await openIn(chat.conversation, chat) : undefined) ??
    (await openIn(ids.conversation, sameUser && !known ? chat : alone));
  if (!open) throw new Refusal(410, 'failed');
  return open;
}
