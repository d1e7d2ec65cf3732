// The entry of both CDN builds: every element registered, and what a page needs to add its own blocks.
import './define.js';

export { defineBlock } from '../registry/define-block.js';
export { createRegistry } from '../registry/registry.js';
export { pageMetrics } from './stream/page-metrics.js';
