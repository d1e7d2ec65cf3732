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
  misfitWords,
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
  it('take two lines each on a phone, so that a few are all in view', async () => {
    const labels = ['Day 1 · Higashiyama', 'Day 2 · Arashiyama', 'Day 3 · Fushimi'];
    const list = deep(await draw([tabs(...labels)], { style: 'width:343px' }), '[role=tablist]');
    expect([list.scrollWidth, list.offsetHeight]).to.eql([343, 40]);
  });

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
    'card with a logo': (logo) => ({ type: 'card', title: 'Kept', logo }),
    list: (avatar) => ({ type: 'list', items: [{ title: 'Kept', avatar }] }),
    image: (url) => ({ type: 'image', items: [{ url, caption: 'Kept' }] }),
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

  it('keeps what only looks like a tag', async () => {
    const text = 'Dear <Name>, write to <a@example.com> if a<b and c>d, or <your boss>.\n\nThanks';
    const drawn = await body(text);
    expect([drawn.textContent, getComputedStyle(drawn).whiteSpace]).to.eql([text, 'pre-line']);
  });

  it('splits no number in a table, which scrolls if it must', async () => {
    const html = `<table><tr>${'<td>-$12,450.75</td><td>Wolfeschlegel</td>'.repeat(3)}</tr></table>`;
    const stream = await draw([{ type: 'email', subject: 'S', html }], { style: 'width:320px' });
    expect([misfitWords(stream, 'td'), stream.scrollWidth]).to.eql([{ split: [], cut: [] }, 320]);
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

describe('fields that come in another order', () => {
  const words = 'Some words that take a while to arrive.';
  const image = '/test/fixtures/picture.svg';
  const facts = { type: 'key_value_list', items: [1, 2, 3].map((value) => ({ label: 'Fact', value })) };
  for (const [name, block] of Object.entries({
    'an image and a subtitle': { type: 'card', title: 'A', body: words, image, subtitle: 'Late' },
    'a subtitle before the body': { type: 'card', title: 'A', subtitle: 'Late', image, body: words },
    'a body after the children': { type: 'card', title: 'A', children: [facts], body: 'Late' },
    "a product's image": { type: 'product_card', title: 'Late', price: '$1', description: words, image },
    'a badge and an icon': { type: 'card', title: 'A', body: words, badge: 'Late', icon: 'truck' },
    'a rating and an old price': {
      type: 'product_card',
      image,
      title: 'A',
      price: '$1',
      description: words,
      rating: 4,
      previous_price: 'Late',
    },
    "a list's title": { ...facts, title: 'Late' },
    "a table's title": {
      type: 'table',
      headers: ['A'],
      rows: [...'1234567'].map((cell) => [cell]),
      title: 'Late',
    },
    "an email's sender": { type: 'email', subject: 'S', html: words, from: 'Late', to: 'b@example.com' },
    'the title of controls': {
      type: 'controls',
      fields: [{ name: 'a', label: 'A', kind: 'text' }],
      title: 'Late',
    },
    'the title of a block with no field for one': { ...tabs('a', 'b'), title: 'Late' },
    'a tone': { type: 'text', text: `Late. ${words}`, tone: 'info' },
  })) {
    it(`move nothing: ${name}`, async () => {
      const stream = await createStream({ style: 'width:340px' });
      const shift = watchLayoutShift();
      await play(stream, JSON.stringify({ type: 'card_list', layout: 'grid', children: [block] }), {
        size: 8,
      });
      await stream.end();
      expect(await shift()).to.equal(0);
      expect(visibleText(stream)).to.contain('Late');
      expect(deepAll(stream, 'img')).to.have.length('image' in block ? 1 : 0);
    });
  }

  it("offer their raw data apart from their text, without the browser's triangle", async () => {
    const stream = await createStream({ value: { blocks: [{ type: 'mystery', text: 'Kettle' }] } });
    const [text, summary] = [deep(stream, '[part=text]'), deep(stream, '[part=raw] summary')];
    expect(summary.getBoundingClientRect().top - text.getBoundingClientRect().bottom).to.be.at.least(6);
    expect(getComputedStyle(summary).display).not.to.equal('list-item');
  });

  it('say once that a nested block was cut, and show no address of a picture', async () => {
    const cut = `{"type":"card_list","children":[{"type":"product_card","image":"${image}","title":"Kettle","pri`;
    const text = visibleText(await createStream({ value: cut }));
    expect(text.replaceAll(' View raw data', '')).to.equal('Kettle This part is incomplete.');
  });
});

describe('what scrolls sideways', () => {
  const cards = [1, 2, 3].map((title) => ({ type: 'card', title, body: 'Some words. '.repeat(4) }));
  const wide = `|${' Wolfeschlegel |'.repeat(7)}\n|${'-|'.repeat(7)}\n|a|`;
  for (const [block, selector] of [
    [tabs(...[...'12345678'].map((day) => `The day ${day}`)), '[role=tablist]'],
    [{ type: 'horizontal_scroll_area', children: cards }, '.row'],
    [{ type: 'text', text: wide }, '.table'],
  ] as const) {
    it(`fades at the side of a ${block.type} where there is more`, async () => {
      const stream = await draw([block], { style: 'width:300px' });
      const scroller = deep(stream, selector);
      await waitUntil(() => / 0px.* 40px/.test(scroller.style.maskImage));
      scroller.scrollLeft = scroller.scrollWidth - scroller.clientWidth;
      await waitUntil(() => / 40px,/.test(scroller.style.maskImage));
      stream.style.width = '2000px';
      await waitUntil(() => !scroller.style.maskImage);
    });
  }
});

describe('stats', () => {
  it('leaves no figure alone in the last row', async () => {
    const items = ['4', '$412K', '12,480', '47 min', '38%'].map((value) => ({ label: 'A', value }));
    for (const width of [340, 480, 600, 760]) {
      const figures = deepAll(
        await draw([{ type: 'stats', items }], { style: `width:${width}px` }),
        '.value bdi',
      );
      expect(figures[4].getBoundingClientRect().top).to.equal(figures[3].getBoundingClientRect().top);
    }
  });

  it('gives an arrow only to a signed number', async () => {
    const items = ['+4%', '**-$2**', '- no change', '+0.0%'].map((change) => ({
      label: 'A',
      value: 1,
      change,
    }));
    const changes = deepAll(await draw([{ type: 'stats', items }]), '.change');
    expect(changes.map(({ classList }) => classList[1])).to.eql(['up', 'down', undefined, undefined]);
  });

  it('gives the first of three figures the top row on a phone', async () => {
    const items = ['$1,284,000', '3,420', '2.1%'].map((value) => ({
      label: 'Revenue',
      value,
      change: '+18% vs Q3',
    }));
    const stream = await draw([{ type: 'stats', items }], { style: 'width:328px' });
    const figures = deepAll(stream, '.value bdi');
    const [first, second, third] = figures.map((figure) => figure.getBoundingClientRect().top);
    expect([first < second, second === third]).to.eql([true, true]);
    expect(deepAll(stream, '.change').map(({ offsetHeight }) => offsetHeight)).to.eql([20, 20, 20]);
  });

  it('calls a change better or worse only when told which way is good', async () => {
    const items = [['+1', 'good'], ['-1', 'good'], ['+1', 'bad'], ['-1', 'bad'], ['+1'], ['+0', 'good']].map(
      ([change, rise_is]) => ({ label: 'A', value: 1, change, rise_is }),
    );
    const changes = deepAll(await draw([{ type: 'stats', items }]), '.change');
    expect(changes.map(({ part }) => part[2] ?? '')).to.eql(['better', 'worse', 'worse', 'better', '', '']);
  });

  it('draws a sparkline from low to high, and keeps the peak of a long one', async () => {
    const long = Array.from({ length: 5000 }, (_, at) => (at === 1234 ? 9 : 1));
    const items = [[1, 3, 2], [5, 5], [7], long].map((sparkline) => ({ label: 'A', value: 1, sparkline }));
    const lines = deepAll(await draw([{ type: 'stats', items }]), 'polyline').map(({ points }) =>
      Array.from(points, ({ y }) => y),
    );
    expect(lines.slice(0, 2)).to.eql([
      [100, 0, 50],
      [50, 50],
    ]);
    expect([lines[2].length, Math.min(...lines[2])]).to.eql([101, 0]);
  });

  it('keeps a long figure on one line on a narrow phone', async () => {
    const items = ['$181,800', '$12,284,000.50'].map((value) => ({ label: 'Revenue', value }));
    const stream = await draw([{ type: 'stats', items }], { style: 'width:290px' });
    expect(misfitWords(stream, 'dl')).to.eql({ split: [], cut: [] });
  });

  it('shortens a long amount and keeps its exact value, but leaves other numbers alone', async () => {
    const values = ['$221,716,567.98', '$4,120,000', '1234567890123', '192.168.100.200', '555 123 456 789'];
    const items = [
      ...values.map((value) => ({ label: 'A', value })),
      { label: 'A', value: 1234.5, currency: 'EUR' },
    ];
    const shown = deepAll(await draw([{ type: 'stats', items }]), '.value').map(visibleText);
    expect(shown).to.eql(['$222M $221,716,567.98', ...values.slice(1), '€1,234.50']);
  });
});

describe('progress', () => {
  it('works out the share, and reads as complete only when it is', async () => {
    const blocks = [[6200, 10_000], [99.7], [0.1], [112], [0], [-5]].map(([value, max]) => ({
      type: 'progress',
      value,
      max,
    }));
    const stream = await draw(blocks);
    expect(visibleText(stream)).to.equal('6,200 of 10,000 62% 99% 10% 112% 0% -5%');
    expect(deepAll(stream, '.bar').map(({ style }) => parseInt(style.width))).to.eql([62, 99, 10, 100, 0, 0]);
  });

  it('is text with a goal of nothing', async () => {
    expect(levelsOf(await draw([{ type: 'progress', value: 3, max: 0 }]))).to.eql([3]);
  });

  it('marks the steps before the current one as done', async () => {
    const states = async (value) =>
      deepAll(await draw([{ type: 'progress', value, steps: ['a', 'b', 'c'] }]), 'li').map(
        ({ part }) => part[1],
      );
    expect(await states(2)).to.eql(['done', 'current', 'upcoming']);
    expect(await states(4)).to.eql(['done', 'done', 'done']);
  });
});

describe('a product', () => {
  it('fills its stars by the scale of its rating, and has none if that is unclear', async () => {
    const ratings = [
      4.5,
      '4,5 (1.200)',
      '4.5 of 100 reviews',
      '4.5 of 1,200 ratings',
      '9/10',
      '★ 3 out of 5',
      8.7,
      '4%',
      'Good',
    ];
    const stream = await draw(
      ratings.map((rating) => ({ type: 'product_card', title: 'A', price: '$1', rating })),
    );
    const filled = deepAll(stream, '.rating').map((rating) => deep(rating, 'svg svg')?.getAttribute('width'));
    expect(filled).to.eql(['90', '90', '90', '90', '90', '60', undefined, undefined, undefined]);
  });

  it('fills its frame with a photograph, and shows the whole of a poster', async () => {
    const fitOf = async (width, height) => {
      const stream = await draw(
        [{ type: 'product_card', title: 'A', price: '$1', image: '/test/fixtures/picture.svg' }],
        { style: 'width:340px' },
      );
      const image = deep(stream, 'img');
      image.src = Object.assign(document.createElement('canvas'), { width, height }).toDataURL();
      await new Promise((resolve) => image.addEventListener('load', resolve));
      return getComputedStyle(image).objectFit;
    };
    expect([await fitOf(800, 600), await fitOf(400, 600)]).to.eql(['cover', 'scale-down']);
  });
});

describe('timeline', () => {
  it('numbers steps that have no time or status', async () => {
    const numbers = async (first) =>
      deepAll(await draw([{ type: 'timeline', items: [first, { title: 'b' }] }]), 'li').map(
        (item) => deep(item, '.number')?.textContent,
      );
    expect(await numbers({ title: 'a' })).to.eql(['1', '2']);
    expect(await numbers({ title: 'a', time: '9:00' })).to.eql([undefined, undefined]);
  });

  it('leads with the time, and shows an icon or a known status in the marker', async () => {
    const items = [
      { time: '9:00', title: 'a', status: 'done' },
      { time: '10:00', title: 'b', icon: 'plane', status: 'Gate 4' },
    ];
    const stream = await draw([{ type: 'timeline', items }]);
    expect([visibleText(stream), deepAll(stream, '.marker svg').length]).to.eql(['9:00 a 10:00 b Gate 4', 2]);
    expect(box(stream, '.time').right).to.be.at.most(box(stream, '.marker').left);
    expect(deep(stream, '[part=status]').textContent).to.equal('Done');
  });
});

describe('fit', () => {
  it('gives a wide card a cover picture', async () => {
    const stream = await draw([{ type: 'card', image: '/test/fixtures/picture.svg', title: 'A' }], {
      style: 'width:600px',
    });
    expect(box(stream, 'img').width).to.equal(598);
    expect(box(stream, 'h3').top).to.be.above(box(stream, 'img').bottom);
  });

  it('draws a list as a section of a card, and in a box anywhere else', async () => {
    const stream = await draw([
      { type: 'card', title: 'A', children: [{ type: 'card_list', children: [tasks('a')] }] },
      { ...tasks('b'), id: 'other' },
    ]);
    const edges = deepAll(stream, 'genui-todo-list').map(
      (list) => getComputedStyle(deep(list, '.panel')).borderLeftWidth,
    );
    expect(edges).to.eql(['0px', '1px']);
  });

  it('draws the title of a callout inside its box', async () => {
    const stream = await draw([{ type: 'text', tone: 'info', title: 'Note', text: 'Words' }]);
    expect(visibleText(deep(stream, '[role=note]'))).to.equal('Note Words');
  });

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
    expect(visibleText(stream)).to.match(/已完成 1\/3.*发件人.*致 orders/);
    stream.lang = 'en';
    await frames();
    expect(visibleText(stream)).to.match(/1 of 3 done.*From/);
  });

  it('mirrors right to left', async () => {
    const stream = await draw([...blocks, samples.key_value_list.full], { dir: 'rtl' });
    expect(box(stream, 'input').left).to.be.above(box(stream, 'input + *').left);
    expect(box(stream, '[part=marker]').left).to.be.above(box(stream, '.name').left);
    expect(box(stream, '[part=label]').left).to.be.above(box(stream, '[part=value]').left);
  });

  it('gives a block the direction of its words', async () => {
    const form = (title) => ({ type: 'key_value_list', title, items: [{ label: 'A', value: 'b' }] });
    const stream = await draw([form('استمارة التسجيل'), form('Registration')]);
    expect(deepAll(stream, 'dl').map((list) => getComputedStyle(list).direction)).to.eql(['rtl', 'ltr']);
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
