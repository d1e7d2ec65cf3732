import type { Cell } from '../../registry/definition.js';

/** The one event type. The server, the adapters and `<genui-stream>` all speak it. */
export type WireEvent =
  /** The envelope's stamp. `conversation` is what a chat sends back with its next message, and `owner` tells whose it is. */
  | { type: 'start'; id?: string; render_contract_version?: string; conversation?: string; owner?: string }
  /** A piece of Markdown prose. */
  | { type: 'text'; delta: string }
  /** A piece of `generateUI` input. `id` tells calls apart. */
  | { type: 'tool_input'; delta: string; id?: string }
  /** Holds a place for a block that will come later. */
  | { type: 'reserve'; id: string; kind?: string; height?: number }
  /** Fills or replaces the slot with this id, or adds one. `block` is an object or its JSON text. */
  | { type: 'block'; id: string; block: unknown }
  /** The rows for a `data_ref`: arrays under `headers`, or objects. */
  | { type: 'data'; name: string; headers?: string[]; rows: (Cell[] | Record<string, Cell>)[] }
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

const requiredString = new Map([
  ['start', 'type'],
  ['text', 'delta'],
  ['tool_input', 'delta'],
  ['reserve', 'id'],
  ['block', 'id'],
  ['data', 'name'],
  ['error', 'type'],
  ['end', 'type'],
]);
const stringFields = ['id', 'kind', 'code', 'message', 'conversation', 'owner', 'render_contract_version'];

/** Events come from the network and from storage, so their shape is checked before use. */
export function isWireEvent(value: unknown): value is WireEvent {
  const event = Object(value) as Record<string, unknown>;
  const required = requiredString.get(event.type as string);
  return (
    !!required &&
    typeof event[required] === 'string' &&
    (event.type !== 'data' || Array.isArray(event.rows)) &&
    stringFields.every((field) => typeof (event[field] ?? '') === 'string')
  );
}
