import { mostRequests, type DataReplies } from '../data/query/request.js';
import { maxChecks, type Outcome, type Question, type Verdict } from './action-protocol.js';
import {
  byName,
  list,
  object,
  oneOf,
  optional,
  schema,
  type BodySchema,
  type Fields,
  type ObjectOf,
  type ValueOf,
} from './body-schema.js';
import type { Attachment, Turn } from './turn.js';

const text = schema<string>({ type: 'string' });
const id = schema<string>({ type: 'string', minLength: 1, maxLength: 256 });
/** An empty one counts as absent. */
const optionalId = optional(schema<string>({ type: 'string', maxLength: 256 }));
const number = schema<number>({ type: 'number' });
const count = schema<number>({ type: 'integer', minimum: 0, maximum: Number.MAX_SAFE_INTEGER });
const anything = schema<unknown>({});
const record = schema<Record<string, unknown>>({ type: 'object' });

/** Any request may say who sends it. */
const sender = {
  /** The browser's random id. It owns the conversations of someone who is not signed in. */
  visitor: optionalId,
  /** The mark of the user whom the page takes to be signed in. If that is someone else now, the reply is 412. */
  user: optionalId,
};

const answerAddress = { conversation: id, turn: count, answer: id };

const readerInput = {
  views: optional(record),
  values: optional(record),
  actions: optional(record),
  results: optional(list(anything)),
};

const origin = optional(oneOf('form', 'action'));

const chat = {
  message: text,
  /** The same on a retry or an edit, which adds a version to that turn. */
  message_id: optionalId,
  /** Random. Sent again, it gets the same answer. */
  request_id: optionalId,
  /** Set on the first sending of a turn that any tab may begin. If one has, its answer is followed. */
  origin,
  conversation: optionalId,
  /** The chat's `storage-key`. */
  key: optionalId,
  /** With the origin `action`: the reader's decision on each call that the last answer waits on, by its id. */
  approvals: optional(byName(schema<boolean>({ type: 'boolean' }))),
  /** The ids of the message's files. */
  attachments: optional(list(id)),
  context: optional(record),
  /** The reader's IANA time zone, and the page's language. */
  time_zone: optionalId,
  locale: optionalId,

  /** The id of the page's last turn, and how much of its answer the page has. */
  after: optionalId,
  after_length: optional(count),
  /** Turns that the page has and the server lacks. */
  transcript: optional(
    list(
      object({
        id,
        at: optional(number),
        origin,
        message: text,
        scope: id,
        answer: id,
        events: list(anything),
        ...readerInput,
      }),
      500,
    ),
  ),

  /** What the page can draw, allows and supplies. It is described to the model, and grants nothing. */
  kinds: optional(list(text)),
  link_hosts: optional(list(text)),
  image_hosts: optional(list(text)),
  actions: optional(byName(object({ description: optional(text), params: optional(record) }))),
  data: optional(
    byName(object({ headers: list(text), row_count: optional(count), columns: optional(list(text)) })),
  ),
  /** What the latest live answers show, each with the message that it answers. */
  live: optional(list(object({ message: text, shows: text }))),
};

const actionCall = {
  type: text,
  params: optional(anything),
  key: id,
  open: optional(schema<string[]>(list(text).json)),
  age: optional(number),
  answered_at: optional(number),
};

const receipt = object({ turn: count, answer: id, action: id, block: optional(text), label: text });

export interface ConversationSummary {
  id: string;
  title: string;
  /** When its last message was sent, in milliseconds since 1970. */
  updated: number;
}

/** A reply names the signed-in user by their mark, so that a page notices when that is someone else. */
interface Marked {
  user?: string | undefined;
}

/** With `missing`, the server has no such conversation or answer, and changed nothing. */
type Changed = Marked & { missing?: true };

/** What the handler offers the reader. */
export interface Features {
  /** The media types that may be attached. */
  attachments?: readonly string[];
  feedback?: boolean;
  saving?: boolean;
  sharing?: boolean;
}

export interface SavedSummary extends ConversationSummary {
  shared: boolean;
}

/** A saved answer, as its owner or a viewer gets it. */
export interface SavedAnswerInfo extends Marked {
  missing?: undefined;
  title: string;
  own: boolean;
  shared: boolean;
  /** For its owner, while it is shared: the id by which others read it. */
  link?: string | undefined;
  /** It holds rows from a tool or a file, which viewers get as they are. */
  shares_rows: boolean;
}

