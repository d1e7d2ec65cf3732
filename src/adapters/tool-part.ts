import { dayAt } from '../data/clock.js';
import { valueText } from '../data/value-text.js';
import { context } from '../live/language/run.js';
import type { Attachments } from '../wire/tool-result.js';

/** A `generateUI` part of one of the AI SDK's UI messages. */
export interface ToolPart {
  toolCallId: string;
  state?: string | undefined;
  input?: unknown;
  rawInput?: unknown;
  output?: unknown;
}

export interface ToolPartProps {
  answerId: string;
  value: string;
  streaming: boolean;
  data: Attachments['data'] | undefined;
  values?: Record<string, unknown>;
}

/**
 * The properties with which a `<genui-stream>` draws `part`. `active` says whether its message is still arriving:
 * the part of a message that was stopped stays unfinished for ever.
 */
export function toolPartProps(part: ToolPart, active: boolean): ToolPartProps {
  const { toolCallId: answerId, state } = part;
  const { data, at } = Object(part.output) as Partial<Attachments>;
  const input = part.rawInput ?? part.input ?? '';
  const partial = state === 'input-streaming';
  const streaming = active && !state?.startsWith('output');
  const written = typeof input === 'string' ? input : valueText(input, partial);
  // The same JSON, spelt so that a model's input cannot pass for a snapshot, which holds receipts and rows.
  const text = written.replaceAll('"genui_snapshot"', '"genui\\u005fsnapshot"');
  // Whole input that waits for its data sets is left open, but only just, so that its last value shows.
  const value = streaming && !partial ? text.replace(/}$/, '') : text;
  const day = at && text.includes('today') && { values: { [context.today]: dayAt(at) } };
  return { answerId, value, streaming, data, ...day };
}
