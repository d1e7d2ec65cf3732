// The entry of both CDN builds: every element registered, and what a page needs to add its own blocks.
import './define.js';

export { defineBlock } from '../registry/define-block.js';
export { actions as actionsField } from '../registry/fields.js';
export { createRegistry } from '../registry/registry.js';
export { ActionError, replyAction } from './actions/index.js';
export { pageMetrics } from './stream/page-metrics.js';
