import { expect } from '@open-wc/testing';
import { blockedLabels, focusPage, liveButton, press, until } from '../../support/action-dom.js';
import { createStream, deepAll, draw, levelsOf, visibleText } from '../../support/dom.js';
import { backEnd, bar, controls, enter, expr, field, input, settle, shows } from '../../support/live-dom.js';

const set = (label, params, more = {}) => ({ type: 'set', label, params, ...more });
const state = (state, values?) => ({ type: 'let', state, values });

async function click(stream, label) {
  await press(stream, label);
  await settle(stream);
}

describe('a `set` button', () => {
  before(focusPage);

  const cards = [
    state(
      { n: 0, side: 'front', seen: [] },
      {
        cards: [
          { front: 'uno', back: 'one' },
          { front: 'dos', back: 'two' },
        ],
      },
    ),
    shows('`${cards[n][side]} ${seen.length}`'),
    bar(
      set('Flip', { side: 'back' }, { when: "side === 'front'" }),
      set(
        'Next',
        { n: expr('(n + 1) % 2'), side: 'front', seen: expr('[...seen, n]') },
        { when: "side === 'back'" },
      ),
    ),
  ];

  it('changes state with nothing declared, keeps the focus, and is kept in a snapshot', async () => {
    const stream = await draw(cards);
    const changes = [];
    stream.addEventListener('genui-change', ({ detail }) => changes.push(detail.values));
    await click(stream, 'Flip');
    expect(visibleText(stream)).to.equal('one 0 Next');
    const button = await liveButton(stream, 'Next');
    expect(button.getRootNode().activeElement === button).to.equal(true);
    await click(stream, 'Next');
    expect(changes).to.eql([{ side: 'back' }, { n: 1, side: 'front', seen: [0] }]);
    const restored = await createStream({ value: JSON.stringify(stream.snapshot()) });
    await liveButton(restored, 'Flip');
    expect([visibleText(restored), levelsOf(restored)]).to.eql(['dos 1 Flip', [1, 1, 1]]);
    await expect(restored).to.be.accessible();
  });

  it('never leaves the page, and counts both clicks of a double click', async () => {
    const { fetch } = window;
    const server = backEnd();
    window.fetch = server.fetch;
    const stream = await draw([state({ n: 1 }), shows('n'), bar(set('More', { n: expr('n + 1') }))], {
      endpoint: '/api',
    });
    for (const detail of [1, 2]) {
      (await liveButton(stream, 'More')).dispatchEvent(new MouseEvent('click', { detail }));
      await settle(stream);
    }
    window.fetch = fetch;
    expect([visibleText(stream), server.requests]).to.eql(['3 More', []]);
  });

  it('sets and empties fields, in an answer with no expression too', async () => {
    const fields = [field('tip', 'number', { default: 15 }), field('note', 'text')];
    const stream = await draw([controls(...fields), bar(set('Reset', { tip: 15, note: null }))]);
    for (const round of ['1', '2']) {
      await enter(stream, 'tip', round);
      await enter(stream, 'note', round);
      await click(stream, 'Reset');
      expect([input(stream, 'tip').value, input(stream, 'note').value]).to.eql(['15', '']);
    }
  });

  it("takes a row's cell, and does not evaluate what it stores", async () => {
    const table = {
      type: 'table',
      headers: ['Word'],
      rows: [['1 + 1']],
      row_actions: [set('Take', { word: '{Word}' })],
    };
    const stream = await draw([state({ word: '' }), shows("word + '!'"), table]);
    await click(stream, 'Take');
    expect(visibleText(stream.children[1])).to.equal('1 + 1!');
  });

  it('is inert, and a fault, if it names nothing that can be set', async () => {
    const stream = await draw([{ type: 'let', values: { n: 1 } }, bar(set('More', { n: 2 }))]);
    await until(() => blockedLabels(stream).includes('More'));
    expect([levelsOf(stream), deepAll(stream, 'button')]).to.eql([[1, 2], []]);
  });
});
