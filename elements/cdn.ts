// The entry of both CDN builds: every element registered, and what a page needs to add its own blocks.
import './define.js';

export { defineBlock } from '../registry/define-block.js';
export { actions as actionsField } from '../registry/fields.js';
export { ActionError } from '../src/actions/declaration.js';
export { replyAction } from '../src/actions/page-action.js';
export { createPageRegistry as createRegistry } from './blocks/catalog.js';
export { pageMetrics } from './stream/page-metrics.js';
