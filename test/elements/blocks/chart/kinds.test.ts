import { expect, waitUntil } from '@open-wc/testing';
import { imageOf } from '../../../../elements/blocks/chart/save-image.js';
import { createStream, deep, deepAll, frame, levelsOf, play, visibleText } from '../../../support/dom.js';

const chart = (chart_type, labels, series, more = {}) => ({
  type: 'chart',
  chart_type,
  labels,
  series: Object.entries<any>(series).map(([name, one]) => ({
    name,
    ...(Array.isArray(one) ? { values: one } : one),
  })),
  ...more,
});

async function drawn(blocks, width = 800, properties = {}) {
  const stream = await createStream(properties);
  stream.style.width = `${width}px`;
  stream.value = { blocks: [blocks].flat() };
  await stream.updateComplete;
  await waitUntil(() => deep(stream, '.plot svg'), 'Nothing was drawn.', { timeout: 10_000, interval: 10 });
  return stream;
}

const textsIn = (stream, selector = '.marks') =>
  deepAll(stream, `${selector} text, text${selector}`).map(({ textContent }) => textContent);

/** The box of each piece of the matching paths, without strokes, in the plot's pixels. */
function boxes(stream, selector) {
  return deepAll(deep(stream, '.marks'), selector).flatMap((path) =>
    (path.getAttribute('d').match(/M[^M]+/g) ?? []).map((data) => {
      const piece = path.parentNode.appendChild(path.cloneNode());
      piece.setAttribute('d', data);
      const { x, y, width, height } = piece.getBBox();
      const corner = (x, y) => new DOMPoint(x, y).matrixTransform(piece.getCTM());
      const [from, to] = [corner(x, y), corner(x + width, y + height)];
      piece.remove();
      return new DOMRect(from.x, from.y, to.x - from.x, to.y - from.y);
    }),
  );
}

/** Where a text is anchored. */
function placeOf(stream, text) {
  const { e: x, f: y } = deepAll(stream, '.marks text')
    .find(({ textContent }) => textContent === text)
    .getCTM();
  return { x, y };
}

/** Reads pixels as a reader would: against two ticks of an axis. */
function axisOf(stream, along: 'x' | 'y', [lowText, low], [highText, high]) {
  const [start, end] = [placeOf(stream, lowText)[along], placeOf(stream, highText)[along]];
  return (pixel) => low + ((pixel - start) / (end - start)) * (high - low);
}

function expectClose(found, wanted, margin) {
  expect(found).to.have.length(wanted.length);
  found.forEach((value, at) => expect(value, `${found}`).to.be.closeTo(wanted[at], margin));
}

function press(stream, ...keys) {
  for (const key of keys) deep(stream, '.plot svg').dispatchEvent(new KeyboardEvent('keydown', { key }));
  return visibleText(deep(stream, '.tooltip'));
}

const fillsOf = (stream, selector) =>
  deepAll(deep(stream, '.marks'), selector).map((mark) => getComputedStyle(mark).fill);

const plan = {
  type: 'chart',
  chart_type: 'gantt',
  tasks: [
    { name: 'Design', start: '2026-02-01', end: '2026-02-28', group: 'A' },
    { name: 'Build', start: '2026-03-01', end: '2026-06-30', group: 'B' },
    { name: 'Launch', start: '2026-07-01', group: 'B' },
  ],
};