type OrMissing<Reply> = Reply | (Marked & { missing: true });

/** It has the last four fields, or else one of the first three. */
export interface ConversationPage extends Marked {
  missing?: true;
  deleted?: true;
  /** Its revision is the one that the request named. */
  unchanged?: true;
  conversation?: string;
  title?: string;
  revision?: number;
  turns?: Turn[];
}

const operation = <F extends Fields, Reply>(
  fields: F,
  reply: BodySchema<Reply>,
): { body: BodySchema<ObjectOf<typeof sender & F>>; reply: BodySchema<Reply> } => ({
  body: object<typeof sender & F>({ ...sender, ...fields }),
  reply,
});

const json = <Reply>(): BodySchema<Reply> => schema({});
/** A stream of events, the bytes of a file, or no content. */
const notJson = json<Response>();

/**
 * Everything that a page can ask of the endpoint, by the `op` of its POST. The server's validators are compiled from
 * this table. A page imports only its types.
 */
export const operations = {
  chat: operation(chat, notJson),
  follow_answer: operation({ ...answerAddress, after: optional(count) }, notJson),
  stop_answer: operation(
    { request_id: optionalId, conversation: optionalId, answer: optionalId },
    json<Marked>(),
  ),

  owner: operation(
    { conversation: optionalId },
    json<Marked & Features & { owner: string | null; identifies?: boolean }>(),
  ),
  list_conversations: operation(
    { key: optionalId },
    json<Marked & { conversations: ConversationSummary[]; saved?: SavedSummary[] }>(),
  ),
  read_conversation: operation(
    { conversation: optionalId, request_id: optionalId, before: optional(count), revision: optional(number) },
    json<ConversationPage>(),
  ),
  rename_conversation: operation({ conversation: id, title: text }, json<Changed>()),
  delete_conversation: operation({ conversation: id }, json<Marked>()),
  select_version: operation(answerAddress, json<Changed>()),
  save_input: operation({ ...answerAddress, ...readerInput }, json<Changed>()),
  rate_answer: operation(
    { ...answerAddress, rating: optional(oneOf('good', 'bad')), comment: optional(text) },
    json<Marked>(),
  ),

  save_answer: operation(
    { ...answerAddress, title: text, key: optionalId },
    json<OrMissing<Marked & { id: string }>>(),
  ),
  /** `id` is the owner's, or a link. The snapshot is what `<genui-stream>` takes as its `value`. */
  read_saved_answer: operation({ id }, json<OrMissing<SavedAnswerInfo & { snapshot: object }>>()),
  change_saved_answer: operation(
    { id, title: optional(text), shared: optional(schema<boolean>({ type: 'boolean' })) },
    json<OrMissing<SavedAnswerInfo>>(),
  ),
  delete_saved_answer: operation({ id }, json<Marked>()),

  /** Its fields are in the header `genui-upload`, and its body is the file. */
  upload: operation({ name: text }, json<Attachment>()),
  download: operation({ id }, notJson),

  check_actions: operation({ actions: list(object(actionCall), maxChecks) }, json<{ verdicts: Verdict[] }>()),
  prepare_action: operation(actionCall, json<Question | Outcome>()),
  run_action: operation(
    { ...actionCall, confirmation: optionalId, conversation: optionalId, receipt: optional(receipt) },
    json<Outcome>(),
  ),
  note_action: operation({ conversation: id, type: id, note: text }, notJson),

  /** Each of `queries` has `set` and `query`, or `tool` and `params`. */
  query: operation(
    {
      conversation: optionalId,
      time_zone: id,
      queries: list(
        object({
          set: optional(id),
          query: optional(anything),
          tool: optional(id),
          params: optional(anything),
        }),
        mostRequests,
      ),
    },
    json<DataReplies>(),
  ),

  metrics: operation({ records: list(anything, 50) }, notJson),
};

export type OperationName = keyof typeof operations;
export type BodyOf<Name extends OperationName> = ValueOf<(typeof operations)[Name]['body']>;
export type ReplyOf<Name extends OperationName> = ValueOf<(typeof operations)[Name]['reply']>;
