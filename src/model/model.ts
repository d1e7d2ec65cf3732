import type { ToolSpec } from '../../registry/tool/spec.js';
import type { WireEvent } from '../wire/events.js';
import type { FailureCode } from '../wire/failures.js';

/** What a provider attached to a part of its reply, such as a signature. Only the same model gets it back. */
export interface ProviderData {
  model: string;
  value: unknown;
}

export interface Text {
  type: 'text';
  text: string;
  providerData?: ProviderData;
}

/** A file that the reader attached. */
export interface FilePart {
  type: 'file';
  /** As the reader named it. */
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

/** Where a statement comes from. */
export interface Source {
  title: string;
  url?: string | undefined;
  /** The words that were relied on. */
  quote?: string | undefined;
}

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
  providerData?: ProviderData;
}

export interface ToolCall {
  type: 'tool_call';
  id: string;
  name: string;
  input: Record<string, unknown>;
  providerData?: ProviderData;
}

export interface ToolResult {
  type: 'tool_result';
  id: string;
  text: string;
  failed?: boolean;
}

/** In a store, `File` names a file and does not hold it. */
export type Part<File = FilePart> = Text | File | Reasoning | ToolCall | ToolResult;

export interface Message<File = FilePart> {
  role: 'user' | 'assistant';
  parts: Part<File>[];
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
  /** For the call with this id, or else for the text that was written last. */
  | { type: 'provider_data'; data: ProviderData; id?: string }
  /** With `cited`, the text that was written last rests on it. */
  | { type: 'source'; source: Source; cited: boolean }
  /** Work that shows nothing. It counts as life. */
  | { type: 'progress' }
  /** The next event comes in one piece, so the silence before it is not a stall. */
  | { type: 'buffering' }
  /** `reason` is the provider's own word, such as `end_turn` or `length`. A stream that ends without this event was cut. */
  | { type: 'stop'; reason: string }
  | { type: 'usage'; usage: Usage };

/** Whose message is being answered. */
export interface ModelContext {
  request: Request;
  user: { id: string } | undefined;
  conversation: string;
  page?: Record<string, unknown> | undefined;
  timeZone?: string | undefined;
  locale?: string | undefined;
}

export interface Model {
  /** For traces, such as `aws.bedrock` and a model's id. */
  readonly provider?: string | undefined;
  readonly id?: string | undefined;
  /** The media types of the files that it reads. By default, images and text. */
  readonly fileTypes?: readonly string[] | undefined;
  stream(request: ModelRequest, signal: AbortSignal, context?: ModelContext): AsyncIterable<ModelEvent>;
}

/**
 * Why an answer failed. With a known `code` the reader gets its sentence, and only the operator gets `message`.
 * With a code of your own, the reader gets `message`.
 */
export class AnswerError extends Error {
  override readonly name = 'AnswerError';

  constructor(
    readonly code: FailureCode | (string & {}),
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