describe('the geometry of', () => {
  it('bars and a line on two axes', async () => {
    const margin = { values: [0.1, 0.4, 0.25], type: 'line', axis: 'right', format: 'percent' };
    const stream = await drawn(
      chart('bar', ['a', 'b', 'c'], { Revenue: [100, 400, 250], Margin: margin }, { currency: 'USD' }),
    );
    const [dollars, percent] = [
      axisOf(stream, 'y', ['$0', 0], ['$400', 400]),
      axisOf(stream, 'y', ['10%', 10], ['40%', 40]),
    ];
    const [bars, dots] = [boxes(stream, '.bars'), boxes(stream, '.dots')];
    expectClose(
      bars.map(({ top }) => dollars(top)),
      [100, 400, 250],
      1,
    );
    expectClose(
      dots.map(({ top }) => percent(top)),
      [10, 40, 25],
      0.1,
    );
    expectClose(
      dots.map(({ x }) => x),
      bars.map(({ x, width }) => x + width / 2),
      0.5,
    );
    expect(press(stream, 'Home')).to.equal('a Revenue $100.00 Margin 10%');
  });

  it('a waterfall, whose last total is left out or given', async () => {
    for (const total of [null, 370]) {
      const stream = await drawn(
        chart('waterfall', ['Start', 'Up', 'Down', 'End'], { Cash: [310, 180, -120, total] }),
      );
      const value = axisOf(stream, 'y', ['0', 0], ['400', 400]);
      const bars = boxes(stream, '.bars').sort((a, b) => a.x - b.x);
      expectClose(
        bars.flatMap(({ top, bottom }) => [value(bottom), value(top)]),
        [0, 310, 310, 490, 370, 490, 0, 370],
        1,
      );
      expect(textsIn(stream, '.value')).to.eql(['310', '+180', '-120', '370']);
      expect(new Set(fillsOf(stream, '.bars')).size).to.equal(3);
      expect(press(stream, 'End', 'ArrowLeft')).to.equal('Down Change -120 Total 370');
    }
  });

  it('a funnel', async () => {
    const stream = await drawn(chart('funnel', ['Saw', 'Tried', 'Paid'], { People: [2000, 500, 100] }));
    const bars = boxes(stream, '.bars');
    expectClose(
      bars.map(({ width }) => (2000 * width) / bars[0].width),
      [2000, 500, 100],
      2,
    );
    expect(textsIn(stream).join('|')).to.equal(
      'Saw|2,000|25% converted|Tried|500|25%|20% converted|Paid|100|5.0%',
    );
  });

  it('a heatmap', async () => {
    const stream = await drawn(chart('heatmap', ['x', 'y'], { Top: [10, 30], Bottom: [20, null] }));
    const opacityUnder = (text) => {
      const figure = deepAll(stream, '.figure').find(({ textContent }) => textContent === text);
      const { e, f } = figure.getCTM();
      return +deepAll(stream, '.marks > .cells')
        .find((cells) => cells.isPointInFill(new DOMPoint(e, f)))
        .getAttribute('fill-opacity');
    };
    expectClose(['10', '20', '30'].map(opacityUnder), [0.08, 0.54, 1], 0.001);
    const figures = deepAll(stream, '.figure')
      .map((figure) => figure.getCTM())
      .map(({ e, f }) => [e, f]);
    const cell = (row, column) => [placeOf(stream, column).x, placeOf(stream, row).y];
    expectClose(figures.flat(), [...cell('Top', 'x'), ...cell('Top', 'y'), ...cell('Bottom', 'x')], 0.1);
    expect([
      press(stream, 'Home', 'ArrowDown'),
      press(stream, 'ArrowRight'),
      press(stream, 'ArrowUp'),
    ]).to.eql(['x Bottom 20', 'y Bottom –', 'y Top 30']);
  });

  it('a radar', async () => {
    const stream = await drawn(chart('radar', ['N', 'E', 'S', 'W'], { A: [10, 5, 2, 8] }));
    const [north, east, south, west] = boxes(stream, '.dots');
    const unit = (east.y - north.y) / 10;
    expectClose(
      [east.x - north.x, south.y - east.y, north.x - west.x].map((length) => length / unit),
      [5, 2, 8],
      0.05,
    );
  });

  it('a histogram', async () => {
    const values = [1.5, 9.9, 10, 12, 19.9, 35, 49, 50];
    const stream = await drawn(
      chart('histogram', undefined, { Wait: values }, { references: [{ value: 25 }] }),
    );
    const [wait, count] = [
      axisOf(stream, 'x', ['10', 10], ['40', 40]),
      axisOf(stream, 'y', ['1', 1], ['2', 2]),
    ];
    const bars = boxes(stream, '.bars');
    expectClose(
      bars.flatMap(({ left, right }) => [wait(left), wait(right)]),
      [0, 10, 10, 20, 30, 40, 40, 50],
      0.2,
    );
    expectClose(
      bars.map(({ top }) => count(top)),
      [2, 3, 1, 2],
      0.02,
    );
    expect(wait(boxes(stream, '.reference')[0].x)).to.be.closeTo(25, 0.1);
    expect(press(stream, 'Home')).to.equal('0 – 10 Count 2');
  });

  it('a plan, whose tasks last through their last days', async () => {
    const stream = await drawn({ ...plan, references: [{ label: 'Today', at: '2026-04-01' }] });
    const day = axisOf(stream, 'x', ['Feb', 0], ['Mar', 28]);
    const [design, build, launch] = boxes(stream, '.bars');
    const pixels = [
      design.left,
      design.right,
      build.left,
      build.right,
      launch.x + launch.width / 2,
      boxes(stream, '.reference')[0].x,
    ];
    expectClose(pixels.map(day), [0, 28, 28, 150, 150.5, 59], 0.2);
    expect(press(stream, 'Home')).to.equal('Design A Start Feb 1, 2026 End Feb 28, 2026');
  });

  it('a pie', async () => {
    const [quarter] = boxes(await drawn(chart('pie', ['a', 'b'], { A: [1, 3] })), '.slice');
    expect(quarter.width / quarter.height).to.be.closeTo(1, 0.01);
  });

  for (const horizontal of [false, true])
    it(`a reference's name keeps clear of the values of bars${horizontal ? ' that lie sideways' : ''}`, async () => {
      const references = [
        { label: 'Goal', value: 7 },
        { label: 'Last week', value: 7.2 },
      ];
      const hours = [7.3, 6.8, 5.5, 7.1, 6.1, 8.3, 7.5];
      const stream = await drawn(chart('bar', [...'ABCDEFG'], { hours }, { references, horizontal }), 343);
      const texts = deepAll(stream, '.marks .value, .reference-name');
      expect(texts).to.have.length(9);
      for (const name of deepAll(stream, '.reference-name'))
        for (const other of texts.filter((text) => text !== name)) {
          const [a, b] = [name, other].map((text) => text.getBoundingClientRect());
          const shared = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
          // Firefox counts the halo as part of a text.
          expect(shared, `${name.textContent} and ${other.textContent}`).to.be.below(
            navigator.userAgent.includes('Firefox') ? 9 : 3,
          );
        }
    });

  it("a reference's name keeps clear of a line", async () => {
    const references = [{ label: 'Three months of spending', value: 80 }];
    const stream = await drawn(chart('area', ['0', '15'], { Cash: [184, 0] }, { references }), 343);
    const [line, name] = [deep(stream, '.marks .line'), deep(stream, '.reference-name')];
    const { x, y, width, height } = name.getBBox();
    for (let length = 0; length < line.getTotalLength(); length += 2) {
      const { x: px, y: py } = line.getPointAtLength(length);
      const point = new DOMPoint(px, py)
        .matrixTransform(line.getCTM())
        .matrixTransform(name.getCTM().inverse());
      expect(point.x > x && point.x < x + width && point.y > y + 2 && point.y < y + height - 2).to.equal(
        false,
      );
    }
  });

  it('a short unit goes on the ticks, and not alone above them', async () => {
    const stream = await drawn(chart('bar', ['Mon'], { Deep: [2], Light: [4] }, { unit: 'h' }));
    expect(textsIn(stream, '.axis-title')).to.eql([]);
    expect(textsIn(stream).map((text) => text.replace(/\s/, ' '))).to.include('4 h');
  });

  it('references: a target above the values, a band, and an event between two dates', async () => {
    const references = [
      { label: 'Goal', value: 90 },
      { value: 20, to: 40 },
      { at: '2026-01-03' },
      { at: '2030-01-01' },
    ];
    const stream = await drawn(chart('line', ['2026-01-01', '2026-01-09'], { A: [10, 30] }, { references }));
    const [value, day] = [
      axisOf(stream, 'y', ['20', 20], ['80', 80]),
      axisOf(stream, 'x', ['Jan 1', 1], ['Jan 9', 9]),
    ];
    const [[goal, event, ...others], [band]] = [
      boxes(stream, '.reference'),
      boxes(stream, '.reference-band'),
    ];
    expectClose(
      [value(goal.y), value(band.bottom), value(band.top), day(event.x), others.length],
      [90, 20, 40, 3, 0],
      0.1,
    );
  });

  it('a stacked area that changes sign, which never covers the layer below', async () => {
    const stream = await drawn(
      chart('area', ['a', 'b'], { Below: [5, 5], Turning: [3, -3] }, { stacked: true }),
    );
    const [below] = boxes(stream, '.area');
    const middle = new DOMPoint(below.x + below.width / 2, below.y + below.height / 2);
    expect(deepAll(stream, '.area').filter((area) => area.isPointInFill(middle))).to.have.length(1);
  });
});

