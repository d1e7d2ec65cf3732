import { expect, fixture, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { samples } from '../../../demo/samples.js';
import {
  createStream,
  deep,
  deepAll,
  draw,
  frames,
  levelsOf,
  play,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';
import { shape } from '../../support/markdown.js';

const tasks = (...texts) => ({
  type: 'todo_list',
  id: 'it',
  items: texts.map((text) => ({ text, done: false })),
});
const tabs = (...labels) => ({
  type: 'tabs',
  id: 'it',
  tabs: labels.map((label) => ({ label, children: [{ type: 'text', text: `In ${label}` }] })),
});
const ticked = (stream) => deepAll(stream, 'label:has(:checked)').map(visibleText);
const opened = (stream) => visibleText(deep(stream, '[role=tabpanel]'));
const focused = (stream) => {
  const { activeElement } = stream.querySelector('genui-slot > *').shadowRoot;
  return visibleText(activeElement.closest('label, button'));
};
const box = (root, selector) => deep(root, selector).getBoundingClientRect();

async function send(stream, block) {
  stream.write({ type: 'block', id: 'it', block });
  await stream.updateComplete;
  await deep(stream, 'genui-slot > *').updateComplete;
  await frames();
}

// WebKit lets a script move focus in the test's frame only after a click in it.
before(() => sendMouse({ type: 'click', position: [2, 2] }));

describe('what the reader did', () => {
  it('keeps a tick and focus on their task through a replacement, and in a snapshot', async () => {
    const stream = await createStream();
    await send(stream, tasks('a', 'b', 'b'));
    deepAll(stream, 'input')[1].focus();
    await sendKeys({ press: 'Space' });
    const next = tasks('new', 'a', 'b', 'b');
    next.items[1].done = true;
    await send(stream, next);
    expect([ticked(stream), focused(stream)]).to.deep.equal([['a', 'b'], 'b']);
    await stream.end();
    const restored = await createStream({ value: JSON.stringify(stream.snapshot()) });
    expect(deepAll(restored, 'input').map(({ checked }) => checked)).to.deep.equal([
      false,
      true,
      true,
      false,
    ]);
  });

  it('keeps the open tab and focus through a replacement, and in a snapshot', async () => {
    const stream = await createStream();
    await send(stream, tabs('a', 'b', 'c'));
    deep(stream, '[role=tab]').focus();
    await sendKeys({ press: 'ArrowRight' });
    await send(stream, tabs('new', 'a', 'b'));
    expect([opened(stream), focused(stream)]).to.deep.equal(['In b', 'b']);
    await stream.end();
    expect(opened(await createStream({ value: stream.snapshot() }))).to.equal('In b');
  });

  it('ticks a task far down a long list', async () => {
    const stream = await draw([tasks(...Array.from({ length: 250 }, (_, index) => `Task ${index}`))]);
    deepAll(stream, 'input')[230].click();
    await frames();
    expect(ticked(await createStream({ value: stream.snapshot() }))).to.deep.equal(['Task 230']);
  });

  it('ignores a damaged view state', async () => {
    const stream = await draw([tasks('a'), tabs('a', 'b')]);
    for (const state of [null, 7, { ticks: 'x', index: 'length' }, { ticks: { '1:a': {} }, index: 9 }]) {
      for (const element of stream.querySelectorAll('genui-todo-list, genui-tabs')) element.viewState = state;
      await frames();
      expect([ticked(stream), opened(stream)]).to.deep.equal([[], 'In a']);
    }
  });
});

describe('tabs', () => {
  for (const [dir, forward] of [
    ['ltr', 'ArrowRight'],
    ['rtl', 'ArrowLeft'],
  ]) {
    it(`follow the arrow keys, Home and End, ${dir}`, async () => {
      const stream = await draw([tabs('a', 'b', 'c')], { dir });
      deep(stream, '[role=tab]').focus();
      for (const [press, label] of [
        [forward, 'b'],
        ['End', 'c'],
        [forward, 'a'],
        [forward, 'b'],
        ['Home', 'a'],
      ]) {
        await sendKeys({ press });
        expect([opened(stream), focused(stream)]).to.deep.equal([`In ${label}`, label]);
      }
    });
  }
});

describe('images', () => {
  const missing = '/test/fixtures/missing.png';
  const blocks = {
    card: (image_url) => ({ type: 'card', title: 'Kept', image_url }),
    product_card: (image) => ({ type: 'product_card', title: 'Kept', price: '$1', image }),
    text_block: (image) => ({ type: 'text', text: `Kept ![a](${image}) too` }),
    email: (image) => ({ type: 'email', subject: 'Kept', html: `<img src="${image}" alt="a"><p>too</p>` }),
  };
  for (const [kind, make] of Object.entries(blocks)) {
    it(`a ${kind} whose image fails is level 2, and keeps its words and its height`, async () => {
      const shift = watchLayoutShift();
      const stream = await draw([make(missing), make('/test/fixtures/picture.svg')]);
      await waitUntil(() => levelsOf(stream)[0] === 2, 'no level 2', { timeout: 10_000 });
      const [failed, loaded] = stream.children;
      expect(visibleText(failed)).to.contain('Kept');
      expect([loaded.getAttribute('level'), failed.offsetHeight]).to.deep.equal(['1', loaded.offsetHeight]);
      expect(await shift()).to.equal(0);
    });

    it(`a ${kind} whose image is refused is level 2, with no image`, async () => {
      const stream = await draw([make('https://other.example/a.png')]);
      await stream.updateComplete;
      expect([levelsOf(stream), deepAll(stream, 'img')]).to.deep.equal([[2], []]);
    });
  }

  it('a card does not move when its image and buttons come in another order', async () => {
    const stream = await createStream();
    const shift = watchLayoutShift();
    const card = {
      type: 'card',
      title: 'Late',
      actions: [{ type: 'save' }],
      body: 'Some words.',
      image: '/test/fixtures/picture.svg',
    };
    await play(stream, JSON.stringify([card]), { size: 6 });
    await stream.end();
    expect(await shift()).to.equal(0);
  });
});

describe('email', () => {
  const body = async (html) =>
    deep(await draw([{ type: 'email', subject: 'S', html }], { linkHosts: 'example.com' }), '.prose');

  it('keeps formatting and allowed links, and nothing else', async () => {
    const drawn = await body(
      '<style>p{color:red}</style><p style="color:red" class="x" id="y" onclick="1">Set style=<b>bold</b></p><script>1</script>' +
        '<form><input><button>Go</button></form><iframe></iframe><a href="https://example.com/">in</a> <a href="https://other.example/">out</a>',
    );
    expect(shape(drawn)).to.equal(
      '<p>Set style=<b>bold</b></p>Go<a https://example.com/>in</a> out (https://other.example/)',
    );
    expect(drawn.firstChild.getAttributeNames()).to.deep.equal([]);
  });

  it('keeps the line breaks of a body with no tags', async () => {
    const heightOf = async (html) => (await body(html)).offsetHeight;
    expect(await heightOf('Hello,\n\nThanks')).to.equal(await heightOf('Hello,<br><br>Thanks'));
  });

  it('keeps the words of very deep nesting', async () => {
    expect((await body(`${'<div><b>'.repeat(20_000)}end`)).textContent.trim()).to.equal('end');
  });

  it('shows no half-typed tag as it streams', async () => {
    const stream = await createStream();
    const onFrame = () => expect(visibleText(stream)).not.to.match(/[<>]|&\w/);
    await play(stream, JSON.stringify({ type: 'email', subject: 'S', html: '<p>A &amp; <b>b</b></p>' }), {
      size: 1,
      onFrame,
    });
    await stream.end();
    expect(visibleText(stream)).to.equal('S A & b');
  });
});

describe('stats', () => {
  it('keeps a long figure on one line on a narrow phone', async () => {
    const items = ['$181,800', '$12,284,000.50'].map((value) => ({ label: 'Revenue', value }));
    const stream = await draw([{ type: 'stats', items }], { style: 'width:290px' });
    expect(deepAll(stream, '[part=value] bdi').map((figure) => figure.getClientRects().length)).to.deep.equal(
      [1, 1],
    );
  });
});

describe('fit', () => {
  it('sets a text block inside a card at the size of its body', async () => {
    const children = [
      { type: 'text', text: 'Plain' },
      { type: 'text', tone: 'info', text: 'Callout' },
    ];
    const stream = await draw([{ type: 'card', title: 'Plan', body: 'Body', children }]);
    const sizes = deepAll(stream, '.prose').map((prose) => getComputedStyle(prose).fontSize);
    expect(sizes).to.deep.equal(['14px', '14px', '14px']);
  });

  it("shows all of a chart's two-line title on a phone", async () => {
    const title = 'Share of new users by channel, last 30 days';
    const stream = await draw([{ ...samples.chart.full, title }], { style: 'width:340px' });
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = deep(stream, '[part=title]');
    expect(scrollWidth).to.be.at.most(clientWidth);
    expect(scrollHeight).to.be.at.most(clientHeight + 3);
  });
});

describe('languages', () => {
  const blocks = ['todo_list', 'timeline', 'email'].map((kind) => samples[kind].full);

  it('speaks Chinese by lang, and takes replacements', async () => {
    const stream = await draw(blocks, { lang: 'zh-CN', strings: { emailTo: '致' } });
    expect(visibleText(stream)).to.match(/已完成 1\/3.*进行中.*发件人.*致 orders/);
    stream.lang = 'en';
    await frames();
    expect(visibleText(stream)).to.match(/1 of 3 done.*In progress.*From/);
  });

  it('mirrors right to left', async () => {
    const stream = await draw([...blocks, samples.key_value_list.full], { dir: 'rtl' });
    expect(box(stream, 'input').left).to.be.above(box(stream, 'input + *').left);
    expect(box(stream, '[part=status]').left).to.be.above(box(stream, '[part=time]').left);
    expect(box(stream, '[part=label]').left).to.be.above(box(stream, '[part=value]').left);
  });

  it('gives each paragraph and list its own direction', async () => {
    const { children } = deep(await draw([{ type: 'text', text: 'Hello\n\nمرحبا\n\n- واحد' }]), '.prose');
    expect([...children].map((child) => getComputedStyle(child).direction)).to.deep.equal([
      'ltr',
      'rtl',
      'rtl',
    ]);
  });
});

describe('plain HTML', () => {
  it('takes fields as attributes, and tokens from the page', async () => {
    const card: any = await fixture(
      '<genui-card title="Plan" body="Two words" style="--genui-radius:3px"></genui-card>',
    );
    expect(visibleText(card)).to.equal('Plan Two words');
    expect(getComputedStyle(deep(card, '[part=base]')).borderRadius).to.equal('3px');
  });
});
