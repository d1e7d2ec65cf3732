// Fails when the CDN module is over a budget. Sizes are gzipped at level 9, and a kB is 1,000 bytes.
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { builtInBlocks } from '../registry/blocks/index.js';

/** The first script, which draws text and cards, and what one block that it does not use adds to that. */
const budgets = { firstScript: 48_000, unusedBlock: 300 };

/** The size of the entry and of each chunk that it imports statically, without the entry of the block `omitted`. */
async function firstLoad(omitted?: string): Promise<number> {
  const omit = {
    name: 'omit',
    enforce: 'pre' as const,
    transform: (code: string, id: string) =>
      id.endsWith('entries.generated.ts')
        ? code
            .split('\n')
            .filter((line) => !line.includes(`"kind":"${omitted}"`))
            .join('\n')
        : undefined,
  };
  const [{ output }] = (await build({ plugins: [omit], build: { write: false } })) as [
    Rolldown.RolldownOutput,
  ];
  const chunks = output.filter((file) => file.type === 'chunk');
  const loaded = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of loaded)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) loaded.add(chunk);
  return [...loaded].reduce((sum, { code }) => sum + gzipSync(code, { level: 9 }).length, 0);
}

function report(name: string, size: number, budget: number): void {
  console.log(`${name}: ${size} of ${budget} bytes${size > budget ? ': OVER BUDGET' : ''}`);
  if (size > budget) process.exitCode = 1;
}

const firstScript = await firstLoad();
report('The first script', firstScript, budgets.firstScript);
for (const { kind } of builtInBlocks) {
  const added = firstScript - (await firstLoad(kind));
  if (added) report(`An unused ${kind}`, added, budgets.unusedBlock);
}
