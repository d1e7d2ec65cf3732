import { expect, fixture, waitUntil } from '@open-wc/testing';
import { encodeEvent } from '../../../src/wire/events.js';
import { createStream, deep, frames, levelsOf, sleep, slotsOf, visibleText } from '../../support/dom.js';

const facts = (value, more = {}) => ({ type: 'key_value_list', ...more, items: [{ label: 'Fact', value }] });
const json = (...blocks) => JSON.stringify({ blocks });
const wire = (...events) => events.map(encodeEvent).join('');

function record(stream, type) {
  const details = [];
  stream.addEventListener(type, (event) => details.push(event.detail));
  return details;
}

function openSource() {
  const source: any = { cancelled: false };
  source.body = new ReadableStream({
    start: (controller) => void (source.send = (text) => controller.enqueue(new TextEncoder().encode(text))),
    cancel: () => void (source.cancelled = true),
  });
  return source;
}

describe('the ways into <genui-stream>', () => {
  it('takes a value as an object or as text, and clears on null', async () => {
    const stream = await createStream({ value: { blocks: [facts('one')] } });
    expect(visibleText(stream)).to.equal('Fact one');
    stream.value = json(facts('two'));
    await stream.updateComplete;
    expect(visibleText(stream)).to.equal('Fact two');
    stream.value = null;
    await stream.updateComplete;
    expect(visibleText(stream)).to.equal('');
  });

  it('keeps its elements when an equal value is set again', async () => {
    const stream = await createStream({ value: { blocks: [facts('one')] } });
    const [slot] = slotsOf(stream);
    stream.value = { blocks: [facts('one')] };
    await stream.updateComplete;
    expect(slotsOf(stream)[0] === slot).to.equal(true);
  });

  for (const form of ['text', 'object']) {
    it(`takes a growing value as ${form}, and shows a number only when it is whole`, async () => {
      const stream = await createStream({ streaming: true });
      const commits = record(stream, 'genui-commit');
      const whole = { blocks: [facts(1), facts(475)] };
      stream.value =
        form === 'text' ? JSON.stringify(whole).replace(/5.*/, '') : { blocks: [facts(1), facts(47)] };
      await stream.updateComplete;
      const [first] = slotsOf(stream);
      expect(visibleText(stream)).to.equal('Fact 1');
      stream.streaming = false;
      stream.value = form === 'text' ? JSON.stringify(whole) : whole;
      await stream.updateComplete;
      expect(visibleText(stream)).to.equal('Fact 1 Fact 475');
      expect(slotsOf(stream)[0] === first).to.equal(true);
      expect(commits).to.have.length(1);
    });
  }

  for (const indent of [0, 2]) {
    it(`holds back the last value of partial input that was closed and printed with indent ${indent}`, async () => {
      const stream = await createStream({ streaming: true });
      const seen = [];
      for (const price of ['$1,', '$1,2', '$1,299']) {
        stream.value = JSON.stringify(
          {
            blocks: [
              { type: 'text', text: 'Desk' },
              { type: 'product_card', title: 'Oak', price },
            ],
          },
          null,
          indent,
        );
        await stream.updateComplete;
        seen.push(visibleText(stream));
      }
      stream.streaming = false;
      await stream.updateComplete;
      expect([...seen, visibleText(stream)]).to.eql(['Desk', 'Desk', 'Desk', 'Desk Oak $1,299']);
    });
  }

  it("shows the last value of the model's own text as soon as it is whole", async () => {
    const stream = await createStream({ streaming: true, value: '{"blocks":' });
    stream.value = json(facts('one'));
    await stream.updateComplete;
    expect(visibleText(stream)).to.equal('Fact one');
  });

  it('takes bytes that split a character, and starts anew after end()', async () => {
    const stream = await createStream();
    for (const byte of new TextEncoder().encode(json(facts('通过')))) stream.write(Uint8Array.of(byte));
    await stream.end();
    expect(visibleText(stream)).to.equal('Fact 通过');
    stream.write(json(facts('next')));
    await stream.end();
    expect(visibleText(stream)).to.equal('Fact next');
  });

  it('consumes a Response, a ReadableStream and an async iterable', async () => {
    const stream = await createStream();
    const text = json(facts('ok'));
    const pieces = async function* () {
      yield* text;
    };
    const events = wire({ type: 'tool_input', delta: text }, { type: 'end' });
    for (const source of [new Response(text), new Response(events), new Blob([events]).stream(), pieces()]) {
      await stream.consume(source);
      expect(visibleText(stream)).to.equal('Fact ok');
    }
  });

  it('fetches src', async () => {
    const stream = await createStream({ src: URL.createObjectURL(new Blob([json(facts('fetched'))])) });
    await waitUntil(() => visibleText(stream) === 'Fact fetched');
  });

  it('reads a child script', async () => {
    const answer = json(facts(1.1)).replace('1.1', '1.10');
    const stream = await fixture(
      `<genui-stream><script type="application/json">${answer}</script></genui-stream>`,
    );
    expect(visibleText(stream)).to.equal('Fact 1.10');
  });
});

