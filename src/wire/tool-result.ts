import type { DataSet } from '../../registry/definition.js';

/** What a page needs, beside the input, to draw a call that another chat made. That chat stores it. */
export interface Attachments {
  /** When the answer was made, in milliseconds since 1970. */
  at: number;
  /** The server's sets that the input names. */
  data: Record<string, DataSet>;
}

/** What the view of an MCP App finds in a result's `_meta`, which a host keeps from the model. Large `data` is left out. */
export interface McpAnswer extends Attachments {
  /** A secret that each action must bring. Absent where there are no actions. */
  ticket?: string | undefined;
}

/** The `_meta` of the reply to a view that fetches its answer. The parts' texts join to the JSON of `data`. */
export interface McpAnswerPart extends Omit<McpAnswer, 'data'> {
  partCount: number;
  text: string | undefined;
}

export const mcpAnswerKey = 'genui-elements/answer';

/** A result's text is all that every host passes to a view, so the id is there. The model reads it, so it is no secret. */
export const answerIdLine = (id: string): string => `[For the app only. Answer id: ${id}]`;

export const readAnswerId = (text: string): string | undefined =>
  /Answer id: ([\da-f-]{36})\]/.exec(text)?.[1];

/** The tool that carries one of a view's requests. */
export const mcpToolFor = (op: string): string => `genui_${op}`;

/** What an action's tool returns: the operation's HTTP response, and all that the model should hear of the answer's actions. */
export type McpActionResult = { status: number; body: unknown; notes?: string[] | undefined };
