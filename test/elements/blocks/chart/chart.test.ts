import { expect, fixture, html, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import {
  createStream,
  deep,
  deepAll,
  draw,
  levelsOf,
  play,
  visibleText,
  watchLayoutShift,
} from '../../../support/dom.js';

const types = 'bar line area pie donut scatter heatmap funnel waterfall radar histogram'.split(' ');
const one = (chart_type, values, labels = undefined) => ({
  type: 'chart',
  chart_type,
  labels,
  series: [{ name: 'Sales', values }],
});
const two = (chart_type, more = {}) => ({
  type: 'chart',
  chart_type,
  title: 'Sales',
  ...more,
  labels: ['Jan', 'Feb', 'Mar'],
  series: [
    { name: 'North', values: [10, 1200, 30] },
    { name: 'South', values: [5, null, -8] },
  ],
});
/** Firefox and WebKit count strokes and a margin in the box of an SVG shape or text. */
const slack = 6;
const until = (condition) => waitUntil(condition, `${condition}`, { timeout: 10_000, interval: 10 });
const box = (element) => element.getBoundingClientRect();
const texts = (root) => deepAll(root, 'text').filter((text) => text.textContent);
const tooltip = (root) => (deep(root, '.tooltip') ? visibleText(deep(root, '.tooltip')) : '');
const cells = (root) => deepAll(root, 'td').map(visibleText);

async function drawn(block, width = 600, properties = {}) {
  const stream = await createStream(properties);
  stream.style.width = `${width}px`;
  stream.value = block;
  await stream.updateComplete;
  return stream;
}

describe('<genui-chart>', () => {
  // WebKit sends keys only to a page that has been clicked.
  before(() => sendMouse({ type: 'click', position: [1, 1] }));

  it('works in plain HTML, at one height before and after its code loads', async () => {
    const parent = await fixture(html`<div></div>`);
    const chart: any = parent.appendChild(document.createElement('genui-chart'));
    chart.setAttribute('chart-type', 'bar');
    chart.setAttribute('series', '[{"name":"Sales","values":[1,2]}]');
    chart.renderNow();
    const before = chart.offsetHeight;
    await chart.updateComplete;
    expect([before, chart.offsetHeight, deepAll(chart, '.bars').length]).to.eql([340, 340, 1]);
  });

  for (const type of types) {
    it(`keeps a ${type} chart of awkward values inside its box`, async () => {
      const negative = /pie|donut|funnel/.test(type)
        ? []
        : [
            [-3, -9],
            [-1e308, 1e308],
          ];
      for (const values of [[0, 0], [7], [1e-9, 1e12], [1e308, 1e308], [5e-324], [1, null, 2], ...negative]) {
        const stream = await drawn(one(type, values), 320);
        const panel = box(deep(stream, '.section'));
        const marks = deepAll(deep(stream, '.plot'), 'path, text');
        expect([levelsOf(stream), marks.length > 0]).to.eql([[1], true]);
        expect(deep(stream, '.plot svg').outerHTML, `${values}`).not.to.match(/NaN|Infinity|∞/);
        for (const { left, right, top, bottom } of marks.map(box).filter(({ width }) => width))
          expect(
            left >= panel.left - slack &&
              right <= panel.right + slack &&
              top >= panel.top &&
              bottom <= panel.bottom + slack,
            `${values}`,
          ).to.equal(true);
      }
    });

    it(`streams a ${type} chart at one height, and is accessible`, async () => {
      const stream = await createStream();
      const shift = watchLayoutShift();
      const heights = new Set();
      const block = /pie|donut|funnel|waterfall/.test(type) ? one(type, [1, 2], ['a', 'b']) : two(type);
      await play(stream, JSON.stringify(block), {
        size: 8,
        onFrame: () => heights.add(deep(stream, 'genui-slot[type=chart]')?.offsetHeight ?? 340),
      });
      await stream.end();
      expect([[...heights], stream.offsetHeight, await shift()]).to.eql([[340], 340, 0]);
      await expect(stream).to.be.accessible();
    });
  }

  it('draws bars in proportion, side by side or stacked', async () => {
    const series = [
      { name: 'A', values: [10] },
      { name: 'B', values: [30] },
      { name: 'C', values: [-10] },
    ];
    const barsOf = async (stacked) =>
      deepAll(await drawn({ type: 'chart', chart_type: 'bar', stacked, series }), '.bars').map(box);
    const [a, b, c] = await barsOf(false);
    expect(b.height / a.height).to.be.closeTo(3, 0.05);
    expect(b.left).to.be.at.least(a.right);
    expect(c.top).to.be.closeTo(a.bottom, 0.5);
    const [lower, upper] = await barsOf(true);
    expect(upper.left).to.equal(lower.left);
    expect(upper.bottom).to.be.closeTo(lower.top, 1.5);
  });

  it('breaks a line at null', async () => {
    const stream = await drawn(one('line', [1, 2, null, 3, 4]));
    expect(deep(stream, '.plot .line').getAttribute('d').match(/M/g)).to.have.length(2);
  });

  it('never lets labels touch or leave the box, and gives every bar its name', async () => {
    const names = [
      'Customer success and onboarding',
      '华东地区企业客户服务中心华东地区企业客户',
      'Legal',
      'x'.repeat(5000),
    ];
    const days = Array.from({ length: 400 }, (_, at) => new Date(at * 864e5).toISOString().slice(0, 10));
    for (const [type, labels] of [
      ['bar', names],
      ['line', names],
      ['area', days],
      ['bar', days],
    ] as const) {
      const stream = await drawn(
        one(
          type,
          labels.map((_, at) => at),
          labels,
        ),
        320,
      );
      const all = texts(stream).map(box);
      const panel = box(deep(stream, '.section'));
      const touch = (a, b) =>
        a !== b &&
        a.left < b.right &&
        b.left < a.right &&
        Math.abs(a.top + a.bottom - b.top - b.bottom) / 2 < 11;
      expect(
        all.some(
          (a) => a.left < panel.left - slack || a.right > panel.right + slack || all.some((b) => touch(a, b)),
        ),
        type,
      ).to.equal(false);
      if (type === 'bar' && labels === names)
        expect(visibleText(stream)).to.match(/Customer.*onboarding.*华东.*Legal.*xx…/);
    }
  });

  it('redraws when it is resized, shown or moved', async () => {
    const stream = await createStream({ hidden: true, value: two('line') });
    const width = () => (deep(stream, '.plot .line') ? box(deep(stream, '.plot .line')).width : NaN);
    stream.style.width = '600px';
    stream.hidden = false;
    await until(() => width() > 450);
    stream.parentNode.append(stream);
    await stream.updateComplete;
    stream.style.width = '300px';
    await until(() => width() < 300);
  });

  it('reads values out by keyboard', async () => {
    const stream = await drawn(two('line'));
    deep(stream, '.plot svg').focus();
    for (const [press, shown] of [
      ['ArrowRight', 'Jan North 10 South 5'],
      ['ArrowRight', 'Feb North 1,200 South –'],
      ['End', 'Mar North 30 South -8'],
    ]) {
      await sendKeys({ press });
      await until(() => tooltip(stream) === shown);
    }
    expect(deep(stream, '.plot [role=status]').textContent).to.equal('Mar, North 30, South -8');
    await sendKeys({ press: 'Escape' });
    await until(() => !tooltip(stream));
  });

  for (const [block, mark, shown] of [
    [one('bar', [0, 9, 0], ['a', 'b', 'c']), '.bars', 'b Sales 9'],
    [one('pie', [1, 3], ['a', 'b']), '.slice', 'a 25% 1'],
    [one('scatter', [null, 4, null], [1, 2, 3]), '.plot .points', '2 Sales 4'],
  ] as const) {
    it(`shows the value under the pointer in a ${block.chart_type} chart`, async () => {
      const stream = await drawn(block);
      const { x, y, width, height } = box(deep(stream, mark));
      await sendMouse({ type: 'move', position: [Math.round(x + width / 2), Math.round(y + height / 2)] });
      await until(() => tooltip(stream) === shown);
      await sendMouse({ type: 'move', position: [1, 1] });
      await until(() => !tooltip(stream));
    });
  }

  it('hides a series from the legend, switches to a table, and keeps both in a snapshot', async () => {
    const stream = await drawn(two('bar'));
    deep(stream, '.legend button').click();
    await until(() => deepAll(stream, '.bars').length === 1);
    deep(stream, '.switch').click();
    await until(() => cells(stream).length);
    expect(cells(stream)).to.eql(['Jan', '10', '5', 'Feb', '1200', '', 'Mar', '30', '-8']);
    expect(stream.offsetHeight).to.equal(340);
    const restored = await createStream({ value: stream.snapshot() });
    await until(() => cells(restored).length);
    deep(restored, '.switch').click();
    await until(() => deepAll(restored, '.bars').length === 1);
  });

  it('takes its colours from the page', async () => {
    const stream = await drawn(two('bar'));
    stream.style.setProperty('--genui-chart-2', 'rgb(1, 2, 3)');
    expect(deepAll(stream, '.bars').map((bar) => getComputedStyle(bar).fill)).to.eql([
      'rgb(59, 79, 216)',
      'rgb(1, 2, 3)',
    ]);
  });

  it('draws a pie from series of one value each, and a series that has no name', async () => {
    const series = [
      { name: 'A', values: [1] },
      { name: 'B', values: [3] },
    ];
    expect(visibleText(await drawn({ type: 'chart', chart_type: 'pie', series }))).to.equal(
      'A 1 25% B 3 75%',
    );
    const nameless = await drawn({ type: 'chart', chart_type: 'bar', series: [{ values: [1] }] });
    expect([levelsOf(nameless), deepAll(nameless, '.bars').length]).to.eql([[2], 1]);
  });

  it('says when it has no values', async () => {
    expect(visibleText(await drawn(one('line', [null])))).to.equal('No data');
  });

  for (const [name, block, shown] of [
    ['an unknown type', one('sankey', [310], ['Q1']), ['Q1', '310']],
    ['values that are not numbers', one('bar', ['1,234', 5], ['a', 'b']), ['a', '1,234', 'b', '5']],
    ['a negative slice', one('pie', [-1], ['a']), ['a', '-1']],
    ['a pie of two series', two('pie'), ['Jan', '10', '5', 'Feb', '1200', '', 'Mar', '30', '-8']],
  ] as const) {
    it(`becomes a table for ${name}, in a stream and by itself`, async () => {
      const stream = await drawn(block);
      expect([cells(stream), levelsOf(stream)]).to.eql([shown, [2]]);
      const alone = Object.assign(await fixture(html`<genui-chart></genui-chart>`), block);
      await until(() => `${cells(alone)}` === `${shown}`);
    });
  }
});

describe('a chart on a phone', () => {
  const times = (length, make) => Array.from({ length }, (_, at) => make(at));
  const inside = (inner, outer) =>
    inner.left >= outer.left - slack &&
    inner.right <= outer.right + slack &&
    inner.top >= outer.top &&
    inner.bottom <= outer.bottom + slack;
  const readFirst = async (stream) => {
    deep(stream, '.plot svg').dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' }));
    return tooltip(stream).replace(/\s/g, ' ');
  };
  const axis = (stream) => texts(stream).map(({ textContent }) => textContent.replace(/\s/g, ' '));

  for (const [format, tick, value] of [
    [{ format: 'currency', currency: 'USD' }, '$0', '$0.50'],
    [{ format: 'percent' }, '0%', '50%'],
    [{ unit: 'kg' }, '0', '0.5 kg'],
  ] as const) {
    it(`writes its ticks and values as ${value}`, async () => {
      const stream = await drawn({ ...one('bar', [0.5], ['a']), ...format }, 340);
      expect([axis(stream)[1], await readFirst(stream)]).to.eql([tick, `a Sales ${value}`]);
    });
  }

  it('lays bars sideways on request', async () => {
    const bar = box(deep(await drawn({ ...one('bar', [5], ['a']), horizontal: true }, 340), '.bars'));
    expect(bar.width).to.be.above(bar.height * 2);
  });

  for (const [type, length] of [
    ['line', 8],
    ['bar', 8],
    ['line', 100],
  ] as const) {
    it(`gives ${length} hours of a ${type} chart ticks that tell the time`, async () => {
      const hours = times(length, (at) => new Date(Date.UTC(2026, 2, 3, 9 + at)).toISOString().slice(0, 16));
      const stream = await drawn(
        one(
          type,
          times(length, () => 1),
          hours,
        ),
        340,
      );
      const ticks = axis(stream).filter((text) => /M/.test(text));
      expect(ticks.length).to.be.above(1);
      for (const tick of ticks) expect(tick).to.match(/^(\d+ [AP]M|Mar \d)$/);
      expect(await readFirst(stream)).to.equal('Mar 3, 2026 9:00 AM Sales 1');
    });
  }

  it('grows to name each of thirty bars in full', async () => {
    const labels = times(30, (at) => `Customer success team ${at}`);
    const stream = await drawn(one('bar', times(30, Number), labels), 340);
    expect(axis(stream).join(' ')).to.contain(labels.join(' '));
    const panel = box(deep(stream, '.section'));
    expect(texts(stream).every((text) => inside(box(text), panel))).to.equal(true);
  });

  it('shows every series in its legend and its tooltip', async () => {
    for (const count of [10, 24]) {
      const series = times(count, (at) => ({ name: `Region ${at}`, values: [at] }));
      const stream = await drawn({ type: 'chart', chart_type: 'line', series }, 340);
      await readFirst(stream);
      const entries = deepAll(stream, '.legend > *, .tooltip > div').map(box);
      expect(entries.filter((entry) => inside(entry, box(deep(stream, '.section'))))).to.have.length(
        count * 2,
      );
    }
  });

  it('fits the total in a donut', async () => {
    const stream = await drawn({ ...one('donut', [934567.89, 0.1], ['a', 'b']), currency: 'USD' }, 340);
    const total = deep(stream, '.total');
    expect(total.textContent).to.equal('$934,567.99');
    expect(box(total).width).to.be.below(box(deep(stream, '.slice')).width * 0.62);
  });
});

describe('data_ref in a chart', () => {
  const data = {
    sales: [
      { month: 'Jan', note: 'x', net: '10.50', tax: 2 },
      { month: 'Feb', note: 'y', net: ' ', tax: 3 },
    ],
  };
  const chart = (more = {}) =>
    draw([{ type: 'chart', chart_type: 'bar', title: 'Sales', data_ref: 'sales', ...more }], { data });
  const legend = (stream) => visibleText(deep(stream, '.legend'));

  it('plots every column of numbers, or those that it names', async () => {
    const stream = await chart();
    expect(legend(stream)).to.equal('Net Tax');
    expect(deep(stream, 'genui-chart').series[0].values).to.eql([10.5, null]);
    expect(visibleText(deep(await chart({ columns: ['Month', 'Tax'] }), '.axis-title'))).to.equal('Tax');
  });

  it('adds up the rows that share a label, says so, and follows dates', async () => {
    const sales = Array.from({ length: 3000 }, (_, at) => ({
      day: `2026-03-0${3 - (at % 3)}`,
      net: (at % 3) + 0.1,
    }));
    for (const chart_type of ['bar', 'line']) {
      const stream = await draw([{ type: 'chart', chart_type, data_ref: 'sales' }], { data: { sales } });
      expect(visibleText(deep(stream, '.summed'))).to.equal('Sums of 3,000 rows');
      expect(deepAll(stream, '.labels text').map(visibleText)).to.eql(['Mar 1', 'Mar 2', 'Mar 3']);
      deep(stream, '.switch').click();
      await until(() => cells(stream).length);
      expect(cells(stream)).to.eql(['2026-03-03', '100', '2026-03-02', '1100', '2026-03-01', '2100']);
    }
  });

  it('shows the set as a table when a named column is missing or is not numbers', async () => {
    for (const columns of [
      ['month', 'profit'],
      ['month', 'note'],
    ]) {
      const stream = await chart({ columns });
      expect([levelsOf(stream), cells(stream).length]).to.eql([[2], 8]);
    }
  });

  it('says that a set is missing', async () => {
    expect(visibleText(await chart({ data_ref: 'other' }))).to.include(
      'Sales The data for this part is not available.',
    );
  });
});
