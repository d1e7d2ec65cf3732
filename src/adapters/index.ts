export type { SourceEvent } from '../wire/events.js';
export type { Adapter, ProviderStream } from './adapter.js';
export { fromAgUi } from './ag-ui.js';
export { fromAiSdk } from './ai-sdk.js';
export { fromAnthropic } from './anthropic.js';
export { fromOpenAIChat } from './openai-chat.js';
export { fromOpenAIResponses } from './openai-responses.js';
export type { AdapterOptions } from './output.js';
export { toResponse, type ResponseOptions } from './to-response.js';