describe('the end of an answer', () => {
  it('keeps what came when the wire is cut, and says so', async () => {
    const stream = await createStream();
    const errors = record(stream, 'genui-error');
    await stream.consume(new Response(wire({ type: 'tool_input', delta: json(facts('kept')) })));
    expect(visibleText(stream)).to.equal(
      'Fact kept The connection was lost before this answer was finished.',
    );
    expect(errors.map(({ code }) => code)).to.eql(['disconnected']);
  });

  it('never shows the body of an HTTP error', async () => {
    const stream = await createStream();
    await stream.consume(new Response('TypeError at line 3', { status: 500 }));
    expect(visibleText(stream)).to.equal('The assistant is not available right now.');
  });

  for (const [how, stop] of Object.entries({
    'abort()': (stream) => stream.abort(),
    'a new source': (stream) => (stream.value = json(facts('new'))),
    removal: (stream) => stream.parentNode.replaceChildren(),
  })) {
    it(`cancels the source and commits once on ${how}`, async () => {
      const stream = await createStream();
      const commits = record(stream, 'genui-commit');
      const source = openSource();
      const consumed = stream.consume(source.body);
      source.send(json(facts('old')).slice(0, -2));
      await frames();
      stop(stream);
      await consumed;
      await frames();
      expect(source.cancelled).to.equal(true);
      expect(commits.filter(({ reason }) => reason === 'abort')).to.have.length(1);
      if (stream.isConnected)
        expect(visibleText(stream)).to.equal(how === 'abort()' ? 'Fact old' : 'Fact new');
      else document.body.lastElementChild.append(stream);
    });
  }

  it('goes on when it is moved within the page', async () => {
    const stream = await createStream();
    const text = json(facts('a'), facts('b'));
    stream.write(text.slice(0, 90));
    await frames();
    stream.parentNode.append(stream);
    await frames();
    stream.write(text.slice(90));
    await stream.end();
    expect(visibleText(stream)).to.equal('Fact a Fact b');
  });

  it('commits on silence, and still shows and counts what comes later', async () => {
    const stream = await createStream({ timeout: 60 });
    const commits = record(stream, 'genui-commit');
    stream.write({ type: 'reserve', id: 'late', kind: 'key_value_list' });
    await waitUntil(() => commits.length);
    expect(visibleText(stream)).to.contain('This part did not arrive.');
    expect(stream.metrics.components.key_value_list.slotTimeouts).to.equal(1);
    stream.write({ type: 'block', id: 'late', block: facts('here') });
    await stream.end();
    expect(visibleText(stream)).to.equal('Fact here');
    expect(commits.map(({ reason }) => reason)).to.eql(['timeout']);
    expect(stream.metrics).to.include({ timeouts: 1, lateAnswers: 1, layoutCommits: 1 });
  });

  it('counts a heartbeat as life', async () => {
    const stream = await createStream({ timeout: 600 });
    const commits = record(stream, 'genui-commit');
    const source = openSource();
    const consumed = stream.consume(source.body);
    for (let beat = 0; beat < 16; beat++) await sleep(50).then(() => source.send(':\n\n'));
    source.send(wire({ type: 'end' }));
    await consumed;
    expect(commits.map(({ reason }) => reason)).to.eql(['end']);
  });

  it('is busy until the commit, then announces once', async () => {
    const stream = await createStream();
    stream.write(json(facts('a')).slice(0, -2));
    await stream.updateComplete;
    expect(stream.getAttribute('aria-busy')).to.equal('true');
    expect(deep(stream, '[role=status]').textContent).to.equal('');
    await stream.end();
    expect(stream.hasAttribute('aria-busy')).to.equal(false);
    expect(deep(stream, '[role=status]').textContent).to.equal('The answer is ready.');
  });

  it('folds blocks past the limit and builds them on demand', async () => {
    const stream = await createStream({ value: Array.from({ length: 250 }, (_, index) => facts(index)) });
    expect(levelsOf(stream)).to.have.length(100);
    expect(visibleText(deep(stream, '[part=more]'))).to.equal('Show 150 more');
    deep(stream, '[part=more]').click();
    await waitUntil(() => slotsOf(stream).length === 250, '', { timeout: 10_000 });
    expect(visibleText(stream)).to.match(/Fact 249$/);
  });
});