describe('by default, a chart', () => {
  it('names every bar on a phone', async () => {
    for (const names of [
      'USA CHN JPN GER IND GBR FRA ITA BRA CAN',
      '北京 上海 广州 深圳 成都 杭州 武汉 西安 南京 乌鲁木齐市',
    ]) {
      const labels = names.split(' ');
      const values = labels.map((_, at) => 1000 * at);
      for (const series of [{ A: values }, { A: values, B: { values, type: 'line' } }]) {
        const stream = await drawn(chart('bar', labels, series), 328);
        expect(textsIn(stream).join('')).to.contain(labels.join(''));
      }
    }
  });

  it('puts `x_label` on the axis that runs across, and labels zero', async () => {
    const titles = { horizontal: true, x_label: 'Profit', y_label: 'Team', currency: 'USD' };
    const stream = await drawn(
      chart('bar', ['Customer success', 'Legal'], { A: [-120000, 340000] }, titles),
      328,
    );
    expect(placeOf(stream, 'Profit').y).to.be.above(placeOf(stream, '$0').y);
    expect(placeOf(stream, 'Team').y).to.be.below(placeOf(stream, 'Legal').y);
  });

  it('has values on its bars, losses apart, its unit once, the accent, and no legend for one series', async () => {
    const stream = await drawn(chart('bar', ['a', 'b'], { Weight: [12, -7] }, { unit: 'kg' }));
    stream.style.setProperty('--genui-accent', 'rgb(1, 2, 3)');
    const [gain, loss] = fillsOf(stream, '.bars');
    expect([gain, gain === loss, visibleText(deep(stream, '.legend'))]).to.eql(['rgb(1, 2, 3)', false, '']);
    expect([textsIn(stream, '.value'), textsIn(stream).filter((text) => text.includes('kg'))]).to.eql([
      ['12', '-7'],
      ['Weight (kg)'],
    ]);
  });

  it('shortens whole millions without rounding them away', async () => {
    const stream = await drawn(
      chart('bar', ['a', 'b'], { A: [4200000, 480000] }, { compact: true, currency: 'USD' }),
    );
    expect(textsIn(stream, '.value')).to.eql(['$4.2M', '$480K']);
  });

  it('names lines at their ends, apart', async () => {
    const stream = await drawn(chart('line', ['a', 'b'], { Oslo: [1, 50], Lima: [90, 50.1] }));
    expect(placeOf(stream, 'Oslo').y - placeOf(stream, 'Lima').y).to.be.at.least(12);
  });

  it('draws each mark once, at its final size, as it streams', async () => {
    for (const block of [
      chart('bar', ['a', 'b'], { Small: [1, 2], Large: [100, 200] }, { stacked: true }),
      plan,
    ]) {
      const stream = await createStream();
      const seen = new Set();
      const look = () => deep(stream, '.bars') && seen.add(deep(stream, '.bars').getAttribute('d'));
      await play(stream, JSON.stringify(block), { size: 12, onFrame: look });
      await stream.end();
      look();
      expect([seen.size, stream.offsetHeight]).to.eql([1, 340]);
      await expect(stream).to.be.accessible();
    }
  });
});

