#!/usr/bin/env node
import { program } from 'commander';
import { checkCommand } from './check.js';
import { diffCommand, manifestCommand } from './diff.js';
import { schemaCommand } from './schema.js';
import { serveCommand } from './serve.js';

program.name('genui').description('Serve, describe and check generative UI.');
for (const command of [serveCommand(), schemaCommand(), checkCommand(), diffCommand(), manifestCommand()])
  program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  // Not 1, which `check` and `diff` keep for what they find.
  program.error(`error: ${error instanceof Error ? error.message : String(error)}`, { exitCode: 2 });
}
