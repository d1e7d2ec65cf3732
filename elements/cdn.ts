// The entry of both CDN builds: every element registered, and what a page needs to add its own blocks.
// The order keeps like code together, which compresses better.
export { createRegistry } from '../registry/registry.js';
import './strings/stream.js';
import '../src/answer.js';
export { defineBlock } from '../registry/define-block.js';
import './core/block-element.js';
import './stream/stream.js';
import './slot/slot.js';
import './text/text.js';
import './table/table.js';
import './define.js';

export { actions as actionsField } from '../registry/fields.js';
export { ActionError } from '../src/actions/declaration.js';
export { replyAction } from '../src/actions/page-action.js';
export { pageMetrics } from './stream/page-metrics.js';
