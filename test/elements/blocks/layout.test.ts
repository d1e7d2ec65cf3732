import { expect } from '@open-wc/testing';
import { until } from '../../support/action-dom.js';
import {
  createStream,
  deep,
  deepAll,
  draw,
  frames,
  play,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';

const cards = (count) =>
  Array.from({ length: count }, (_, at) => ({ type: 'card', title: `A card with the number ${at}` }));
const rowsOf = (stream) =>
  new Set(deepAll(stream, 'genui-card').map((card) => card.getBoundingClientRect().top)).size;

describe('columns', () => {
  it('stack on a phone, and go two or three across on a page', async () => {
    for (const [width, count, rows] of [
      [360, 2, 2],
      [760, 2, 1],
      [760, 3, 1],
      [600, 3, 2],
      [760, 4, 2],
      [760, 7, 3],
    ]) {
      const stream = await draw([{ type: 'columns', children: cards(count) }], { style: `width:${width}px` });
      expect(rowsOf(stream), `${count} at ${width}`).to.equal(rows);
    }
  });

  it('give no room to a hidden block', async () => {
    const children = [{ type: 'card', title: 'Hidden', when: '1 > 2' }, ...cards(3)];
    expect(rowsOf(await draw([{ type: 'columns', children }], { style: 'width:760px' }))).to.equal(1);
  });

  for (const type of ['columns', 'card_list', 'horizontal_scroll_area']) {
    for (const [width, count] of [
      [760, 2],
      [760, 3],
      [760, 4],
      [760, 7],
      [520, 5],
    ]) {
      it(`move nothing, nor does the commit: ${count} cards in a ${type} at ${width} px`, async () => {
        const stream = await createStream({ style: `width:${width}px` });
        const shift = watchLayoutShift();
        const blocks = [
          { type, layout: 'grid', children: cards(count) },
          { type: 'text', text: 'After' },
        ];
        await play(stream, JSON.stringify(blocks), { size: 40 });
        await stream.end();
        expect(await shift()).to.equal(0);
        expect(deepAll(stream, 'genui-card')).to.have.length(count);
      });
    }
  }
});

describe('a grid', () => {
  const grid = (children, width = 728) =>
    draw([{ type: 'card_list', layout: 'grid', children }], { style: `width:${width}px` });
  const boxesOf = (stream, selector) => deepAll(stream, selector).map((one) => one.getBoundingClientRect());

  it('leaves no card alone, and fills every row', async () => {
    for (const count of [1, 2, 4, 5, 7, 10]) {
      const rows = Object.values(
        Object.groupBy(boxesOf(await grid(cards(count)), 'genui-card'), ({ top }) => top),
      );
      expect(rows.map((row) => Math.round(row.at(-1).right - row[0].left))).to.eql(rows.map(() => 728));
      expect(Math.min(...rows.map(({ length }) => length))).to.equal(Math.min(count, 2));
    }
  });

  it('sets small tiles four across on a page, and two on a phone', async () => {
    const days = ['Mon', 'Tue', 'Wed', 'Thu'].map((title) => ({ type: 'card', icon: 'sun', title }));
    expect([rowsOf(await grid(days)), rowsOf(await grid(days, 343))]).to.eql([1, 2]);
  });

  it('lines up the buttons of plans, and marks the recommended one', async () => {
    const plan = (description, badge?) => ({
      type: 'product_card',
      title: 'A',
      badge: badge && { text: badge, tone: 'info' },
      price: '$1',
      description,
      actions: [{ type: 'buy' }],
    });
    const stream = await grid([
      plan('One'),
      plan('Many words. '.repeat(12), 'Most popular'),
      plan('Three', 'Top pick'),
    ]);
    expect(new Set(boxesOf(stream, 'genui-action-bar').map(({ bottom }) => bottom)).size).to.equal(1);
    expect(deepAll(stream, '.panel').map((panel) => panel.matches('.featured'))).to.eql([false, true, false]);
  });

  it('shows every lane of a board', async () => {
    const children = [...'ABCD'].map((title) => ({ type: 'list', title, items: [{ title: 'Task' }] }));
    const stream = await draw([{ type: 'horizontal_scroll_area', children }], { style: 'width:728px' });
    const lanes = boxesOf(stream, 'genui-list');
    expect(new Set(lanes.map(({ top }) => top)).size).to.equal(1);
    expect(lanes[3].right).to.be.closeTo(stream.getBoundingClientRect().right, 1);
  });

  it('whose layout comes last is settled before the text after it', async () => {
    const stream = await createStream({ style: 'width:728px' });
    const blocks = [
      { type: 'card_list', children: cards(3), layout: 'grid' },
      { type: 'text', text: 'After' },
    ];
    await play(stream, JSON.stringify(blocks), { size: 40 });
    await until(() => visibleText(stream).endsWith('After'));
    const [before] = boxesOf(stream, 'genui-text');
    await stream.end();
    expect([boxesOf(stream, 'genui-text')[0].top, rowsOf(stream)]).to.eql([before.top, 1]);
  });
});

describe('details', () => {
  const sections = (...titles) => ({
    type: 'details',
    id: 'it',
    items: titles.map((title) => ({ title, open: title === 'a', body: `In **${title}**` })),
  });

  it('keeps what the reader opened and closed through a replacement, and in a snapshot', async () => {
    const stream = await draw([sections('a', 'b')]);
    expect(visibleText(stream)).to.equal('a In a b');
    for (const summary of deepAll(stream, 'summary')) summary.click();
    await until(() => Object.keys(deep(stream, 'genui-details').viewState?.open ?? {}).length === 2);
    stream.life.replace('it', sections('new', 'a', 'b'));
    await until(() => visibleText(stream) === 'new a b In b');
    await frames();
    expect(visibleText(await createStream({ value: stream.snapshot() }))).to.equal('new a b In b');
  });
});

describe('the arrows of a scroll area', () => {
  for (const [dir, forward, back] of [
    ['ltr', 'forward', 'back'],
    ['rtl', 'forward', 'back'],
  ]) {
    it(`show where there is more, and lead there after a change from ${dir}`, async () => {
      const stream = await draw([{ type: 'horizontal_scroll_area', children: cards(3) }], {
        dir,
        style: 'width:500px',
      });
      const shown = () =>
        `${deepAll(stream, '[part=arrow]')
          .filter((arrow) => getComputedStyle(arrow).opacity === '1')
          .map(({ className }) => className)}`;
      deep(stream, '.row').style.scrollBehavior = 'auto';
      await until(() => shown() === forward);
      stream.dir = dir === 'ltr' ? 'rtl' : 'ltr';
      deep(stream, `.${forward}`).click();
      await until(() => shown() === back);
      stream.style.width = '2000px';
      await until(() => !shown());
    });
  }
});
