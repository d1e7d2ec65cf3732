import { expect, fixture, html, waitUntil } from '@open-wc/testing';
import { setViewport } from '@web/test-runner-commands';
import {
  createStream,
  deep,
  frames,
  play,
  slotsOf,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';
import { mixedBlocks } from '../../support/mixed-answer.js';

const facts = (count, id?) => ({
  type: 'key_value_list',
  id,
  items: Array.from({ length: count }, (_, index) => ({ label: `Fact ${index}`, value: index })),
});
const top = (element) => element.getBoundingClientRect().top;
const height = (element) => element.getBoundingClientRect().height;
const openAnswer = (blocks) => JSON.stringify({ blocks }).slice(0, -2);

/** Notes every slot that moves, and every frame in which the host shrinks. It works in all browsers. */
function watchMoves(stream) {
  const tops = new Map();
  const moves = [];
  let tallest = 0;
  const look = () => {
    for (const slot of slotsOf(stream)) {
      if (Math.abs((tops.get(slot) ?? top(slot)) - top(slot)) > 0.5) moves.push(slot.getAttribute('type'));
      tops.set(slot, top(slot));
    }
    if (height(stream) < tallest - 0.5 && stream.ariaBusy) moves.push('host');
    tallest = Math.max(tallest, height(stream));
  };
  // After the frame's paint, which is what the reader sees.
  return { moves, look: () => void setTimeout(look) };
}

function countCommits(stream) {
  const commits = [];
  stream.addEventListener('genui-commit', ({ detail }) => commits.push(detail));
  return commits;
}

async function send(stream, ...events) {
  for (const event of events) {
    stream.write(event);
    await stream.updateComplete;
    await frames(3);
  }
}

describe('slots and the one commit', () => {
  beforeEach(() => (document.documentElement.style.overflowY = 'scroll'));

  for (const width of [360, 1100]) {
    for (const size of [9, 200]) {
      it(`streams a mixed answer at ${width} px, ${size} characters a frame, with no shift and one commit`, async () => {
        await setViewport({ width, height: 1200 });
        const stream = await createStream();
        const commits = countCommits(stream);
        const { moves, look } = watchMoves(stream);
        const shift = watchLayoutShift();
        await play(stream, JSON.stringify({ blocks: mixedBlocks }), { size, onFrame: look });
        // On a phone the table's later rows need other widths, which the commit gives them.
        await (width > 360 ? stream.end() : stream.updateComplete);
        look();
        expect(await shift()).to.equal(0);
        expect(moves).to.eql([]);
        if (width === 360) await stream.end();
        expect(commits.map(({ metrics }) => metrics.layoutCommits)).to.eql([1]);
        expect(visibleText(stream)).to.include('Two days');
      });
    }
  }

  it('reserves the declared height as soon as the kind is known', async () => {
    const stream = await createStream();
    await send(stream, '{"blocks":[{"type":"chart",');
    const [slot] = slotsOf(stream);
    expect(slot.getAttribute('state')).to.equal('reserved');
    expect(height(slot)).to.equal(slot.block.height).and.be.above(100);
  });

  it('moves nothing before the commit when slots are filled out of order', async () => {
    await setViewport({ width: 800, height: 1200 });
    const stream = await createStream();
    await send(
      stream,
      { type: 'reserve', id: 'a', kind: 'key_value_list', height: 120 },
      { type: 'reserve', id: 'b', kind: 'key_value_list', height: 300 },
      { type: 'reserve', id: 'c', kind: 'table' },
      { type: 'text', delta: 'Read this meanwhile.' },
    );
    const before = slotsOf(stream).map(top);
    const shift = watchLayoutShift();
    await send(
      stream,
      { type: 'block', id: 'b', block: facts(1) },
      { type: 'block', id: 'a', block: facts(12) },
    );
    const [a, b, c] = slotsOf(stream);
    expect(slotsOf(stream).map(top)).to.eql(before);
    expect(await shift()).to.equal(0);
    expect(a.scrollHeight).to.be.above(a.clientHeight);

    await stream.end();
    expect([height(a) > 300, height(b) < 120]).to.eql([true, true]);
    expect(visibleText(c)).to.equal('This part did not arrive.');
    expect(stream.metrics.layoutCommits).to.equal(1);
    expect(stream.metrics.components.table.slotTimeouts).to.equal(1);
  });

  it('holds every slot at its declared height with layout="fixed"', async () => {
    const stream = await createStream({ layout: 'fixed' });
    await play(stream, openAnswer([facts(1), facts(12)]), { size: 40 });
    await frames();
    const slots = slotsOf(stream);
    expect(slots.map(height)).to.eql(slots.map(({ block }) => block.height));
    await send(stream, ']}');
    await stream.end();
    expect(height(slots[1])).to.be.above(400);
  });

  it('counts a held slot that changes size all the same', async () => {
    const stream = await createStream();
    await send(stream, openAnswer([facts(1), facts(1)]));
    slotsOf(stream)[0].style.paddingTop = '40px';
    await frames(3);
    await send(stream, ']}');
    await stream.end();
    expect(stream.metrics.layoutCommits).to.equal(2);
  });

  for (const anchoring of ['auto', 'none']) {
    it(`keeps the line being read in place at the commit, with overflow-anchor: ${anchoring}`, async () => {
      await setViewport({ width: 800, height: 600 });
      const box: any = await fixture(html`<div><genui-stream></genui-stream></div>`);
      Object.assign(box.style, { height: '200px', overflow: 'auto', overflowAnchor: anchoring });
      const stream = box.firstElementChild;
      await send(
        stream,
        { type: 'reserve', id: 'a', height: 100 },
        { type: 'block', id: 'read', block: facts(20) },
        { type: 'block', id: 'a', block: facts(15) },
      );
      box.scrollTop = 300;
      await frames();
      const [first, reading] = slotsOf(stream);
      const before = top(reading);
      await stream.end();
      await frames();
      expect(height(first)).to.be.above(400);
      expect(top(reading)).to.be.closeTo(before, 1);
    });
  }

  it('draws a very tall answer less often, and all of it', async () => {
    const stream = await createStream();
    await send(stream, openAnswer([facts(400)]), ',{"type":"text","text":"Start');
    const text = slotsOf(stream).at(-1).firstElementChild as any;
    text.scrollIntoView();
    await frames(3);
    let renders = 0;
    text.addController({ hostUpdated: () => renders++ });
    for (let count = 0; count < 20; count++) {
      stream.write(' word');
      await frames(1);
    }
    expect(renders).to.be.below(20);
    await waitUntil(() => visibleText(text) === `Start${' word'.repeat(20)}`);
  });

  it('leaves a frame between draws of an answer that is only just tall', async () => {
    const stream = await createStream();
    await send(stream, '[{"type":"text","text":"Start');
    const text = slotsOf(stream)[0].firstElementChild as any;
    text.style.height = '2010px';
    await frames(3);
    const wait = window.setTimeout;
    const waits = [];
    window.setTimeout = ((task, ms) => (waits.push(ms), wait(task, ms))) as any;
    stream.write(' word');
    window.setTimeout = wait;
    expect(waits).to.have.length(1);
    expect(waits[0]).to.be.at.least(16);
  });

  it('does not render a finished block again, and keeps its focus and selection', async () => {
    const stream = await createStream();
    const todo = { type: 'todo_list', items: [{ text: 'Pack' }] };
    await send(stream, openAnswer([{ type: 'text', text: 'Select me' }, todo, facts(1)]));
    while (!deep(stream, 'dl')) await frames();
    const finished = slotsOf(stream).map((slot) => slot.firstElementChild as any);
    const checkbox = deep(stream, 'input');
    checkbox.focus();
    const walker = document.createTreeWalker(finished[0].shadowRoot, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && walker.currentNode.textContent !== 'Select me');
    getSelection().setBaseAndExtent(walker.currentNode, 0, walker.currentNode, 6);
    const selected = String(getSelection());
    const focused = checkbox.matches(':focus');
    let renders = 0;
    for (const element of finished) element.addController({ hostUpdated: () => renders++ });

    await play(stream, `,${JSON.stringify(mixedBlocks).slice(1)}}`, { size: 100 });
    await stream.end();
    expect(renders).to.equal(0);
    expect([String(getSelection()), checkbox.matches(':focus')]).to.eql([selected, focused]);
    expect(selected).to.equal('Select');
  });
});
