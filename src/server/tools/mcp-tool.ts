import type { CallToolResult, Client, Tool as McpTool } from '@modelcontextprotocol/client';
import type { Schema } from '../../../registry/schema/schema.js';
import { isObject } from '../../parse/json.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { sha256 } from '../stores/json.js';
import { DataResult, ToolError, type Tool } from './tools.js';

type Input = Record<string, unknown>;

export interface McpToolOptions<User extends Identity> {
  /** By default, every tool that the server does not mark as read-only needs approval. */
  needsApproval?:
    boolean | ((tool: string, input: Input, context: OperationContext<User>) => boolean | Promise<boolean>);
}

const maxNameLength = 48;
/** The toolbox ends a call at `limits.stallTimeout`, so the client's own limit must not come first. */
const noTimeout = 2 ** 31 - 1;

/** A name that every provider takes. One that had to change gets a mark, so that two tools never share it. */
async function portableName(server: string, tool: string): Promise<string> {
  const name = `${server}_${tool}`.replace(/\W/g, '_').replace(/^(?![a-z])/i, 'mcp_');
  if (name.length <= maxNameLength && !/\W/.test(server + tool)) return name;
  return `${name.slice(0, maxNameLength - 5)}_${(await sha256(JSON.stringify([server, tool]))).slice(0, 4)}`;
}

const isRows = (value: unknown): value is object[] =>
  Array.isArray(value) && value.length > 0 && value.every(isObject);

/** The longest list of objects in a structured result becomes a data set. The model is told the rest as it is. */
function readResult({ content, structuredContent, isError }: CallToolResult): unknown {
  const text = content
    .map((part) =>
      'text' in part
        ? part.text
        : part.type === 'resource' && 'text' in part.resource
          ? part.resource.text
          : `[${part.type}]`,
    )
    .join('\n');
  if (isError) throw new ToolError(text || 'The tool reported an error.');
  if (isRows(structuredContent)) return new DataResult(structuredContent);
  if (!isObject(structuredContent)) return text || structuredContent;
  const lists = Object.entries(structuredContent).filter((entry): entry is [string, never[]] =>
    isRows(entry[1]),
  );
  const [key, rows] = lists.sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return rows ? new DataResult(rows, { ...structuredContent, [key!]: undefined }) : text || structuredContent;
}

/** One of an MCP server's tools as a tool of the app's, with its name. */
export async function toTool<User extends Identity>(
  server: string,
  { name, title, description, inputSchema, annotations }: McpTool,
  client: Client,
  { needsApproval = annotations?.readOnlyHint !== true }: McpToolOptions<User>,
): Promise<[string, Tool<User>]> {
  const label = title ?? annotations?.title;
  const tool: Tool<User, Input> = {
    description: description?.trim() || label || name,
    params: inputSchema as Schema,
    label,
    approvalText: `${label ?? name} (${server})`,
    needsApproval:
      typeof needsApproval === 'function'
        ? (input, context) => needsApproval(name, input, context)
        : needsApproval,
    async run(input, { signal, progress }) {
      const result = await client.callTool(
        { name, arguments: input },
        {
          signal,
          timeout: noTimeout,
          onprogress: ({ message, progress: done, total }) =>
            progress(message ?? (total ? `${done} / ${total}` : `${done}`)),
        },
      );
      return readResult(result);
    },
  };
  return [await portableName(server, name), tool];
}
