// genui-elements beside its peers. `--only NAME` and `--answer NAME` narrow the run; `--chart FILE` writes the figures as SVG.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chartOf } from './peers/chart.js';
import { compare, fullSizes } from './peers/compare.js';
import { ours } from './peers/libraries.js';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', multiple: true },
    answer: { type: 'string', multiple: true },
    chart: { type: 'string' },
  },
});

const results = await compare(Number(values.runs), values.only, values.answer);
console.table(
  results.map(({ answer, library, cpu, range, script, style, layout, longest, shift, bytes }) => ({
    answer,
    library,
    'CPU ms': Math.round(cpu),
    range: range.map(Math.round).join(' to '),
    'script/style/layout': [script, style, layout].map(Math.round).join('/'),
    'longest task': +longest.toFixed(1),
    'layout shift': +shift.toFixed(4),
    'script kB': +(bytes / 1000).toFixed(1),
  })),
);
const cpuOf = (answer: string, library: string): number =>
  results.find((one) => one.answer === answer && one.library === library)?.cpu ?? NaN;
const rivals = [
  ['S', 'OpenUI', 0.5],
  ['M', 'json-render', 0.25],
  ['L', 'json-render', 0.05],
  ['Markdown', 'Streamdown', 0.33],
] as const;
console.table(
  rivals.map(([answer, against, target]) => ({
    answer,
    against,
    ratio: +(cpuOf(answer, ours) / cpuOf(answer, against)).toFixed(3),
    target,
  })),
);
if (!values.only)
  console.log('With every component, bytes gzipped. Target: 0.4 of OpenUI.', await fullSizes());
if (values.chart) writeFileSync(values.chart, chartOf(results));
