import { Command } from 'commander';
import { upTo } from '../serve/command.js';
import type { McpFlags } from './start-mcp.js';

export function mcpCommand(): Command {
  return new Command('mcp')
    .description('serve generateUI as an MCP App, over stdio or HTTP')
    .option('--config <file>', 'a module whose default export is the handler options')
    .option('--port <number>', 'serve streamable HTTP on loopback; 0 picks a free port', upTo(65535))
    .option(
      '--store <place>',
      'a SQLite file, a postgres:// or redis:// URL, or "memory" (default: .genui/store.db beside the config)',
    )
    .option('--auth-server <url>', 'with --port: the OAuth server at which hosts sign their users in')
    .option('--link-host <host...>', 'hosts that links may lead to')
    .option('--image-host <host...>', 'hosts that images may load from')
    .option('--script <file>', 'JavaScript that defines the elements of your own blocks in the view')
    .action(async (flags: McpFlags) => {
      // Loaded now, so that the other commands start without the MCP SDK.
      const { startMcp } = await import('./start-mcp.js');
      await startMcp(flags);
    });
}
