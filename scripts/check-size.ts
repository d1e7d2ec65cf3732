// Fails when a CDN build in dist/ is over its budget. Sizes are gzipped at level 9, and a kB is 1,000 bytes.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

// genui.all.js misses its target of 100 kB (see docs/performance.md), so its budget only stops it growing.
const budgets = { 'genui.js': 35_000, 'genui.all.js': 120_000 };

for (const [file, budget] of Object.entries(budgets)) {
  const code = readFileSync(`dist/cdn/${file}`, 'utf8');
  // A chunk that the entry imports statically loads with it.
  const imported = [...code.matchAll(/(?:from|import)\s*"(\.\/chunks\/[^"]+)"/g)].map(([, path]) =>
    readFileSync(`dist/cdn/${path}`, 'utf8'),
  );
  const size = [code, ...imported].reduce((sum, text) => sum + gzipSync(text, { level: 9 }).length, 0);
  console.log(`${file}: ${size} of ${budget} bytes${size > budget ? ': OVER BUDGET' : ''}`);
  if (size > budget) process.exitCode = 1;
}
