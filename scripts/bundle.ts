// Writes the bundles to dist/: both CDN builds, and the MCP App's view.
import { build } from 'vite';
import { buildMcpView } from './build/mcp-view.js';

await build();
await build({ mode: 'all' });
await buildMcpView();
