import { expect, waitUntil } from '@open-wc/testing';
import { html, LitElement } from 'lit';
import { defineBlock } from '../../../registry/define-block.js';
import { createRegistry } from '../../../registry/blocks/index.js';
import {
  createStream,
  draw,
  levelsOf,
  play,
  slotsOf,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';

const schema = {
  type: 'object',
  properties: { stars: { type: 'integer', maximum: 5 }, notes: { type: 'array', items: { type: 'string' } } },
  required: ['stars'],
} as const;
const registryWith = (drawing, options = {}) =>
  createRegistry({
    blocks: [defineBlock({ kind: 'rating', description: 'Stars.', height: 50, schema, ...drawing })],
    ...options,
  });
const rating = { type: 'rating', stars: 4 };
const after = { type: 'text', text: 'After' };

class PlainRating extends HTMLElement {
  set stars(stars) {
    this.textContent = '★'.repeat(stars);
  }
}
customElements.define('plain-rating', PlainRating);

describe('a block of your own', () => {
  it('is drawn by any custom element, which gets only declared props', async () => {
    const registry = registryWith({ tag: 'plain-rating' });
    const stream = await draw(
      [
        { ...rating, onclick: 'x', hidden: true },
        { ...rating, stars: 9 },
      ],
      { registry },
    );
    const element: any = stream.querySelector('plain-rating');
    expect([visibleText(stream), element.hidden, element.onclick]).to.eql([
      '★★★★ Stars: 9 View raw data',
      false,
      null,
    ]);
    expect(stream.metrics.components.rating).to.include({ blocks: 2, level3: 1, withUnknownFields: 1 });
  });

  it('is mounted once, updated as it streams, and unmounted with its answer', async () => {
    const calls = [];
    const mount = (container, props) => {
      calls.push('mount');
      const update = ({ stars, notes = [] }) => (container.textContent = [stars, ...notes].join(' '));
      update(props);
      return { update, unmount: () => calls.push('unmount') };
    };
    const stream = await createStream({ registry: registryWith({ mount }) });
    const seen = new Set();
    const shift = watchLayoutShift();
    await play(stream, JSON.stringify([{ ...rating, notes: ['Good', 'Cheap'] }, after]), {
      size: 2,
      onFrame: () => seen.add(visibleText(stream)),
    });
    await stream.end();
    expect([...seen]).to.include.members(['4', '4 Good', '4 Good Cheap']);
    expect(await shift()).to.equal(0);
    stream.value = { blocks: [after] };
    await stream.updateComplete;
    expect(calls).to.eql(['mount', 'unmount']);
  });

  it('is unmounted when its stream leaves the page, and mounted again when it returns', async () => {
    let mounted = 0;
    const mount = (container, { stars }) => {
      mounted++;
      container.textContent = stars;
      return { unmount: () => mounted-- };
    };
    const stream = await draw([{ type: 'card_list', children: [rating] }], {
      registry: registryWith({ mount }),
    });
    const parent = stream.parentNode;
    stream.remove();
    await waitUntil(() => mounted === 0);
    parent.append(stream);
    await stream.updateComplete;
    expect([mounted, visibleText(stream)]).to.eql([1, '4']);
  });

  it("keeps its container's viewState in a snapshot, and when it is mounted again", async () => {
    const mount = (container) => {
      container.textContent = container.viewState ?? 0;
      container.onclick = () => (container.viewState = (container.viewState ?? 0) + 1);
    };
    const registry = registryWith({ mount });
    const stream = await createStream({ registry });
    stream.write('[{"type": "rating", "stars": 4, ');
    await waitUntil(() => visibleText(stream) === '0');
    slotsOf(stream)[0].firstChild.click();
    stream.write('"notes": []}]');
    await stream.end();
    expect(visibleText(stream)).to.equal('1');

    slotsOf(stream)[0].firstChild.click();
    const parent = stream.parentNode;
    stream.remove();
    await waitUntil(() => !slotsOf(stream)[0].firstChild);
    const value = stream.snapshot();
    parent.append(stream);
    await stream.updateComplete;
    expect([visibleText(stream), visibleText(await createStream({ registry, value }))]).to.eql(['2', '2']);
  });

  it('waits for an element that is defined late', async () => {
    const stream = await createStream({ registry: registryWith({ tag: 'late-rating' }) });
    stream.write(JSON.stringify([rating, after]));
    await waitUntil(() => slotsOf(stream).length);
    customElements.define('late-rating', class extends PlainRating {});
    await stream.end();
    expect(visibleText(stream)).to.equal('★★★★ After');
  });

  it('may differ between two streams on a page', async () => {
    const own = await draw([rating, after], {
      registry: registryWith({ tag: 'plain-rating' }, { omit: ['text_block'] }),
    });
    const standard = await draw([rating, after]);
    expect([levelsOf(own), levelsOf(standard)]).to.eql([
      [1, 3],
      [3, 1],
    ]);
  });

  describe('becomes text when', () => {
    const fail = () => {
      throw new Error('Expected by the test');
    };
    const element = (name, Class) => (customElements.define(name, Class), { tag: name });
    const failures = {
      'its mount function throws': { mount: fail },
      'its setter throws': element(
        'bad-setter',
        class extends HTMLElement {
          set stars(_) {
            fail();
          }
        },
      ),
      'it throws as it connects': element(
        'bad-connect',
        class extends HTMLElement {
          connectedCallback() {
            fail();
          }
        },
      ),
      'its Lit render throws': element(
        'bad-render',
        class extends LitElement {
          render() {
            return html`${fail()}`;
          }
        },
      ),
      'its element is never defined': { tag: 'never-defined' },
    };
    const { onerror } = window;
    const { error } = console;
    beforeEach(() => (window.onerror = console.error = () => true));
    afterEach(() => Object.assign(window, { onerror }) && Object.assign(console, { error }));

    for (const [name, drawing] of Object.entries(failures)) {
      it(name, async () => {
        const stream = await draw([rating, after], { registry: registryWith(drawing) });
        await waitUntil(() => levelsOf(stream)[0] === 3);
        expect(visibleText(stream)).to.equal('Stars: 4 View raw data After');
        expect(stream.metrics.components.rating.level3).to.equal(1);
      });
    }
  });
});
