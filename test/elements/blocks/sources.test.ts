import { expect } from '@open-wc/testing';
import { focusPage, until } from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, frames, play, watchLayoutShift } from '../../support/dom.js';

const sources = (...names) => ({
  type: 'sources',
  items: names.map((title) => ({ title, url: `https://example.com/${title}` })),
});
const text = (text) => ({ type: 'text', text });
const linkHosts = 'example.com';
const cited = (stream) => deepAll(stream, '.citation').map(({ href }) => href.split('/').at(-1));

before(focusPage);

describe('citations', () => {
  it('in any text go live when the sources come, and nothing moves', async () => {
    const blocks = [
      text('Tides follow the moon [1], the sun [1, 2] and more.[^2] Not this [7].'),
      { type: 'card', title: 'Card [2]', body: 'Body [1]' },
      { type: 'table', headers: ['Head [1]'], rows: [['Cell [2]']] },
      { type: 'list', items: [{ title: 'Row', subtitle: 'Line [1]' }] },
    ];
    const stream = await createStream({ linkHosts });
    const shift = watchLayoutShift();
    await play(stream, JSON.stringify(blocks));
    // The table and the list load on first use.
    await until(() => deepAll(stream, '.citation').length === 9);
    const before = deepAll(stream, '.citation');
    expect(cited(stream).join('')).to.equal('');
    stream.write({ type: 'block', id: 'genui-sources', block: sources('a', 'b') });
    await stream.end();
    expect(await shift()).to.equal(0);
    const expected = ['a', 'a', 'b', 'b', '', 'b', 'a', 'b', 'a'];
    expect(cited(stream)).to.eql(expected);
    expect(deepAll(stream, '.citation')).to.have.ordered.members(before);
    const restored = await createStream({ linkHosts, value: stream.snapshot() });
    await until(() => `${cited(restored)}` === `${expected}`);
  });

  it("prefer their text's own sources, then the next list, then the one before", async () => {
    const own = text('[1] and [2]\n\n[1]: https://example.com/own');
    const stream = await draw([own, sources('a', 'b'), text('[1] [2]'), sources('c'), text('[1]')], {
      linkHosts,
    });
    await frames();
    expect(cited(stream)).to.eql(['own', 'b', 'c', 'b', 'c']);
  });

  it('stay within their answer, and follow a replacement', async () => {
    const other = await draw([text('See [1]')], { linkHosts });
    const stream = await draw([text('See [1]'), { ...sources('a'), id: 'it' }], { linkHosts });
    stream.life.replace('it', sources('b'));
    await until(() => `${cited(stream)}` === 'b');
    stream.life.replace('it', text('Gone'));
    await until(() => `${cited(stream)}` === '');
    expect(cited(other)).to.eql(['']);
  });

  it('keep their numbers past a source with no title, and are not tied to a list that lost an item', async () => {
    const { items } = sources('a', 'b');
    const withItems = (first) =>
      draw([text('See [2]'), { type: 'sources', items: [first, ...items] }], { linkHosts });
    const [untitled, damaged] = [await withItems({ url: '/x' }), await withItems(['x'])];
    await frames();
    expect([cited(untitled), cited(damaged)]).to.eql([['a'], ['']]);
  });

  const hidden = [sources('a', 'b')];
  for (const holder of [
    { type: 'details', items: [{ title: 'More', children: hidden }] },
    {
      type: 'tabs',
      tabs: [
        { label: 'A', children: [text('A')] },
        { label: 'B', children: hidden },
      ],
    },
  ]) {
    it(`lead to the line of a source with no allowed address, inside ${holder.type}`, async () => {
      const stream = await draw([text('See [2]'), holder]);
      await until(() => deep(stream, '.citation').href);
      deep(stream, '.citation').click();
      expect(deep(stream, 'li:focus').textContent).to.contain('example.com/b');
      expect(location.hash).to.equal('');
    });
  }
});
