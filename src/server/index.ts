export type { Change } from '../contract/change.js';
export { diffManifests, type ManifestDiff } from '../contract/diff.js';
export { exportManifest, type Manifest } from '../contract/manifest.js';
export * from './actions/index.js';
export type { DataSource, DataSources } from './data/data-sets.js';
export {
  dataResult,
  defineTool,
  ToolError,
  withSources,
  type Tool,
  type ToolContext,
} from './tools/tools.js';
export { agUiAgent, type AgUiAgentOptions } from './agent/ag-ui/ag-ui-agent.js';
export type { McpServerOptions } from './tools/mcp-servers.js';
export { runPlan, type QueryContext, type QuerySource } from './data/query-source.js';
export { QueryError, type QueryPlan } from '../data/query/query.js';
export { sqlTable, type SqlTableOptions } from './query/sql/sql-table.js';
export { createHandler, type Handler } from './handler.js';
export { defaultLimits, type Limits } from './http/limits.js';
export { memoryStore } from './stores/memory.js';
export {
  AnswerError,
  type FilePart,
  type Message,
  type Model,
  type ModelEvent,
  type ModelRequest,
  type Part,
  type Source,
  type Usage,
} from '../model/model.js';
export { toNodeListener, type NodeListener } from './http/node-listener.js';
export type { Identity, OperationContext } from './http/operation.js';
export type { HandlerOptions } from './options.js';
export { redisStore } from './stores/redis.js';
export type { Store } from './stores/store.js';
export { postgresStore } from './stores/postgres.js';
export { sqliteStore, type SqliteStore } from './stores/sqlite.js';
export type { Conversation, ConversationsApi } from './conversations-api.js';
export type { ConversationTurn } from './conversations/conversation-turn.js';
export type { ConversationSummary } from '../wire/operations.js';
export type { Feedback, FinishedTurn } from './operations/chat-options.js';
