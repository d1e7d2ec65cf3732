import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { thin, unitOf, valueAxis } from '../../../../elements/blocks/chart/draw/scales.js';
import { timeScale } from '../../../../elements/blocks/chart/draw/time.js';
import { toSlices } from '../../../../elements/blocks/chart/kinds/round.js';
import { stack } from '../../../../elements/blocks/chart/marks/layers.js';
import { alignedAxis } from '../../../../elements/blocks/chart/marks/two-axes.js';
import { ModelBuilder } from '../../../../elements/blocks/chart/to-model.js';
import { columnReader } from '../../../../src/data/read-column.js';

function axisOf(values, fromZero = false, locale = 'en') {
  const unit = unitOf([values]);
  const scaled = values.map((value) => value / unit);
  return { scaled, ...valueAxis({ lists: [scaled], fromZero, unit, locale })(4) };
}
const textsOf = ({ ticks }) => ticks.map(({ text }) => text).join(' ');
const ticks = (...args: Parameters<typeof axisOf>) => textsOf(axisOf(...args));

const context: any = {
  region: { locale: 'en' },
  use: () => ({ timeScale, columnReader }),
  isHidden: () => false,
  isLive: true,
};
const toModel = (chart, builder = new ModelBuilder()) => builder.build(chart, context);
const model = (labels, values, chart_type = 'line') =>
  toModel({ chart_type, labels, series: [{ name: 'A', values }] });

describe('a value axis', () => {
  it('has round ticks', () => {
    assert.equal(ticks([198000, 234000], true), '0 50K 100K 150K 200K 250K');
    assert.equal(ticks([-12, 27]), '-20 -10 0 10 20 30');
    assert.equal(ticks([0.1, 0.35], true), '0 0.1 0.2 0.3 0.4');
    assert.equal(ticks([30000], true, 'zh'), '0 1万 2万 3万');
  });

  it('leaves zero out of a line that is far from it', () =>
    assert.equal(ticks([96, 104]), '96 98 100 102 104'));
  it('has no fractions for counts', () => assert.equal(ticks([1, 2], true), '0 1 2'));
  it('has room for all zeros', () => assert.equal(ticks([0, 0]), '0 1'));

  it('puts the ticks and the zero of a second axis on the lines of the first', () => {
    const second = (values, first) =>
      textsOf(
        alignedAxis(
          { lists: [values], fromZero: false, unit: 1, locale: 'en', format: { format: 'percent' } },
          axisOf(first, true),
        ),
      );
    assert.equal(second([0.21, 0.31], [200]), '20% 24% 28% 32% 36%');
    assert.equal(second([-0.01, 0.5], [-100, 300]), '-20% 0% 20% 40% 60%');
  });

  it('covers any finite values with ticks that differ', () => {
    const property = fc.property(
      fc.array(
        fc
          .double({ noNaN: true, noDefaultInfinity: true, min: -1e308, max: 1e308 })
          .filter((value) => !value || Math.abs(value) > 1e-300),
        { minLength: 1 },
      ),
      fc.boolean(),
      (values, fromZero) => {
        const {
          scaled,
          domain: [low, high],
          ticks,
        } = axisOf(values, fromZero);
        const slack = (high - low) * 1e-9;
        assert.ok(isFinite(slack) && scaled.every((value) => value >= low - slack && value <= high + slack));
        assert.ok(ticks.length >= 2 && ticks.length <= 12);
        assert.equal(new Set(ticks.map(({ text }) => text)).size, ticks.length);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('chart data', () => {
  it('stacks positive values up and negative ones down, past gaps', () => {
    const series = [[2], [-1], [null], [3], [-4]].map((values) => ({ name: '', values }) as any);
    const edges = stack(series, 1).map(({ base, top }) => [base[0], top[0]]);
    assert.deepEqual(edges, [
      [0, 2],
      [0, -1],
      [2, NaN],
      [2, 5],
      [-1, -5],
    ]);
  });

  it('keeps every peak and gap when it thins a long series', () => {
    const values = new Float64Array(10_000).fill(1).fill(NaN, 7000, 7300);
    [values[1234], values[5678]] = [99, -99];
    const kept = thin(values, (at) => at / 100);
    assert.ok(kept.length <= 400);
    assert.ok([0, 1234, 5678, 7000, 9999].every((at) => kept.includes(at)));
  });

  it('loses neither labels nor values when their numbers differ', () => {
    assert.deepEqual(model(['a'], [1, 2]).labels, ['a', '']);
    assert.deepEqual(model(['a', 'b'], [1]).series[0].values, [1, null]);
  });

  it('spaces rising numbers and ISO dates by value, and other labels evenly', () => {
    assert.deepEqual(model([1, '2.50', 10], [1, 2, 3]).positions, [1, 2.5, 10]);
    assert.deepEqual(model(['2024-01', '2024-03'], [1, 2]).positions, [Date.UTC(2024, 0), Date.UTC(2024, 2)]);
    assert.equal(model([22, 23, 0, 1], [1, 2, 3, 4]).positions, undefined);
    assert.deepEqual(model([5, 1], [50, 10], 'scatter').series[0].values, [10, 50]);
  });

  it('puts dates in order, and the numbers of a set', () => {
    const order = (labels, more = {}) => toModel({ chart_type: 'line', labels, series: [], ...more }).labels;
    assert.deepEqual(order(['2024-03', '2024-01']), ['2024-01', '2024-03']);
    assert.deepEqual(order([10, 9], { data_ref: 'a' }), ['9', '10']);
    assert.deepEqual(order(['Feb 1, 2024', 'Jan 9, 2024'], { data_ref: 'a' }), [
      'Jan 9, 2024',
      'Feb 1, 2024',
    ]);
  });

  it('reads seasons as names, and months as dates', () => {
    assert.equal(model(['2008-09', '2009-10'], [1, 2]).time, undefined);
    assert.ok(model(['2008-09', '2008-10'], [1, 2]).time);
  });

  it('keeps categories in their places through a filter, unless they are ranked or reordered', () => {
    const shown = (...views) => {
      const builder = new ModelBuilder();
      const chartOf = (view) => ({
        chart_type: 'bar',
        labels: Object.keys(view),
        series: [{ name: '', values: Object.values(view) }],
      });
      return views.map((view) => toModel(chartOf(view), builder).labels.join(''));
    };
    assert.deepEqual(shown({ a: 2, b: 9, c: 4 }, { c: 3, a: 1 }, { b: 5, c: 2, a: 1 }), ['abc', 'ac', 'abc']);
    assert.deepEqual(shown({ a: 9, b: 5, c: 4 }, { c: 3, b: 2, a: 1 }), ['abc', 'cba']);
    assert.deepEqual(shown({ a: 2, b: 9, c: 4 }, { b: 9, c: 4, a: 2 }), ['abc', 'bca']);
  });

  it('has one slice named Other', () => {
    const labels = ['Other', ...'abcdefghijklm'];
    const slices = toSlices(
      model(
        labels,
        labels.map((_, at) => 20 - at),
        'pie',
      ),
      'Other',
    );
    assert.deepEqual(
      slices.filter(({ name }) => name === 'Other').map(({ value }) => value),
      [35],
    );
  });

  it('joins the smallest of many slices, and keeps the total', () => {
    const values = Array.from({ length: 20 }, (_, at) => at + 1);
    const slices = toSlices(model(values, values, 'pie'), 'Other');
    assert.deepEqual(
      [slices.length, slices[0].name, slices[11].name, slices[11].value],
      [12, '20', 'Other', 45],
    );
    assert.equal(slices[0].share.toFixed(6), (20 / 210).toFixed(6));
  });
});
