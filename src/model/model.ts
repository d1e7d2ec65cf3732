import type { ToolSpec } from '../../registry/tool/spec.js';
import type { WireEvent } from '../wire/events.js';
import type { FailureCode } from '../wire/failures.js';

/** Private to the model that wrote it. It is stored, sent back as it came, and never shown. */
export interface Reasoning {
  type: 'reasoning';
  model: string;
  text?: string;
  signature?: string;
  /** Encrypted reasoning, in base64. */
  redacted?: string;
  /** A digest of the prompt that it was written after. Some models take it back after that prompt only. */
  binding?: string;
}

export interface ToolCall {
  type: 'tool_call';
  id: string;
  name: string;
  input: Record<string, unknown>;
}

export interface ToolResult {
  type: 'tool_result';
  id: string;
  text: string;
  failed?: boolean;
}

export type Part = { type: 'text'; text: string } | Reasoning | ToolCall | ToolResult;

export interface Message {
  role: 'user' | 'assistant';
  parts: Part[];
}

export interface ModelRequest {
  /** The app's own instructions. */
  system: string;
  /** Explains `generateUI`. A model that cannot call tools leaves it out. */
  toolPrompt: string;
  tools: ToolSpec[];
  /** Every call is followed by its result. Neighbours may have the same role. */
  messages: Message[];
  maxTokens: number;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

export type ModelEvent =
  | { type: 'text'; delta: string }
  | { type: 'tool_start'; id: string; name: string }
  /** A piece of input for the call with this id, or else for the one that started last. */
  | { type: 'tool_input'; delta: string; id?: string }
  /** The text that follows is a paragraph of its own. */
  | { type: 'paragraph' }
  /** A point that `rewind` goes back to. */
  | { type: 'checkpoint' }
  /** Withdraws all that came since the last checkpoint, as the step is being tried again. */
  | { type: 'rewind' }
  /** An event that a back end sent for the page, inside another format. */
  | { type: 'wire'; event: WireEvent }
  | Reasoning
  /** Work that shows nothing. It counts as life. */
  | { type: 'progress' }
  /** The next event comes in one piece, so the silence before it is not a stall. */
  | { type: 'buffering' }
  /** `reason` is the provider's own word, such as `end_turn` or `length`. A stream that ends without this event was cut. */
  | { type: 'stop'; reason: string }
  | { type: 'usage'; usage: Usage };

export interface Model {
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
}

/** Why an answer failed. The reader gets the sentence for `code`, and only the operator gets `message`. */
export class AnswerError extends Error {
  override readonly name = 'AnswerError';

  constructor(
    readonly code: FailureCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
