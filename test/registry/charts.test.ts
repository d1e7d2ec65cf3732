import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { canDraw } from '../../registry/charts/can-draw.js';
import { fromSet } from '../../registry/charts/from-set.js';
import { reshapeChart } from '../../registry/charts/reshape.js';
import { stepsOf, summarize } from '../../registry/charts/summarize.js';
import { chartTable } from '../../registry/charts/table.js';

const plotted = (headers, rows, chart = {}) => {
  const { labels, series } = fromSet({ headers, rows }, { chart_type: 'line', ...chart });
  return [labels, ...series.map(({ name, values }) => [name, ...values])];
};

test('long rows give a series to each category, and only rows of one category add up', () => {
  const rows = [
    ['Jan', 'Oslo', 0.1],
    ['Jan', 'Lima', 23],
    ['Feb', 'Lima', 24],
    ['Jan', 'Oslo', 0.2],
    [null, null, 1],
  ];
  const wanted = [
    ['Jan', 'Feb', '(blank)'],
    ['Oslo', 0.3, null, null],
    ['Lima', 23, 24, null],
    ['(blank)', null, null, 1],
  ];
  const headers = ['month', 'city', 'value'];
  assert.deepEqual(plotted(headers, rows), wanted);
  assert.deepEqual(plotted(headers, rows, { columns: headers }), wanted);
});

test('years are categories, other numbers are series, and dates run along the axis', () => {
  const headers = ['a', 'b', 'c'];
  assert.deepEqual(
    plotted(headers, [
      ['Jan', 2026, 5],
      ['Jan', 2025, 4],
    ]),
    [['Jan'], ['2025', 4], ['2026', 5]],
  );
  assert.deepEqual(
    plotted(headers, [
      ['Jan', 1, 5],
      ['Jan', 2, 4],
    ]),
    [['Jan'], ['b', 3], ['c', 9]],
  );
  assert.deepEqual(
    plotted(headers, [
      ['Oslo', '2026-01', 5],
      ['Oslo', '2026-02', 4],
    ]),
    [
      ['2026-01', '2026-02'],
      ['Oslo', 5, 4],
    ],
  );
});

test("a chart's series style the columns of its set, and its table follows", () => {
  const data = { headers: ['quarter', 'revenue', 'cost', 'margin'], rows: [['Q1', 10, 8, 0.2]] };
  const series = [{ name: 'Revenue' }, { name: 'Margin', type: 'line', axis: 'right', format: 'percent' }];
  const chart: any = { chart_type: 'bar', currency: 'USD', series };
  assert.deepEqual(chartTable({ ...chart, ...fromSet(data, chart) }), {
    headers: [
      '',
      { label: 'Revenue', format: 'currency', currency: 'USD' },
      { label: 'Margin', format: 'percent' },
    ],
    rows: [['Q1', 10, 0.2]],
  });
});

test('a plan takes its tasks from the columns of dates, and is not drawn with a date that it cannot read', () => {
  const data = {
    headers: ['task', 'owner', 'from', 'to'],
    rows: [['Build', 'QA', '2026-01-05', '2026-01-09']],
  };
  const { tasks } = fromSet(data, { chart_type: 'gantt' });
  assert.deepEqual(chartTable({ tasks }), {
    headers: ['Task', 'Start', 'End'],
    rows: [['Build', '2026-01-05', '2026-01-09']],
  });
  const drawn = (end) => canDraw({ chart_type: 'gantt', tasks: [{ ...tasks[0], end }] });
  assert.deepEqual(['2026-02-01', '', 'next week', '2026-01-01', '2026-02-30', '7'].map(drawn), [
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});

test('a waterfall tells totals from changes', () => {
  const levels = (values, last = '', isFromSet = false) =>
    stepsOf([...values.slice(1).fill(''), last], values, isFromSet)
      .map((step) => step && `${step.from}>${step.to}`)
      .join(' ');
  assert.equal(levels([100, 20, null, -0.1, 119.9]), '0>100 100>120 0>120 120>119.9 0>119.9');
  assert.equal(levels([100, 20, 125], 'Total'), '0>100 100>120 0>125');
  assert.equal(levels([100, 20, 125], 'Licences'), '0>100 100>120 120>245');
  assert.equal(levels([100, null, 5], '', true), '0>100  100>105');
});

test('a histogram counts each value once, in the bin that holds it', () => {
  const values = fc.array(
    fc.oneof(fc.integer({ min: -9, max: 9 }), fc.double({ min: -1e6, max: 1e6, noNaN: true })),
    { minLength: 1 },
  );
  const property = fc.property(values, (values) => {
    const { labels, edges, series } = summarize({ chart_type: 'histogram', series: [{ name: '', values }] });
    const holds = (at, value) =>
      edges
        ? value >= edges[at] && (value < edges[at + 1] || at === labels.length - 1)
        : value === labels[at];
    assert.deepEqual(
      series[0].values,
      labels.map((_, at) => values.filter((value) => holds(at, value)).length),
    );
    assert.equal(
      series[0].values.reduce((sum, count) => sum + count),
      values.length,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('bins that were counted already stay as they are', () => {
  const chart: any = {
    chart_type: 'histogram',
    labels: ['<10', '10–20', '20+'],
    series: [{ name: '', values: [3, 9, 1] }],
  };
  assert.equal(summarize(chart), chart);
});

test("other libraries' shapes are read, and a proper chart is left alone", () => {
  const proper = { chart_type: 'bar', labels: ['a'], series: [{ name: '', values: [1] }] };
  const reshaped = reshapeChart({ data: [{ x: 'a', y: 1 }] }, 'columnchart');
  assert.deepEqual([reshaped, reshapeChart(proper, 'chart')], [proper, undefined]);
});
