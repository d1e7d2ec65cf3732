// `npm run bench` runs every benchmark in turn. `npm run bench -- width table` runs one, with its arguments.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const all = [
  'peers',
  'first-paint',
  'smoothness',
  'filter',
  'server-cpu',
  'tokens',
  'width',
  'server-width',
  'table-chart',
  'live',
  'queries',
  'upload',
  'limits',
  'hostile',
  'leaks',
  'check-log',
  'conversation',
  'mcp',
  'server-load',
];
const [chosen, ...args] = process.argv.slice(2);
if (chosen && !all.includes(chosen)) throw new Error(`The benchmarks are: ${all.join(', ')}.`);

for (const name of chosen ? [chosen] : all) {
  console.log(`\n== ${name}`);
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  execFileSync(process.execPath, [...process.execArgv, script, ...args], { stdio: 'inherit' });
}
