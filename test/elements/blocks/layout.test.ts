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

const cards = (count) => Array.from({ length: count }, (_, at) => ({ type: 'card', title: `Card ${at}` }));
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
    ]) {
      const stream = await draw([{ type: 'columns', children: cards(count) }], { style: `width:${width}px` });
      expect(rowsOf(stream), `${count} at ${width}`).to.equal(rows);
    }
  });

  it('give no room to a hidden block', async () => {
    const children = [{ type: 'card', title: 'Hidden', when: '1 > 2' }, ...cards(3)];
    expect(rowsOf(await draw([{ type: 'columns', children }], { style: 'width:760px' }))).to.equal(1);
  });

  it('move nothing before the commit, however many come', async () => {
    const stream = await createStream({ style: 'width:760px' });
    const shift = watchLayoutShift();
    await play(
      stream,
      JSON.stringify([
        { type: 'columns', children: cards(3) },
        { type: 'text', text: 'After' },
      ]),
    );
    expect(await shift()).to.equal(0);
    await stream.end();
    expect(rowsOf(stream)).to.equal(1);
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
    ['ltr', 'right', 'left'],
    ['rtl', 'left', 'right'],
  ]) {
    it(`show where there is more, and lead there, ${dir}`, async () => {
      const stream = await draw([{ type: 'horizontal_scroll_area', children: cards(3) }], {
        dir,
        style: 'width:500px',
      });
      const shown = () =>
        `${deepAll(stream, '[part=arrow]')
          .filter((arrow) => getComputedStyle(arrow).visibility === 'visible')
          .map(({ className }) => className)}`;
      deep(stream, '.tiles').style.scrollBehavior = 'auto';
      await until(() => shown() === forward);
      deep(stream, `.${forward}`).click();
      await until(() => shown() === back);
      stream.style.width = '2000px';
      await until(() => !shown());
    });
  }
});
