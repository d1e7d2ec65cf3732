import type { Cell, ColumnType } from '../../registry/definition.js';

/** With `approved`, an agent elsewhere was told to go on. With `unknown`, the call may or may not have taken effect. */
export type ApprovalState = 'waiting' | 'declined' | 'approved' | 'running' | 'done' | 'failed' | 'unknown';

/** The one event type. The server, the adapters and `<genui-stream>` all speak it. */
export type WireEvent =
  | {
      type: 'start';
      id?: string;
      render_contract_version?: string;
      /** What a chat sends back with its next message. */
      conversation?: string;
      /** Marks of the signed-in user: within this conversation, and across all. */
      owner?: string;
      user?: string;
      /** The answer's place in a conversation that the server keeps. It can then be followed and stopped by its id. */
      turn?: number;
      /** What the keys of its actions derive from. Every version of one turn has the same. By default, `id`. */
      scope?: string;
      /** When it was made, in milliseconds since 1970. It decides `today()` in a live answer. */
      at?: number;
      /** Set on the answer to an edited message, whose forms are not those of the other versions. */
      edit?: string;
      /** Its reader's IANA time zone, and the page's language. */
      time_zone?: string;
      locale?: string;
    }
  /** A piece of Markdown prose. */
  | { type: 'text'; delta: string }
  /** A piece of `generateUI` input. `id` tells calls apart. */
  | { type: 'tool_input'; delta: string; id?: string }
  /** Holds a place for a block that will come later. */
  | { type: 'reserve'; id: string; kind?: string; height?: number }
  /** Fills or replaces the slot with this id, or adds one. `block` is an object or its JSON text. */
  | { type: 'block'; id: string; block: unknown }
  /** The rows for a `data_ref`: arrays under `headers`, or objects. */
  | {
      type: 'data';
      name: string;
      headers?: string[];
      /** The type of each header's column. Without it, the cells decide. */
      types?: ColumnType[] | undefined;
      /** Its rows stay on the server. It can only be queried. */
      remote?: boolean | undefined;
      rows: (Cell[] | Record<string, Cell>)[];
    }
  /** Work on the server, such as a lookup. A later one with the same id takes its place. */
  | { type: 'activity'; id: string; label?: string; progress?: string; state?: 'running' | 'done' | 'failed' }
  /** A call that needs the reader's approval. The next turn tells what became of it, under the same id. */
  | { type: 'approval'; id: string; title: string; input?: unknown; state: ApprovalState }
  /**
   * The input that follows is an earlier answer, revised. It takes the place of the `withdrawn` calls, and starts with
   * what the reader did to that answer.
   */
  | {
      type: 'revise';
      withdrawn: string[];
      scope?: string | undefined;
      edit?: string | undefined;
      values?: Record<string, unknown> | undefined;
      views?: Record<string, unknown> | undefined;
      actions?: Record<string, unknown> | undefined;
    }
  /** Addresses that the app itself vouches for. In a chat, a link to one of them is live. */
  | { type: 'links'; urls: string[] }
  /** Withdraws all that came after the first `length` characters of text and input. */
  | { type: 'rewind'; length: number }
  /** The answer failed. A known `code` is shown in the reader's language; otherwise `message` is shown. */
  | { type: 'error'; message?: string; code?: string }
  /** The last event. A stream that stops without it was cut. */
  | { type: 'end'; stop_reason?: string };

/** Keeps proxies open and counts as life. Sources yield it for a server-sent comment. */
export interface Heartbeat {
  type: 'heartbeat';
}

export type SourceEvent = WireEvent | Heartbeat;

export function encodeEvent(event: SourceEvent): string {
  return event.type === 'heartbeat' ? ':\n\n' : `data: ${JSON.stringify(event)}\n\n`;
}

type Check = (value: unknown) => boolean;

const string: Check = (value) => typeof value === 'string';
const number: Check = (value) => typeof value === 'number';
const anything: Check = () => true;
const optional =
  (check: Check): Check =>
  (value) =>
    value == null || check(value);

/** How each field of each event is checked. The compiler refuses a table that leaves one out. */
const eventFields: { [Event in WireEvent as Event['type']]: Record<Exclude<keyof Event, 'type'>, Check> } = {
  start: {
    id: optional(string),
    render_contract_version: optional(string),
    conversation: optional(string),
    owner: optional(string),
    user: optional(string),
    turn: optional(number),
    scope: optional(string),
    at: anything,
    edit: optional(string),
    time_zone: optional(string),
    locale: optional(string),
  },
  text: { delta: string },
  tool_input: { delta: string, id: optional(string) },
  reserve: { id: string, kind: optional(string), height: anything },
  block: { id: string, block: anything },
  data: { name: string, headers: anything, types: anything, remote: anything, rows: Array.isArray },
  activity: { id: string, label: optional(string), progress: optional(string), state: anything },
  approval: { id: string, title: string, input: anything, state: string },
  revise: {
    withdrawn: Array.isArray,
    scope: optional(string),
    edit: optional(string),
    values: anything,
    views: anything,
    actions: anything,
  },
  links: { urls: Array.isArray },
  rewind: { length: number },
  error: { message: optional(string), code: optional(string) },
  end: { stop_reason: anything },
};

export type EventOf<Type extends WireEvent['type']> = Extract<WireEvent, { type: Type }>;

/** Events come from the network and from storage, so their shape is checked before use. */
export function isWireEvent(value: unknown): value is WireEvent {
  const event = Object(value) as Record<string, unknown>;
  if (!Object.hasOwn(eventFields, event.type as string)) return false;
  const checks: Record<string, Check> = eventFields[event.type as WireEvent['type']];
  for (const field in checks) if (!checks[field]!(event[field])) return false;
  return true;
}

/** The `stop_reason` of an answer that its reader stopped. */
export const stoppedReason = 'stopped';
