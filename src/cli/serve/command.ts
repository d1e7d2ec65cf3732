import { Command, InvalidArgumentError, Option } from 'commander';
import type { ServeFlags } from './start-server.js';

export const upTo =
  (most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`It must be 0 to ${most}.`);
    return Number(text);
  };

export function serveCommand(): Command {
  return new Command('serve')
    .description('serve the endpoint, the CDN files and a chat page')
    .addOption(
      new Option(
        '--model <id>',
        'a Bedrock model id, inference profile or ARN, or a model at --base-url',
      ).env('GENUI_MODEL'),
    )
    .addOption(
      new Option(
        '--base-url <url>',
        'an OpenAI-compatible server, such as Ollama; its key is read from GENUI_API_KEY',
      ).env('GENUI_BASE_URL'),
    )
    .addOption(
      new Option('--agent <url>', 'an AG-UI agent of your own, in the place of a model')
        .env('GENUI_AGENT')
        .conflicts(['model', 'baseUrl']),
    )
    .option('--region <region>', 'the AWS region (default: that of your AWS environment)')
    .addOption(
      new Option('--port <number>', '0 picks a free one').env('PORT').default(8080).argParser(upTo(65535)),
    )
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--config <file>', 'a module whose default export is the handler options')
    .option('--origin <origin...>', 'other origins whose pages may use the endpoint')
    .option('--allow-host <name...>', 'other host names under which this server is reached')
    .option(
      '--proxies <number>',
      'how many proxies stand in front (default: 1 with --allow-host, else 0)',
      upTo(9),
    )
    .addOption(
      new Option(
        '--store <place>',
        'a SQLite file, a postgres:// or redis:// URL, or "memory" (default: .genui/store.db)',
      ).env('GENUI_STORE'),
    )
    .option('--demo', 'use the demo shop; with no model, its answers are scripted')
    .action(async (flags: ServeFlags) => {
      // Loaded now, so that the other commands start without the server and the AWS SDK.
      const { startServer } = await import('./start-server.js');
      await startServer(flags);
    });
}
