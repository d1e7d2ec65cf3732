export type { SourceEvent } from '../wire/events.js';
export type { Adapter, AdapterOptions, ProviderStream } from './adapter.js';
export { fromAgUi } from './ag-ui.js';
export { fromAiSdk } from './ai-sdk.js';
export { fromAnthropic } from './anthropic.js';
export { fromBedrock } from './bedrock.js';
export { fromOpenAIChat } from './openai-chat.js';
export { fromOpenAIResponses } from './openai-responses.js';
export { toResponse, type ResponseOptions } from './to-response.js';
