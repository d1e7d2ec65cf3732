import type { ContentPart, Message as AgUiMessage } from '@ag-ui/client';
import { isImage } from '../../../model/files.js';
import type { FilePart, Part, ToolCall } from '../../../model/model.js';
import { isObject, parseJson } from '../../../parse/json.js';
import { nodeBuffer } from '../../data/files.js';
import { sha256 } from '../../stores/json.js';
import { withFiles, type StoredMessage } from '../with-files.js';

/** An agent that keeps its thread knows its messages by their ids, so it must get the same ones back. */
type IdentifiedMessage = StoredMessage & { id?: string };

const textOf = (parts: readonly (Part<FilePart> | ContentPart)[]): string =>
  parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');

async function userContent(parts: Part[]): Promise<string | ContentPart[]> {
  const files = parts.filter((part) => part.type === 'file');
  if (!files.length) return textOf(parts);
  const Buffer = await nodeBuffer();
  const media = files.map(({ name, mediaType, bytes }): ContentPart => {
    const source = {
      type: 'data',
      value: Buffer.from(bytes).toString('base64'),
      mimeType: mediaType,
    } as const;
    return { type: isImage(mediaType) ? 'image' : 'document', source, metadata: { filename: name } };
  });
  return [{ type: 'text', text: textOf(parts) }, ...media];
}

/** The conversation as an AG-UI thread. */
export async function toThread(
  stored: readonly IdentifiedMessage[],
  files: Map<string, FilePart>,
): Promise<AgUiMessage[]> {
  const thread: AgUiMessage[] = [];
  const unanswered = new Set<string>();
  /** The app's notes join the user's message, as some agents read only the last one. */
  let said: Part[] = [];
  const nextId = async (text: string): Promise<string> =>
    (await sha256(`${thread.at(-1)?.id}:${text}`)).slice(0, 32);
  const addResult = async (toolCallId: string, content: string, id?: string): Promise<void> => {
    if (unanswered.delete(toolCallId))
      thread.push({ id: id ?? (await nextId(toolCallId)), role: 'tool', toolCallId, content });
  };
  const addSaid = async (): Promise<void> => {
    if (!said.length) return;
    for (const call of unanswered) await addResult(call, 'The run ended before this call had a result.');
    // Agents pass the thread on as it is, and Bedrock refuses a user's message straight after a result.
    if (thread.at(-1)?.role === 'tool')
      thread.push({ id: await nextId(''), role: 'assistant', content: 'Done.' });
    thread.push({ id: await nextId(textOf(said)), role: 'user', content: await userContent(said) });
    said = [];
  };

  for (const [at, { role, parts }] of withFiles([...stored], files).entries()) {
    const { id } = stored[at]!;
    if (role === 'user') {
      for (const part of parts)
        if (part.type === 'tool_result') await addResult(part.id, part.text, id);
        else said.push(part);
    } else if (parts.length) {
      await addSaid();
      const calls = parts.filter((part) => part.type === 'tool_call');
      for (const call of calls) unanswered.add(call.id);
      const toolCalls = calls.map(({ id, name, input }) => ({
        id,
        type: 'function' as const,
        function: { name, arguments: JSON.stringify(input) },
      }));
      const content = textOf(parts);
      thread.push({ id: id ?? (await nextId(content)), role, content, ...(calls.length && { toolCalls }) });
    }
  }
  await addSaid();
  return thread;
}

/** What an agent added to its thread, for the conversation. A call that was cut keeps what `salvaged` has of it. */
export function fromThread(added: readonly AgUiMessage[], salvaged: ToolCall[]): IdentifiedMessage[] {
  return added.flatMap((message): IdentifiedMessage[] => {
    const { id } = message;
    if (message.role === 'tool') {
      const text = typeof message.content === 'string' ? message.content : textOf(message.content);
      return [{ id, role: 'user', parts: [{ type: 'tool_result', id: message.toolCallId, text }] }];
    }
    if (message.role !== 'assistant') return [];
    const calls = (message.toolCalls ?? []).map(({ id, function: { name, arguments: json } }): ToolCall => {
      const input = salvaged.find((call) => call.id === id)?.input ?? parseJson(json);
      return { type: 'tool_call', id, name, input: isObject(input) ? input : {} };
    });
    const text = message.content ? [{ type: 'text', text: message.content } as const] : [];
    return [{ id, role: 'assistant', parts: [...text, ...calls] }];
  });
}