describe('long rows', () => {
  const weather = [
    { month: 'Jan', city: 'Oslo', degrees: '-4.5' },
    { month: 'Jan', city: 'Lima', degrees: '23.0' },
    { month: 'Feb', city: 'Lima', degrees: '24.0' },
    { month: 'Feb', city: null, degrees: '7.0' },
  ];

  it('give a series to each category', async () => {
    const stream = await drawn({ type: 'chart', chart_type: 'line', data_ref: 'weather' }, 800, {
      data: { weather },
    });
    expect([levelsOf(stream), press(stream, 'Home')]).to.eql([[1], 'Jan Oslo -4.5 Lima 23 (blank) –']);
  });

  it('keep their colours through a filter', async () => {
    const stream = await drawn(
      [
        { type: 'controls', fields: [{ name: 'without', label: 'Without', kind: 'text' }] },
        { type: 'let', values: { rows: 'weather.filter(r => r.city !== without)' } },
        { type: 'chart', chart_type: 'bar', data_ref: 'rows', columns: ['month', 'city', 'degrees'] },
      ],
      800,
      { data: { weather } },
    );
    const [, ...others] = fillsOf(stream, '.bars');
    stream.values = { without: 'Oslo' };
    await waitUntil(() => fillsOf(stream, '.bars').length === 2);
    expect(fillsOf(stream, '.bars')).to.eql(others);
  });
});

