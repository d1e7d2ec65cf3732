import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3ToolResultPart,
  SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { isText } from '../../model/files.js';
import { alternating, portableToolName, wellFormed } from '../../model/history.js';
import type { FilePart, Message, ModelRequest, Part } from '../../model/model.js';

export interface PromptOptions {
  /** The name that the model's own parts are marked with. */
  model: string;
  version: string;
  /** Reasoning and provider data are left out of the messages before this one. */
  privateFrom: number;
}

// Other providers ignore these.
const cachePoint = { anthropic: { cacheControl: { type: 'ephemeral' } } };
const cited = { anthropic: { citations: { enabled: true } } };

export const isPrivate = (part: Part): boolean => part.type === 'reasoning' || 'providerData' in part;

function withOwnData({ role, parts }: Message, model: string | undefined): Message {
  const own = parts.flatMap((part): Part[] => {
    if (part.type === 'reasoning') return part.model === model ? [part] : [];
    if (!('providerData' in part) || part.providerData?.model === model) return [part];
    return [{ ...part, providerData: undefined }];
  });
  return { role, parts: own };
}

function toFile({ name, mediaType, bytes }: FilePart, version: string): LanguageModelV3FilePart {
  return {
    type: 'file',
    filename: name,
    mediaType: isText(mediaType) ? 'text/plain' : mediaType,
    data: version < 'v4' ? bytes : ({ type: 'data', data: bytes } as never),
    providerOptions: cited,
  };
}

function toMessage(
  { role, parts }: Message,
  before: Message | undefined,
  version: string,
): LanguageModelV3Message {
  const content = parts.map((part): object => {
    if (part.type === 'file') return toFile(part, version);
    if (part.type === 'tool_result') {
      const call = before?.parts.filter((one) => one.type === 'tool_call').find(({ id }) => id === part.id);
      return {
        type: 'tool-result',
        toolCallId: part.id,
        toolName: portableToolName(call?.name ?? ''),
        output: { type: part.failed ? 'error-text' : 'text', value: wellFormed(part.text) },
      } satisfies LanguageModelV3ToolResultPart;
    }
    const providerOptions = part.providerData?.value as SharedV3ProviderOptions | undefined;
    return part.type === 'tool_call'
      ? {
          type: 'tool-call',
          toolCallId: part.id,
          toolName: portableToolName(part.name),
          input: part.input,
          providerOptions,
        }
      : { type: part.type, text: wellFormed(part.text ?? ''), providerOptions };
  });
  return { role: parts[0]!.type === 'tool_result' ? 'tool' : role, content } as LanguageModelV3Message;
}

/** The instructions go as one message, since many chat templates take no second. */
export function toPrompt(
  { system, toolPrompt, messages: history }: ModelRequest,
  { model, version, privateFrom }: PromptOptions,
): LanguageModelV3Prompt {
  const own = history.map((message, at) => withOwnData(message, at < privateFrom ? undefined : model));
  const messages = alternating(own).map((message, at, all) => toMessage(message, all[at - 1], version));
  messages.at(-1)!.providerOptions = cachePoint;
  const content = [system, toolPrompt].filter((text) => text.trim()).join('\n\n');
  return content ? [{ role: 'system', content, providerOptions: cachePoint }, ...messages] : messages;
}
