import type { DataSet } from '../../registry/definition.js';

/** What a page needs, beside the input, to draw a call that another chat made. That chat stores it. */
export interface Attachments {
  /** When the answer was made, in milliseconds since 1970. */
  at: number;
  /** The server's sets that the input names. */
  data: Record<string, DataSet>;
}

/** What the view of an MCP App finds in a result's `_meta`, which a host keeps from the model. */
export interface McpAnswer extends Attachments {
  /** A secret that each action must bring. Absent where there are no actions. */
  ticket?: string | undefined;
}

export const mcpAnswerKey = 'genui-elements/answer';

/** The tool that carries one operation of the action protocol. */
export const mcpToolFor = (op: string): string => `genui_${op}`;

/** What such a tool returns: the operation's HTTP response, and all that the model should hear of the answer's actions. */
export type McpActionResult = { status: number; body: unknown; notes?: string[] | undefined };
