import type { Schema } from '../../../registry/schema.js';
import type { OfferedAction, OfferedData } from '../../../registry/tool/offer.js';
import { isObject, type JsonObject } from '../../parse/json.js';
import type { Limits } from '../http/limits.js';
import { Refusal } from '../http/refusal.js';

export interface ChatRequest {
  message: string;
  messageId: string | undefined;
  conversation: string | undefined;
  /** The blocks that the page can draw. */
  kinds: string[] | undefined;
  /** What the page supplies itself. It is only described to the model, and grants nothing. */
  data: Record<string, OfferedData>;
  actions: Record<string, OfferedAction>;
}

const maxIdLength = 128;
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

function readData({ headers }: JsonObject): OfferedData | undefined {
  return isStrings(headers) ? { headers } : undefined;
}

function readAction({ description, params }: JsonObject): OfferedAction | undefined {
  if (typeof description !== 'string') return undefined;
  // On one line, so that it cannot pose as further entries of the list that the model reads.
  return {
    description: description.replace(/\s+/g, ' '),
    params: isObject(params) ? (params as Schema) : undefined,
  };
}

function readId(value: unknown): string | undefined {
  if (value == null || value === '') return undefined;
  if (typeof value !== 'string' || value.length > maxIdLength) throw new Refusal(400, 'failed');
  return value;
}

export function readChatRequest(body: Record<string, unknown>, limits: Limits): ChatRequest {
  const { message, kinds } = body;
  if (typeof message !== 'string' || !message.trim() || (kinds != null && !isStrings(kinds)))
    throw new Refusal(400, 'failed');
  if (message.length > limits.messageLength) throw new Refusal(413, 'message_too_long');
  return {
    message,
    messageId: readId(body.message_id),
    conversation: readId(body.conversation),
    kinds: kinds ?? undefined,
    data: readOffer(body.data, limits.pageOfferLength, readData),
    actions: readOffer(body.actions, limits.pageOfferLength, readAction),
  };
}
