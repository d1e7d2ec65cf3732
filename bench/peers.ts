// genui-elements beside its peers. `--only NAME` narrows the run; `--chart FILE` writes the figures as SVG.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chartOf } from './peers/chart.js';
import { compare, fullSizes } from './peers/compare.js';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', multiple: true },
    chart: { type: 'string' },
  },
});

const results = await compare(Number(values.runs), values.only);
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
console.log('With every component, bytes gzipped:', await fullSizes());
if (values.chart) writeFileSync(values.chart, chartOf(results));
