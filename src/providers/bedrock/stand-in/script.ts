import type { ContentBlock, ConverseStreamRequest } from '@aws-sdk/client-bedrock-runtime';

/** A string is cut into token-sized pieces. An iterable gives the pieces, each taken as it is sent. */
export type Tokens = string | Iterable<string>;

/** One block of a scripted reply, or something that happens between two. */
export type Step =
  | { text: Tokens }
  /** Signed unless `signature` is empty. */
  | { reasoning: Tokens; signature?: string }
  | { redacted: Uint8Array }
  /** `input` is raw text, so it may be cut or invalid. */
  | { tool: string; input: Tokens; id?: string }
  /** Milliseconds of silence. */
  | { pause: number }
  /** Ends the stream with this exception, such as `throttlingException`. */
  | { exception: string; message?: string }
  /** Ends the stream with no `messageStop`: cleanly, by dropping the connection, or never. */
  | { fault: 'end' | 'drop' | 'stall' };

export interface ScriptedAnswer {
  content: Step[];
  /** By default `tool_use` if a tool is called, else `end_turn`. */
  stopReason?: string;
  /** Sent with the token counts. */
  trace?: object;
}

export interface ScriptedRefusal {
  /** The name of the exception, such as `ThrottlingException`. */
  refuse: string;
  status: number;
  message?: string;
}

/** `recording` is the body of a real response, sent as it is. */
export type ScriptedReply = ScriptedAnswer | ScriptedRefusal | { recording: Uint8Array };

/** The request's JSON, in which bytes are base64. */
export type RequestBody = Omit<ConverseStreamRequest, 'modelId'>;

export interface StandInRequest {
  modelId: string;
  /** False for plain Converse. */
  streaming: boolean;
  body: RequestBody;
  /** The latest text from the user. */
  prompt: string;
  /** The results that the model is to answer from. Empty when the request ends with the user's own words. */
  toolResults: { tool: string; text: string }[];
  /** Aborts when the response closes, from either side. */
  signal: AbortSignal;
}

export type Script = (request: StandInRequest) => ScriptedReply | Promise<ScriptedReply>;

export function tokensOf(tokens: Tokens): Iterable<string> {
  return typeof tokens === 'string' ? (tokens.match(/.{1,4}/gsu) ?? []) : tokens;
}

export function stopReasonOf({ content, stopReason }: ScriptedAnswer): string {
  return stopReason ?? (content.some((step) => 'tool' in step) ? 'tool_use' : 'end_turn');
}

const textOf = ({ text, guardContent }: ContentBlock): string | undefined => text ?? guardContent?.text?.text;

export function readPrompt({ messages = [] }: RequestBody): Pick<StandInRequest, 'prompt' | 'toolResults'> {
  const fromUser = messages.filter(({ role }) => role === 'user').flatMap(({ content = [] }) => content);
  const prompt = fromUser.map(textOf).findLast(Boolean) ?? '';
  const latest = messages.at(-1)?.content ?? [];
  const calls = messages.at(-2)?.content ?? [];
  if (latest.some(textOf)) return { prompt, toolResults: [] };
  const toolResults = latest
    .flatMap(({ toolResult }) => toolResult ?? [])
    .map(({ toolUseId, content = [] }) => ({
      tool: calls.find(({ toolUse }) => toolUse?.toolUseId === toolUseId)?.toolUse?.name ?? '',
      text: content.map(({ text, json }) => text ?? JSON.stringify(json)).join(''),
    }));
  return { prompt, toolResults };
}
