import type { EventOf, WireEvent } from '../../wire/events.js';
import type { BodyOf } from '../../wire/operations.js';
import { currentVersion, editMark } from '../../wire/turn.js';
import { approvalEvent } from '../agent/approval.js';
import type { StoredMessage } from '../agent/with-files.js';
import {
  contextMessages,
  followUpRequest,
  historyBefore,
  liveNotes,
  userMessage,
  withNotes,
} from '../conversations/model-history.js';
import {
  findVersion,
  isOwn,
  type AnswerAddress,
  type Head,
  type StoredTurn,
} from '../conversations/records.js';
import { maxNotes, type Transaction } from '../conversations/transaction.js';
import type { FilePointer } from '../data/files.js';
import type { OperationContext } from '../http/operation.js';
import { minRandomLength, ownerMark, userMark } from '../http/owner.js';
import { Refusal } from '../http/refusal.js';
import type { Runs } from '../runs/runs.js';
import { sha256 } from '../stores/json.js';
import { endWait, type PausedAnswer } from './decisions.js';
import { completeFromReport, fromReport, isShorter } from './reported-turns.js';

type ChatBody = BodyOf<'chat'>;

export interface Sending {
  context: OperationContext;
  owner: string;
  ids: Awaited<ReturnType<typeof idsFor>>;
  contractVersion: string;
  /** Called once it is certain that the agent will be asked. It may refuse. Resolves to the message's files. */
  admit(head: Head): Promise<FilePointer[]>;
}

export interface BegunTurn {
  address: AnswerAddress;
  /** Absent if this request has been made before, so that its answer need only be followed. */
  fresh?: {
    head: Head;
    start: EventOf<'start'>;
    /** The answer's first events. */
    opening: WireEvent[];
    /** The answer that was waiting for approval until now. */
    paused: PausedAnswer | undefined;
    message: string;
    history: StoredMessage[];
    messages: StoredMessage[];
    /** The owner's conversations that are now past their limit. */
    surplus: string[];
  };
}

const serverMadeId = /^conv_[\da-f]{32}$/;

/**
 * The ids of the answer, and of a new conversation, that a chat request makes. They derive from its `request_id`,
 * so a page whose response was lost can ask again, stop the answer or find it.
 */
export async function idsFor(
  { request_id = '' }: { request_id?: string | undefined },
  { user }: OperationContext,
): Promise<{ answer: string; conversation: string }> {
  const request = request_id.length >= minRandomLength ? request_id : crypto.randomUUID();
  const digest = await sha256(JSON.stringify([user?.id, request]));
  return { answer: `ans_${digest.slice(0, 32)}`, conversation: `conv_${digest.slice(32)}` };
}

