import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { fromRoot } from './cli.js';

export const mcpConfig = fromRoot('test/fixtures/mcp-config.js');

/** A client that says it can draw MCP Apps, unless `ui` is false. */
export async function connect(transport, { ui = true, ...options }: any = {}) {
  const extensions = { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } };
  const client = new Client(
    { name: 'Test', version: '1' },
    { capabilities: ui ? { extensions } : {}, ...options },
  );
  await client.connect(transport);
  return client;
}

/** The real `genui mcp` process. */
export const stdio = (...flags) =>
  new StdioClientTransport({
    command: process.execPath,
    args: ['--import', 'tsx', fromRoot('src/cli/main.ts'), 'mcp', ...flags],
    cwd: fromRoot(''),
    stderr: 'ignore',
  });

export const textOf = ({ content }: any) => content.map(({ text }) => text).join('\n\n');
