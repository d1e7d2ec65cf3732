import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { defaultRegistry } from '../../registry/blocks/index.js';
import type { Side } from '../contract/change.js';
import { diffManifests, type ManifestDiff } from '../contract/diff.js';
import { exportManifest, parseManifest, type Manifest } from '../contract/manifest.js';
import { loadConfig } from './config.js';
import { nameOf, readText } from './input.js';
import { columns, counted, printable } from './terminal.js';

const sides: Record<Side, string> = {
  renderer: 'renderer first',
  generator: 'generator first',
  either: 'any order',
  neither: 'no safe order',
};

const advice: Record<ManifestDiff['first'], string> = {
  renderer: 'Ship the renderer first, then the generator.',
  generator: 'Ship the generator first, then the renderer.',
  either: 'Either side may ship first.',
  both: 'Ship in two releases: the "renderer first" changes, then the "generator first" ones.',
  neither: 'No order is safe. Add the changed field under a new name, and deprecate the old one.',
};

function describe({ from, to, breaking, first, changes }: ManifestDiff): string[] {
  if (!changes.length) return ['No changes.'];
  const count = (wanted: string): number => changes.filter(({ severity }) => severity === wanted).length;
  return [
    ...columns(
      changes.map(({ severity, first, path, what }) => [severity, sides[first], `${path}: ${what}`]),
    ),
    '',
    `${counted(changes.length, 'change')}: ${count('breaking')} breaking, ${count('meaning')} that may change a meaning, ${count('safe')} safe.`,
    advice[first],
    breaking && 'Stored answers may degrade. Run "genui check" on them with the new registry.',
    breaking && from === to && `The version is still ${to}. Raise it, so that older answers are counted.`,
  ].filter((line) => line !== false);
}

export async function readManifest(path: string): Promise<Manifest> {
  return parseManifest(await text(readText(path)), nameOf(path));
}

/** Prints the differences, and sets the exit status to 1 if one of them is breaking. */
export function reportDiff(before: Manifest, after: Manifest, json = false): void {
  const diff = diffManifests(before, after);
  const lines = json ? JSON.stringify(diff, null, 2).split('\n') : describe(diff);
  console.log(lines.map(printable).join('\n'));
  if (diff.breaking) process.exitCode = 1;
}

export function diffCommand(): Command {
  return new Command('diff')
    .description('class each change between two manifests; exit with 1 if one is breaking')
    .argument('<old>', 'the manifest in production')
    .argument('<new>', 'the manifest to ship, or - for standard input')
    .option('--json', 'print the changes as JSON')
    .action(async (before: string, after: string, { json }: { json?: boolean }) =>
      reportDiff(await readManifest(before), await readManifest(after), json),
    );
}

export function manifestCommand(): Command {
  return new Command('manifest')
    .description("print a registry's manifest as JSON, for diff")
    .option('--config <file>', 'take the registry from this file (default: the built-in one)')
    .action(async ({ config }: { config?: string }) => {
      const { registry = defaultRegistry } = await loadConfig(config);
      console.log(JSON.stringify(exportManifest(registry), null, 2));
    });
}