describe('every kind', () => {
  const kinds = 'bar line area scatter pie donut heatmap funnel waterfall radar'.split(' ');
  const blocks: [any, unknown][] = [
    ...kinds.map((kind): [any, unknown] => [chart(kind, ['a', 'b', 'c'], { A: [30, 20, 5] }), 'b']),
    [chart('histogram', undefined, { A: [1.5, 12, 48] }), '10 – 20'],
    [plan, 'Build'],
  ];

  for (const [block, second] of blocks)
    it(`${block.chart_type}: is picked by keyboard, is saved, and has a table`, async () => {
      const stream = await drawn({ ...block, title: 'Sales & <b>', select: 'pick' });
      press(stream, 'Home', 'ArrowRight', 'Enter');
      await frame();
      expect(stream.values).to.eql({ pick: second });

      const section = deep(deep(stream, 'genui-chart'), '.section');
      const file = new DOMParser().parseFromString(
        await (await imageOf(section, 'svg')).text(),
        'image/svg+xml',
      );
      const saved = [...file.querySelectorAll('text')].map(({ textContent }) => textContent);
      expect(saved).to.include.members([
        ...textsIn(stream).filter(Boolean),
        deep(stream, '.title').textContent,
      ]);
      expect(file.querySelector('[class], [style], [fill*=var]')).to.equal(null);
      const image = await createImageBitmap(await imageOf(section, 'png'));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas.drawImage(image, 0, 0);
      const pixels = new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer);
      const isBlue = (pixel) => ((pixel >> 16) & 255) - (pixel & 255) > 100;
      expect([image.width, pixels[0], pixels.some(isBlue)]).to.eql([1680, 0xffffffff, true]);

      deep(stream, '.switch').click();
      await waitUntil(() => deepAll(stream, 'td, th').map(visibleText).includes(second));
    });
});
