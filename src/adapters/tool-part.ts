import { valueText } from '../parse/value-text.js';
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
  answerId: string | undefined;
  answeredAt: number | undefined;
  holdActions: boolean;
  value: string;
  streaming: boolean;
  data: Attachments['data'] | undefined;
}

/**
 * The properties with which a `<genui-stream>` draws `part`. `active` says whether its message is still arriving:
 * the part of a message that was stopped stays unfinished for ever.
 */
export function toolPartProps(part: ToolPart, active: boolean): ToolPartProps {
  const { toolCallId, state } = part;
  const { id = toolCallId, data, at } = Object(part.output) as Partial<Attachments & { id: string }>;
  // Without the output's id and time, a press could not be told from another answer's, or from one long ago.
  const holdActions = state !== 'output-available';
  const input = part.rawInput ?? part.input ?? '';
  const partial = state === 'input-streaming';
  const streaming = active && !state?.startsWith('output');
  const written = typeof input === 'string' ? input : valueText(input, partial);
  // The same JSON, spelt so that a model's input cannot pass for a snapshot, which holds receipts and rows.
  const text = written.replaceAll('"genui_snapshot"', '"genui\\u005fsnapshot"');
  // Whole input that waits for its data sets is left open, but only just, so that its last value shows.
  const value = streaming && !partial ? text.replace(/}$/, '') : text;
  return { answerId: holdActions ? undefined : id, answeredAt: at, holdActions, value, streaming, data };
}
