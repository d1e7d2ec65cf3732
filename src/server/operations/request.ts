import type { Schema } from '../../../registry/schema/schema.js';
import type { OfferedAction, OfferedData } from '../../../registry/tool/offer.js';
import { maxLiveReports, longestLiveReport, type TurnOrigin } from '../../answer/turn.js';
import { longestColumnText } from '../../data/describe-data.js';
import { isObject, type JsonObject } from '../../parse/json.js';
import { isWireEvent, type WireEvent } from '../../wire/events.js';
import type { SavedInput } from '../conversations/conversations.js';
import { malformed, readCount, readName, readOptionalName, readText, type Body } from '../http/fields.js';
import type { Limits } from '../http/limits.js';
import { Refusal } from '../http/refusal.js';
import type { LiveReport } from '../present/live-notes.js';

export interface ReportedTurn {
  id: string;
  at: number;
  origin: TurnOrigin | undefined;
  message: string;
  scope: string;
  answer: string;
  events: WireEvent[];
  input: SavedInput;
}

export interface ChatRequest {
  message: string;
  messageId: string | undefined;
  /** Set on the first sending of a turn that any tab may begin. If one has, its answer is followed. */
  origin: TurnOrigin | undefined;
  conversation: string | undefined;
  /** The page's `storage-key`. */
  key: string;
  /** The mark of the user whom the page takes to be signed in. */
  user: string | undefined;
  /** The id of the turn that the page shows last, of those that it has sent. */
  after: string | undefined;
  /** How much of that turn's answer it shows. */
  afterLength: number;
  /** Turns that the page has and the server lacks. Nothing in them is trusted. */
  transcript: ReportedTurn[] | undefined;
  /** The blocks that the page can draw. */
  kinds: string[] | undefined;
  /** The hosts that the page lets links and images use, if it has said. */
  linkHosts: string[] | undefined;
  imageHosts: string[] | undefined;
  /** What the page supplies itself. It is only described to the model, and grants nothing. */
  data: Record<string, OfferedData>;
  actions: Record<string, OfferedAction>;
  live: LiveReport[];
  /** The ids of its files. */
  attachments: string[];
  page: Record<string, unknown> | undefined;
}

const maxHosts = 50;
const maxReportedTurns = 500;
const offeredName = /^[\p{L}\p{N}][\p{L}\p{N} _.:/-]{0,63}$/u;

const isStrings = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

function jsonLength(value: unknown): number {
  try {
    return JSON.stringify(value).length;
  } catch {
    // It is nested too deeply to print.
    return Infinity;
  }
}

/** The well-formed entries of `announced` that fit in `budget` characters. */
function readOffer<Entry>(
  announced: unknown,
  budget: number,
  read: (entry: JsonObject) => Entry | undefined,
): Record<string, Entry> {
  const offer: Record<string, Entry> = {};
  for (const [name, value] of Object.entries(isObject(announced) ? announced : {})) {
    const entry = offeredName.test(name) && isObject(value) ? read(value) : undefined;
    const length = entry ? jsonLength([name, entry]) : Infinity;
    if (!entry || length === Infinity || length > budget) continue;
    budget -= length;
    offer[name] = entry;
  }
  return offer;
}

/** Descriptions of columns take only the room that the names leave, so that none crowds a set out. */
function readData(announced: unknown, budget: number): Record<string, OfferedData> {
  const sets = readOffer<OfferedData>(announced, budget, ({ headers }) =>
    isStrings(headers) ? { headers } : undefined,
  );
  budget -= jsonLength(sets);
  for (const [name, set] of Object.entries(sets)) {
    const { columns, row_count } = (announced as Record<string, JsonObject>)[name]!;
    if (Number.isInteger(row_count)) set.rowCount = row_count as number;
    if (isStrings(columns) && (budget -= jsonLength(columns)) >= 0)
      set.columns = columns.map((text) => text.slice(0, longestColumnText).replace(/\s+/g, ' '));
  }
  return sets;
}

