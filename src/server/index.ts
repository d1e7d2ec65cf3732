export type { Change } from '../contract/change.js';
export { diffManifests, type ManifestDiff } from '../contract/diff.js';
export { exportManifest, type Manifest } from '../contract/manifest.js';
export * from './actions/index.js';
export type { DataSource, DataSources } from './chat/data-sets.js';
export { dataResult, defineTool, ToolError, type Tool, type ToolContext } from './chat/tools.js';
export { createHandler, type Handler } from './handler.js';
export { defaultLimits, type Limits } from './limits.js';
export { memoryStore } from './memory-store.js';
export {
  AnswerError,
  type Message,
  type Model,
  type ModelEvent,
  type ModelRequest,
  type Usage,
} from '../model/model.js';
export { toNodeListener, type NodeListener } from './node-listener.js';
export type { Identity, OperationContext } from './operation.js';
export type { HandlerOptions } from './options.js';
export { redisStore } from './redis-store.js';
export type { Store } from './store.js';
