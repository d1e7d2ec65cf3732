#!/usr/bin/env node
import { CommanderError, program } from 'commander';
import { checkCommand } from './check/command.js';
import { diffCommand, manifestCommand } from './diff.js';
import { mcpCommand } from './mcp/command.js';
import { schemaCommand } from './schema.js';
import { serveCommand } from './serve/command.js';
import { printable } from './terminal.js';

program.name('genui').description('Serve, describe and check generative UI.').exitOverride();
for (const command of [
  serveCommand(),
  mcpCommand(),
  schemaCommand(),
  checkCommand(),
  diffCommand(),
  manifestCommand(),
])
  program.addCommand(command.exitOverride());

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  // Commander has printed its own.
  if (!(error instanceof CommanderError))
    console.error(`error: ${message.split('\n').map(printable).join('\n')}`);
  // Not 1, which `check` and `diff` keep for what they find.
  process.exit(error instanceof CommanderError && !error.exitCode ? 0 : 2);
}