async function addVersion(
  transaction: Transaction,
  body: ChatBody,
  sending: Sending,
  runs: Runs,
): Promise<BegunTurn> {
  const { head } = transaction;
  const { context, ids } = sending;
  const { answer } = ids;
  const { after, transcript, approvals } = body;
  const origin = approvals ? 'action' : body.origin;
  const id = body.message_id || answer;
  const conversation = head.id;
  const stored = await transaction.recentTurn(id);
  const isRepeat = !!findVersion(stored, answer);
  if (stored && (isRepeat || origin))
    return { address: { conversation, index: stored.index, answer: isRepeat ? answer : stored.current } };

  const previous = after && !stored ? await transaction.recentTurn(after) : undefined;
  const pageHasMore = !previous || isShorter(currentVersion(previous), body.after_length ?? 0);
  // On this refusal the page sends its message again, with the turns that the server lacks.
  if (after && !stored && !transcript && pageHasMore) throw new Refusal(409, 'unavailable');

  const report = transcript?.find((turn) => turn.id === after);
  const completed =
    previous && report && completeFromReport(previous, report, conversation) ? [previous] : [];
  const missing = stored ? [] : (transcript ?? []).filter((turn) => !head.recent.includes(turn.id));
  const reported = missing.map((turn, at) => fromReport(turn, conversation, head.turnCount + at));
  const retried = stored ?? (reported.at(-1)?.id === id ? reported.pop() : undefined);
  const index = retried?.index ?? head.turnCount + reported.length;
  const empty = { versions: [], actions: {}, notes: [] };
  const turn: StoredTurn = retried ?? {
    id,
    at: Date.now(),
    origin,
    index,
    scope: answer,
    current: answer,
    ...empty,
  };

  const before =
    previous?.index === index - 1 ? previous : index ? await transaction.turn(index - 1) : undefined;
  const paused = endWait(before, turn, approvals);
  const decided =
    paused?.approvals.filter(({ approved }) => paused.turn === before && approved !== undefined) ?? [];
  await transaction.touch();
  const files = await sending.admit(head);

  const isFollowUp = turn.origin === 'action';
  const message = isFollowUp ? '' : body.message;
  const start = {
    type: 'start',
    id: answer,
    render_contract_version: sending.contractVersion,
    conversation,
    owner: await ownerMark(conversation, context.user),
    user: await userMark(context.user),
    turn: index,
    scope: turn.scope,
    at: Date.now(),
    edit: editMark(turn, message),
    time_zone: context.timeZone,
    locale: context.locale,
  } as const;
  const asked = isFollowUp ? followUpRequest() : userMessage(message, files);
  // After a decision the agent goes on from its calls' results, so nothing may come between.
  const messages = decided.length ? [] : [...contextMessages(historyBefore(head, index), context), asked];
  const opening = [start, ...decided.map(approvalEvent)];
  turn.versions.push({
    id: answer,
    message,
    attachments: files.length ? files.map(({ file }) => file) : undefined,
    state: 'running',
    length: 0,
    events: opening,
    messages,
    parts: files.map(({ key }) => key),
  });
  if (!decided.length)
    turn.notes = [...turn.notes, ...head.notes.splice(0), ...liveNotes(head, body.live)].slice(-maxNotes);

  for (const other of head.running) if (other.index === index) await runs.stop(other.answer);
  head.running.push({ index, answer });
  const changed = new Set([...completed, ...(paused ? [paused.turn] : []), ...reported, turn]);
  const surplus = await transaction.saveMessage(...changed);
  const history = [...historyBefore(head, index), ...withNotes(turn.notes, [])];
  return {
    address: { conversation, index, answer },
    fresh: { head, start, opening, paused, message, history, messages: [...messages], surplus },
  };
}

/** Records a message, or a retry of one. An id that is someone else's, or was erased, starts a new conversation. */
export async function beginTurn(body: ChatBody, sending: Sending, runs: Runs): Promise<BegunTurn> {
  const { context, owner, ids } = sending;
  const { conversation = '', key = '' } = body;
  const beginIn = (id: string, request: ChatBody, mayCreate: boolean): Promise<BegunTurn | undefined> =>
    runs.repository.edit(
      id,
      async (transaction) => {
        const { head } = transaction;
        if (!isOwn(head, context)) return undefined;
        await runs.recover(transaction);
        // One that had no owner becomes the visitor's when they next write in it.
        if (/^(conversation|address):/.test(head.holder) && owner.startsWith('visitor:')) head.holder = owner;
        return addVersion(transaction, request, sending, runs);
      },
      mayCreate ? { user: context.user?.id ?? null, holder: owner, key } : undefined,
    );

  const isServerMade = serverMadeId.test(conversation);
  // What the page shows of an erased conversation, or of someone else's, must not enter the new one.
  const inNew = isServerMade ? { ...body, after: undefined, transcript: undefined } : body;
  // A conversation that the store has lost keeps its id, so that every tab that has it restores the same one.
  const begun =
    (conversation ? await beginIn(conversation, body, isServerMade && !!body.after) : undefined) ??
    (await beginIn(ids.conversation, inNew, true));
  if (!begun) throw new Refusal(410, 'failed');
  return begun;
}