function readLive(value: unknown): LiveReport[] {
  return (Array.isArray(value) ? value.slice(-maxLiveReports) : []).flatMap((report) => {
    const { message, shows } = Object(report) as Body;
    const isWhole = typeof message === 'string' && typeof shows === 'string';
    return isWhole ? { message: message.slice(0, 80), shows: shows.slice(0, longestLiveReport) } : [];
  });
}

function readAction({ description, params }: JsonObject): OfferedAction | undefined {
  if (typeof description !== 'string') return undefined;
  // On one line, so that it cannot pose as further entries of the list that the model reads.
  return {
    description: description.replace(/\s+/g, ' '),
    params: isObject(params) ? (params as Schema) : undefined,
  };
}

const readHosts = (value: unknown): string[] | undefined =>
  isStrings(value) ? value.filter((host) => /^[\w*.:[\]-]{1,100}$/.test(host)).slice(0, maxHosts) : undefined;

const readRecord = (value: unknown): Record<string, unknown> | undefined => {
  if (value != null && (!isObject(value) || jsonLength(value) === Infinity)) throw malformed();
  return value ?? undefined;
};

function readEvents(value: unknown): WireEvent[] {
  if (!Array.isArray(value) || jsonLength(value) === Infinity) throw malformed();
  // A stored event with a `key` stands for what the store holds there, which a page must never name.
  return value.filter((event) => isWireEvent(event) && !('key' in event));
}

export function readInput({ views, values, results, actions }: Body): SavedInput {
  return {
    views: readRecord(views),
    values: readRecord(values),
    actions: readRecord(actions),
    results: results == null ? undefined : readEvents(results).filter((event) => event.type === 'block'),
  };
}

const readOrigin = (value: unknown): TurnOrigin | undefined =>
  value === 'form' || value === 'action' ? value : undefined;

function readTranscript(value: unknown): ReportedTurn[] | undefined {
  if (value == null) return undefined;
  if (!Array.isArray(value) || value.length > maxReportedTurns || !value.every(isObject)) throw malformed();
  return value.map((turn) => ({
    id: readName(turn.id),
    at: Number(turn.at) || Date.now(),
    origin: readOrigin(turn.origin),
    message: readText(turn.message),
    scope: readName(turn.scope),
    answer: readName(turn.answer),
    events: readEvents(turn.events),
    input: readInput(turn),
  }));
}

export function readChatRequest(body: Record<string, unknown>, limits: Limits): ChatRequest {
  const { message, kinds } = body;
  const attachments = body.attachments ?? [];
  if (typeof message !== 'string' || !isStrings(attachments) || (kinds != null && !isStrings(kinds)))
    throw malformed();
  if (!message.trim() && !attachments.length) throw malformed();
  if (message.length > limits.messageLength) throw new Refusal(413, 'message_too_long');
  const page = readRecord(body.context);
  if (page && jsonLength(page) > limits.pageOfferLength)
    throw Object.assign(new Refusal(413, 'unavailable'), {
      cause: new RangeError(
        `The chat's context is longer than limits.pageOfferLength (${limits.pageOfferLength}).`,
      ),
    });
  return {
    message,
    attachments: attachments.map(readName),
    page,
    messageId: readOptionalName(body.message_id),
    origin: readOrigin(body.origin),
    conversation: readOptionalName(body.conversation),
    key: readOptionalName(body.key) ?? '',
    user: readOptionalName(body.user),
    after: readOptionalName(body.after),
    afterLength: readCount(body.after_length ?? 0),
    transcript: readTranscript(body.transcript),
    linkHosts: readHosts(body.link_hosts),
    imageHosts: readHosts(body.image_hosts),
    kinds: kinds ?? undefined,
    data: readData(body.data, limits.pageOfferLength),
    live: readLive(body.live),
    actions: readOffer(body.actions, limits.pageOfferLength, readAction),
  };
}
