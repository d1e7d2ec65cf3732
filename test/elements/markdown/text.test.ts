import { expect, fixture, waitUntil } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import answers from '../../fixtures/answers.json';
import {
  createStream,
  deep,
  deepAll,
  draw,
  misfitWords,
  play,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';
import { proseOf, seeded, shape, textElement, type } from '../../support/markdown.js';

const r = String.raw;
const box = (element) => element.getBoundingClientRect();

/** Checks the whole text, and that each step of typing it shows only a start of that. */
async function expectDrawn(text, expected, steadily = true) {
  const [whole, typed] = [await textElement(text), await textElement()];
  const seen = await type(typed, text);
  expect([shape(proseOf(whole)), shape(proseOf(typed))]).to.eql([expected, expected]);
  const final = proseOf(whole).textContent;
  if (steadily) expect(seen.filter((step) => !final.startsWith(step.trim()))).to.eql([]);
}

describe('math', () => {
  // First, while the library has still to load.
  it('arrives with no shift and no raw TeX', async () => {
    const stream = await createStream();
    const shift = watchLayoutShift();
    const items = ['$x_1$', r`\(\frac{1}{2}\)`, 'c'].map((value) => ({ label: 'A', value }));
    const blocks = [
      { type: 'key_value_list', items },
      { type: 'text', text: 'So\n$$\n\\sum_i x_i\n$$\nand $y^2$ too.' },
    ];
    await play(stream, JSON.stringify(blocks), {
      size: 5,
      onFrame: () => expect(visibleText(stream)).not.to.match(/[$\\_^]/),
    });
    await stream.end();
    expect([await shift(), deepAll(stream, 'math').length]).to.eql([0, 4]);
  });

  for (const [text, expected] of Object.entries({
    'Let $x$ be $2x + 1$, $1/2$ or the $n$th.':
      'Let <math>x</math> be <math>2x+1</math>, <math>1/2</math> or the <math>n</math>th.',
    [r`\(a_1\) and \[b^2\]`]: '<math>a1</math> and<math>b2</math>',
    '**Both $x^*$** and $y^*$': '<strong>Both <math>x∗</math></strong> and <math>y∗</math>',
    '$$\na\n=\nb\n- c\n$$': '<math>a=b−c</math>',
    '\\begin{aligned}\na &= b\n\\end{aligned}': '<math>a=b</math>',
    '```math\nx^2\n```': '<math>x2</math>',
    'It is $x = 5% + y$ here': 'It is <math>x=5%+y</math> here',
    // As JSON reads them when they have one backslash.
    'So $\theta \neq \beta \times \rho$': 'So <math>θ≠β×ρ</math>',
    '公式$速度 = 距离 / 时间$成立': '公式<math>速度=距离/时间</math>成立',
    '价格是$5，折扣后$3。公式$x^2$成立': '价格是$5，折扣后$3。公式<math>x2</math>成立',
  }))
    it(`typesets ${JSON.stringify(text)}`, () => expectDrawn(text, `<p>${expected}</p>`));

  for (const text of [
    'It costs $5 and $10, or $5-$10, US$3 or 10$.',
    'From $1,299/month to $2k (about $24k a year).',
    'Luigi ($$) or Mario ($$$), then $$ · Thai and $$ · Greek',
    'Set $HOME/$USER and ${A}/${B}, then $PATH is fine and $EDITOR too.',
    r`Both $\unknown{x}$ and \(\frac{1}{\) fail`,
    r`No $\href{https://example.com}{link}$ here`,
  ])
    it(`leaves ${JSON.stringify(text)} as written`, () => expectDrawn(text, `<p>${text}</p>`));
});

describe('signs that the writer meant', () => {
  for (const text of [
    'Take (a+b)*(c+d)*e, x**2 + y**2 and price*qty*1.2',
    'From 10**n down to 5**m, or (a+b)**k and 2**(n-1)',
    'Match src/**/*.ts and **/*.js',
    'Use __main__ or x.__len__() in pkg/__about__.py',
    r`Open \\srv\share\_a, %APPDATA%\.x, .\.venv\bin or C:\Program Files\_tmp`,
    '[Due]: 3/4\n[Owner]: N/A',
    '[Path]: /tmp',
    '>= 10 kg by freight',
    'Match [^a-z] or [^aeiou] in items[1]',
    r`Use \n\n to split`,
  ])
    it(`stay in ${JSON.stringify(text)}`, () => expectDrawn(text, `<p>${text}</p>`, false));

  for (const [text, expected] of Object.entries({
    '- > 5 kg\n- >$100\n\n> 5 lessons':
      '<ul><li>> 5 kg</li><li>>$100</li></ul><blockquote><p>5 lessons</p></blockquote>',
    '**10**x faster, **Top 3**are here': '<p><strong>10</strong>x faster, <strong>Top 3</strong>are here</p>',
    'a<br>b<BR />c': '<p>a\nb\nc</p>',
    [r`Intro.\n\nSay \"hi\"\n- a`]: '<p>Intro.</p><p>Say "hi"</p><ul><li>a</li></ul>',
    '|a|b|\n|-|-|-|\n|$|x|$|`a|b`|':
      '<table><tr><th>a</th><th>b</th></tr><tr><td><math>|x|</math></td><td><code>a|b</code></td></tr></table>',
    '```md\n```js\nx\n```\n# b\n```\nEnd': '<pre>```js\nx\n```\n# b</pre><p>End</p>',
    '見るhttps://example.com/aを': '<p>見る<a https://example.com/a>https://example.com/a</a>を</p>',
    'ada@example.com [call](tel:+15550100) [mail](mailto:a@example.com?body=x)':
      '<p><a mailto:ada@example.com>ada@example.com</a> <a tel:+15550100>call</a> <a mailto:a@example.com>mail</a></p>',
    '> [!WARNING]\n> Hot **pan**': '<p>Warning</p><p>Hot <strong>pan</strong></p>',
  }))
    it(`are read in ${JSON.stringify(text)}`, () => expectDrawn(text, expected, false));

  it('keeps the numbers of a countdown', async () => {
    const items = deepAll(await textElement('3. c\n2. b\n1. a'), 'li');
    expect(items.map((item) => item.value)).to.eql([0, 2, 1]);
  });

  it('keeps a long fenced document whole, around its own fences', async () => {
    const document = `# Step\n\n\`\`\`sh\n${'make tea\n'.repeat(50)}\`\`\`\n`.repeat(30).trim();
    const prose = proseOf(await textElement(`\`\`\`markdown\n${document}\n\`\`\`\n**End**`));
    expect([prose.querySelector('pre').textContent === document, shape(prose).slice(-27)]).to.eql([
      true,
      '<p><strong>End</strong></p>',
    ]);
  });
});

describe('citations', () => {
  // WebKit lets a script move focus only after a click.
  before(() => sendMouse({ type: 'click', position: [2, 2] }));

  const text =
    'Tides [1][2] rise[^a].\n\nSources:\n[1]: https://example.com/moon\n[2] Sun, https://other.example/\n[^a]: A **note**.';

  for (const [text, expected] of Object.entries({
    'Tides follow the moon[1][2], as shown in [1, 2].': ['[1]', '[2]', '1', '2'],
    '潮汐随月亮【1】和太阳【2†L3-L5】变化。': ['[1]', '[2]'],
    'Then rates[2] is set from my_list[1].': [],
    'For x in [1, 2], the interval [1, 2] and y = [3].': [],
    '【1】第一步\n【2】第二步': [],
  }))
    it(`are ${JSON.stringify(expected)} in ${JSON.stringify(text)}`, async () => {
      const citations = deepAll(await textElement(text), '.citation');
      expect(citations.map(({ textContent }) => textContent)).to.eql(expected);
    });

  it('lead each to its own source, and move nothing as they go live', async () => {
    const stream = await createStream({ linkHosts: 'example.com' });
    const shift = watchLayoutShift();
    await play(stream, JSON.stringify({ type: 'text', text }), { size: 7 });
    await stream.end();
    expect(await shift()).to.equal(0);
    const [first, ...others] = deepAll(stream, '.citation');
    expect([first.textContent, first.href]).to.eql(['[1]', 'https://example.com/moon']);
    const reached = others.map(
      (citation) => (citation.click(), citation.getRootNode().activeElement.textContent),
    );
    expect(reached).to.eql(['[2] Sun, https://other.example/', '[a] A note.']);
    expect(location.href).not.to.match(/#$/);
  });
});

describe('code', () => {
  const code = 'def f(x):\n    """Doc."""\n    return x  # done';

  it('has colours as it streams, a label, and a button that copies it', async () => {
    const element = await textElement();
    const seen = await type(
      element,
      `\`\`\`py\n${code}\n\`\`\``,
      3,
      () => deepAll(element, '.keyword').length,
    );
    expect(seen.indexOf(1)).to.be.within(0, 4);
    const colours = ['code', '.keyword', '.string', '.comment'].map(
      (selector) => getComputedStyle(deep(element, selector)).color,
    );
    expect([new Set(colours).size, deep(element, '[part=language]').textContent]).to.eql([4, 'py']);
    const copied = [];
    Object.defineProperty(navigator, 'clipboard', {
      value: { writeText: async (text) => void copied.push(text) },
      configurable: true,
    });
    deep(element, '[part=copy]').click();
    await waitUntil(() => visibleText(element).includes('Copied'));
    delete (navigator as any).clipboard;
    expect(copied).to.eql([code]);
  });
});

describe('a Markdown table', () => {
  it('is sized by its content, holds still while it streams, and ends with no split or cut value', async () => {
    const text =
      '| # | What it is for | Net |\n|-|-|-|\n| 1 | A longer description of it | 5 |\n| 2 | Wolfeschlegelsteinhausen | -$12,450,123.75 |\n\nEnd';
    const stream = await createStream({ style: 'width:560px' });
    const layouts = new Set<string>();
    const widths = () => deepAll(stream, 'th').map((th) => Math.round(box(th).width));
    const onFrame = () => {
      if (widths().length) layouts.add(`${widths()}`);
      expect(misfitWords(stream, 'td').split).to.eql([]);
    };
    await play(stream, JSON.stringify([{ type: 'text', text }]).slice(0, -3), { size: 4, onFrame });
    await stream.updateComplete;
    onFrame();
    expect(layouts.size).to.equal(1);
    stream.write('"}]');
    await stream.end();
    expect(misfitWords(stream, 'td')).to.eql({ split: [], cut: [] });
    expect(widths()[1]).to.be.above(widths()[0] * 2);
  });
});

describe('right-to-left text', () => {
  const startsLeft = (element) => {
    const range = new Range();
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const node = walker.nextNode() as Text;
    const [first, last] = [0, node.length - 1].map(
      (at) => (range.setStart(node, at), range.setEnd(node, at + 1), box(range).left),
    );
    return first < last;
  };

  it('takes the direction of most of its words', async () => {
    const text = 'Python هي لغة برمجة\n\n- React היא ספרייה\n\nשלום is how you say hello';
    const blocks = [...proseOf(await textElement(text)).children];
    expect(blocks.map((block) => getComputedStyle(block).direction)).to.eql(['rtl', 'rtl', 'ltr']);
  });

  it('keeps code and signed numbers left to right', async () => {
    const text = 'استخدم `--force` هنا\n\n| اسم | قيمة |\n|-|-|\n| واحد | -5 |';
    const stream = await draw(
      [
        { type: 'text', text },
        { type: 'table', headers: ['قيمة'], rows: [['-5']] },
      ],
      { dir: 'rtl' },
    );
    expect(deepAll(stream, 'code, td:last-child').map(startsLeft)).to.eql([true, true, true]);
  });
});

describe('inline Markdown', () => {
  const marked = '**b** `c`';
  it('is drawn in every display string', async () => {
    const pair = { label: marked, value: marked };
    const blocks = [
      { type: 'card', title: marked, subtitle: marked },
      { type: 'product_card', title: marked, price: marked },
      { type: 'key_value_list', title: marked, items: [pair] },
      { type: 'stats', items: [{ ...pair, change: marked }] },
      { type: 'timeline', items: [{ title: marked, time: marked, status: marked, description: marked }] },
      { type: 'todo_list', items: [{ text: marked, done: false }] },
      { type: 'tabs', tabs: [{ label: `${marked} [a](./a)`, children: [] }] },
      { type: 'email', subject: marked, html: 'Hi' },
      {
        type: 'chart',
        chart_type: 'bar',
        title: marked,
        y_label: marked,
        labels: [marked],
        series: [{ name: marked, values: [1] }],
      },
      { type: 'action_bar', actions: [{ type: 'save', label: `${marked} [a](./a)` }] },
      {
        type: 'controls',
        fields: [{ name: 'a', label: marked, help: marked, kind: 'radio', options: [marked] }],
      },
      { type: 'unknown', fallback_text: marked },
    ];
    const stream = await draw(blocks);
    expect(visibleText(stream)).not.to.match(/[*`[]/);
    expect([deepAll(stream, 'strong').length, deepAll(stream, 'button a').length]).to.eql([23, 0]);
  });
});

describe('a computed value', () => {
  it('stays literal in a block that became text', async () => {
    const stream = await draw([{ type: 'card', subtitle: { expr: "'**a** [b](./' + 'c)'" } }]);
    expect([visibleText(stream).includes('**a** [b](./c)'), deep(stream, 'a')]).to.eql([true, undefined]);
  });
});

describe('everyday answers', () => {
  for (const [name, answer] of Object.entries(answers)) {
    for (const style of [
      'width:336px;color:#18181b;background:#fff',
      'width:760px;color:#ededf0;background:#131316',
    ]) {
      it(`${name} has no raw mark, split word or axe violation, with ${style}`, async () => {
        const stream: any = await fixture(`<genui-stream style="${style}" link-hosts="*"></genui-stream>`);
        await Object.assign(stream, { value: answer }).updateComplete;
        expect(visibleText(stream)).not.to.match(/\*\*|`|\\|~~|\]\(|\$[^\d]|…/);
        expect(misfitWords(stream, '.figure').split).to.eql([]);
        await expect(stream).to.be.accessible();
      });
    }
  }
});

describe('any text', () => {
  const marks = [
    ...'*_`[]()#>-|~\\!<:=$^ \n',
    ...[
      '**',
      '__',
      '~~',
      '$$',
      '\\(',
      '\\)',
      '\\[',
      '\\]',
      '\n\n',
      '```',
      '\n```\n',
      '- ',
      '\n> ',
      '\n|-|-|\n',
      '[^',
      ']: ',
      '\n[',
      '<br>',
      '%',
      '{',
      '}',
      '    ',
    ],
  ];

  it('loses no letter or digit, for 1,500 seeded texts, as prose and as a cell', async () => {
    const pick = seeded(23);
    const [prose, list] = [
      await textElement(),
      (await fixture('<genui-key-value-list></genui-key-value-list>')) as any,
    ];
    const lettersOf = (element) =>
      [element, ...deepAll(element, '[alt], [title]')]
        .map((one) => one.shadowRoot?.textContent ?? `${one.alt ?? ''} ${one.title}`)
        .join(' ')
        .normalize('NFKD');
    for (let count = 0; count < 1500; count++) {
      // Each word is one of a kind, and no TeX command.
      const words = [];
      const word = () => words[words.push(`${'QZ注'[pick(3)]}${100 + words.length}`) - 1];
      const text = Array.from({ length: 24 }, () => (pick(3) ? marks[pick(marks.length)] : word())).join('');
      // The address of a link or an image is not text.
      const expected = words.filter(
        (one) => !new RegExp(`\\][(:][^]*${one}`).test(text) || !/\]\(|\]:\s*</.test(text),
      );
      prose.text = text;
      list.items = [{ label: 'A', value: text }];
      await Promise.all([prose.updateComplete, list.updateComplete]);
      for (const shown of [prose, list].map(lettersOf))
        expect(
          expected.filter((one) => !shown.includes(one)),
          JSON.stringify(text),
        ).to.eql([]);
    }
  });
});
