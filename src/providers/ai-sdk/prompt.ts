import type {
  LanguageModelV3FilePart,
  LanguageModelV3TextPart,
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
  provider: string;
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

function toFile(
  { name, mediaType, bytes }: FilePart,
  { provider, version }: PromptOptions,
): LanguageModelV3FilePart | LanguageModelV3TextPart {
  // OpenAI refuses a text file. Anthropic can cite one.
  if (isText(mediaType) && !provider.includes('anthropic'))
    return { type: 'text', text: new TextDecoder().decode(bytes) };
  return {
    type: 'file',
    filename: name,
    mediaType: isText(mediaType) ? 'text/plain' : mediaType,
    data: version < 'v4' ? bytes : ({ type: 'data', data: bytes } as never),
    providerOptions: cited,
  };
}

/** The OpenAI-compatible provider gives Gemini's signature under its own name, but takes it back only as `google`'s. */
function toProviderOptions(metadata: unknown): SharedV3ProviderOptions | undefined {
  const options = metadata as SharedV3ProviderOptions | undefined;
  const signed = Object.values(options ?? {}).find((fields) => fields.thoughtSignature);
  return signed ? { google: signed, ...options } : options;
}

function toMessage(
  { role, parts }: Message,
  before: Message | undefined,
  options: PromptOptions,
): LanguageModelV3Message {
  const content = parts.map((part): object => {
    if (part.type === 'file') return toFile(part, options);
    if (part.type === 'tool_result') {
      const call = before?.parts.filter((one) => one.type === 'tool_call').find(({ id }) => id === part.id);
      return {
        type: 'tool-result',
        toolCallId: part.id,
        toolName: portableToolName(call?.name ?? ''),
        output: { type: part.failed ? 'error-text' : 'text', value: wellFormed(part.text) },
      } satisfies LanguageModelV3ToolResultPart;
    }
    const providerOptions = toProviderOptions(part.providerData?.value);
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
  options: PromptOptions,
): LanguageModelV3Prompt {
  const { model, privateFrom } = options;
  const own = history.map((message, at) => withOwnData(message, at < privateFrom ? undefined : model));
  const messages = alternating(own).map((message, at, all) => toMessage(message, all[at - 1], options));
  messages.at(-1)!.providerOptions = cachePoint;
  const content = [system, toolPrompt].filter((text) => text.trim()).join('\n\n');
  return content ? [{ role: 'system', content, providerOptions: cachePoint }, ...messages] : messages;
}
