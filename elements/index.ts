export { defineBlock, type CustomBlock, type InferProps } from '../registry/define-block.js';
export type { BlockDefinition, DataSet, Mounted } from '../registry/definition.js';
export { actions as actionsField } from '../registry/fields.js';
export { builtInBlocks, contractVersion } from '../registry/manifest.js';
export { defaultPolicy, type Policy, type Reason } from '../registry/policy.js';
export {
  createRegistry,
  defaultRegistry,
  type Registry,
  type RegistryOptions,
} from '../registry/registry.js';
export type { Schema } from '../registry/schema.js';
export { toolName, toolPrompt, toolSpec, type Offer, type ToolSpec } from '../registry/tool.js';
export { readAnswer, type Answer, type AnswerOptions } from '../src/answer.js';
export type { DataInput } from '../src/data-set.js';
export { measure, type BlockCounts, type Metrics } from '../src/metrics.js';
export { rates, type BlockRates, type Rates } from '../src/rates.js';
export type { Fault, Level, ResolvedBlock } from '../src/resolve/resolved.js';
export type { Snapshot } from '../src/snapshot.js';
export { encodeEvent, type SourceEvent, type WireEvent } from '../src/wire/events.js';
export type { Chunk, Source } from '../src/wire/read-source.js';
export * from './actions/index.js';
export * from './elements.js';
export type * from './events.js';
export { pageMetrics } from './stream/page-metrics.js';
