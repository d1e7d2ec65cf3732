// Time and peak memory of `genui check` on logs of 10,000 and 100,000 typical answers.
import { spawnSync } from 'node:child_process';
import { createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../src/cli/main.ts', import.meta.url));
const reportMemory = `data:text/javascript,process.on('exit',()=>console.error('maxRSS',process.resourceUsage().maxRSS))`;
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

const structured: ((n: number) => object)[] = [
  (n) => ({
    type: 'table',
    title: 'Orders by region',
    headers: ['Region', 'Orders', 'Revenue', 'Status'],
    rows: times(10, (row) => [`Region ${row}`, n + row, `$${(n * 3.7).toFixed(2)}`, 'On track']),
  }),
  (n) => ({
    type: 'card_list',
    children: times(3, (card) => ({
      type: 'product_card',
      title: `Desk lamp ${n + card}`,
      price: `$${20 + card}.99`,
      description: 'Warm light, a weighted base and a five-year guarantee.',
    })),
  }),
  (n) => ({
    type: 'chart',
    chart_type: 'line',
    labels: times(12, (month) => `Month ${month + 1}`),
    series: times(2, (year) => ({ name: `Year ${year}`, values: times(12, (month) => n + month * year) })),
  }),
];

/** Prose, one large block and a list. One answer in twenty is cut, and one names an invented kind. */
function answer(n: number): string {
  const blocks = [
    { type: 'text_block', text: `Here is **report ${n}**, with the figures for this week and what changed.` },
    structured[n % structured.length]!(n),
    {
      type: n % 20 === 7 ? `invented_${n}` : 'key_value_list',
      items: times(4, (item) => ({ label: `Measure ${item}`, value: n + item })),
    },
  ];
  const text = JSON.stringify({ id: `ans_${n}`, fallback_text: `Report ${n}.`, blocks });
  return `${n % 20 === 3 ? text.slice(0, -60) : text}\n`;
}

function* log(count: number): Generator<string> {
  for (let n = 0; n < count; n++) yield answer(n);
}

const folder = mkdtempSync(join(tmpdir(), 'genui-bench-'));
const rows = [];
try {
  for (const answers of [10_000, 100_000]) {
    const path = join(folder, 'log.jsonl');
    await pipeline(log(answers), createWriteStream(path));
    const began = performance.now();
    const args = [...process.execArgv, '--import', reportMemory, cli, 'check', path];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: Infinity });
    if (!stdout.includes(`\n${answers.toLocaleString('en-US')} answers`)) throw new Error(stderr);
    rows.push({
      answers,
      'log MB': Math.round(statSync(path).size / 1e6),
      seconds: Number(((performance.now() - began) / 1000).toFixed(1)),
      'peak RSS MB': Math.round(Number(/maxRSS (\d+)/.exec(stderr)![1]) / 1024),
    });
  }
} finally {
  rmSync(folder, { recursive: true });
}
console.table(rows);
console.log('Target: 100,000 answers in under 30 s, in flat memory.');
