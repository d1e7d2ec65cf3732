export { createMcpApp, type McpApp, type McpAppOptions } from './app.js';
export { rememberHosts } from './support.js';
