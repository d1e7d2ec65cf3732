import { expect } from '@open-wc/testing';
import { marked } from 'marked';
import { samples } from '../../../demo/samples.js';
import { deep, draw, levelsOf, visibleText } from '../../support/dom.js';
import { proseOf, seeded, shape, textElement, type } from '../../support/markdown.js';

const drawn = async (text) => shape(proseOf(await textElement(text)));
const parserLoaded = () =>
  performance.getEntriesByType('resource').some(({ name }) => name.includes('/markdown/'));

describe('plain prose', () => {
  it('is drawn without the parser, and keeps its nodes, look and selection when the parser takes over', async () => {
    performance.clearResourceTimings();
    const plain = 'It costs $5 to $10 at AT&T, ~3 days.\n  Set max_retry_count!\n\n\n第二段。';
    const element = await textElement(plain, { streaming: true });
    expect(parserLoaded()).to.equal(false);
    const paragraphs = [...proseOf(element).children];
    const look = () =>
      paragraphs.map((one) => [one.outerHTML, one.offsetTop, one.offsetHeight, one.isConnected]);
    const before = look();
    const words = paragraphs[0].firstChild;
    getSelection().setBaseAndExtent(words, 3, words, 8);

    await type(element, `${plain}\n\n**More**`, plain.length + 3);
    expect(parserLoaded()).to.equal(true);
    expect(look()).to.deep.equal(before);
    expect(getSelection().toString()).to.equal('costs');
  });
});

describe('Markdown', () => {
  const asWritten = [
    'snake_case_name and __',
    'a[0] and b[i][j]',
    '2 * 3 * 4 and 2*3*4',
    '$5 or $10, ~5 to ~10',
    '<b>bold</b> <img src=x onerror=alert(1)> <!-- note -->',
    'AT&T &notable; &bogus;',
    'Card **** **** 1234',
    '[Note]: important',
    '**never closed and `this',
    'a | b',
    'C:\\Users\\me',
    'It was\n1986. A good year',
  ];
  for (const text of asWritten) {
    it(`leaves ${JSON.stringify(text)} as written`, async () => {
      const prose = proseOf(await textElement(text));
      expect([prose.textContent, prose.querySelectorAll('*').length]).to.deep.equal([text, 1]);
    });
  }

  const read = {
    '**注意：**正文和**“引号”**之间': '<p><strong>注意：</strong>正文和<strong>“引号”</strong>之间</p>',
    '&copy; &#20013; &#x1F600; &amp;lt; \\&amp; `&amp;`': '<p>© 中 😀 &lt; &amp; <code>&amp;</code></p>',
    '见https://example.com/a，谢谢': '<p>见<a https://example.com/a>https://example.com/a</a>，谢谢</p>',
    '- [x] a\n- [ ] b': '<ul><li>☑a</li><li>☐b</li></ul>',
    'a\r\nb\r\n\r\nc': '<p>a\nb</p><p>c</p>',
    '```\n\tkeep\n\n  this': '<pre>\tkeep\n\n  this</pre>',
    '|a|b|\n|-|-|\n|1<br>2|3|4|':
      '<table><tr><th>a</th><th>b</th></tr><tr><td>1\n2</td><td>3 | 4</td></tr></table>',
    '[pay](https://other.example/x) [run](javascript:alert(1)) https://other.example/':
      '<p>pay (https://other.example/x) run (javascript:alert(1)) https://other.example/</p>',
  };
  for (const [text, expected] of Object.entries(read))
    it(`reads ${JSON.stringify(text)}`, async () => expect(await drawn(text)).to.equal(expected));

  it('keeps the words of a refused image, at level 2', async () => {
    const stream = await draw([{ type: 'text', text: 'See ![the plan](https://other.example/a.png).' }]);
    await stream.updateComplete;
    expect([levelsOf(stream), deep(stream, 'img')]).to.deep.equal([[2], undefined]);
    expect(visibleText(stream)).to.contain('See the plan.');
  });

  it('makes a callout of a tone', async () => {
    const colours = new Set();
    for (const tone of ['neutral', 'info', 'success', 'warning', 'danger']) {
      const base = deep(await textElement('Note', { tone }), '[part=base]');
      expect(base.role).to.equal(tone === 'neutral' ? null : 'note');
      colours.add(getComputedStyle(base).backgroundColor);
    }
    expect(colours.size).to.equal(5);
  });
});

const inlines = [
  'plain words',
  '**bold**',
  '*slanted*',
  '_under_',
  '***both***',
  '**a *b* c**',
  '*a **b** c*',
  '**Label:** value',
  '~~gone~~',
  '`a * b`',
  '`` a`b ``',
  '[a **b**](https://example.com/a_(b) "Title")',
  '**[a](https://example.com/)**',
  '<https://example.com/x>',
  '(https://example.com/a_b?c=d).',
  '[by name][ref]',
  '\\*kept\\*',
  'a_b_c',
  '&lt;',
];

function randomDocument(pick) {
  const line = () => Array.from({ length: 1 + pick(3) }, () => inlines[pick(inlines.length)]).join(' ');
  const nest = (text, first, rest) => first + text.replaceAll('\n', `\n${rest}`);
  const kinds = [
    () => `${line()}\n${line()}`,
    () => `${'#'.repeat(1 + pick(6))} ${line()}${pick(2) ? ' ##' : ''}`,
    () => `A ${line()}\n${pick(2) ? '===' : '---'}`,
    () => '* * *',
    () => `\`\`\`js\n${line()}\n\n  - ${line()}\n\`\`\``,
    () => `~~~~\n\`\`\`\n${line()}\n~~~~`,
    () => `| ${line()} | b |\n|:--|--:|\n| a \\| b | ${line()} |`,
    () => `a | b\n--- | ---\n${line()} | 2`,
    (depth) => nest(blocks(depth), '> ', '> '),
    (depth) => `- ${line()}\n${nest(`${line()}\n\n${blocks(depth)}`, '- ', '  ')}`,
    (depth) => `${nest(`${line()}\n\n${blocks(depth)}`, '9. ', '   ')}\n10. ${line()}\nlazy`,
    () => `${line()}\n* ${line()}\n    * ${line()}\n\n* ${line()}`,
    () => `# a\n\n    ${line()}`,
  ];
  const blocks = (depth) =>
    Array.from({ length: 1 + pick(3) }, () => kinds[pick(depth < 2 ? kinds.length : 8)](depth + 1)).join(
      '\n\n',
    );
  return `${blocks(0)}\n\nSee [ref].\n\n[ref]: https://example.com/ref`;
}

describe('Markdown read in pieces', () => {
  it('has the structure that marked gives the whole, for 300 seeded documents', async () => {
    const pick = seeded(7);
    const element = await textElement();
    const tight = (markup) => markup.replace(/\s+/g, '');
    for (let count = 0; count < 300; count++) {
      const text = (element.text = randomDocument(pick));
      await element.updateComplete;
      const { body } = new DOMParser().parseFromString(marked.parse(text), 'text/html');
      expect(tight(shape(proseOf(element))), text).to.equal(tight(shape(body)));
    }
  });
});

describe('streaming Markdown', () => {
  it('never shows half-typed syntax', async () => {
    const text = `${samples.text_block.full.text}\n\nA ~~b~~ ***c*** [d](https://example.com/e) &amp; \\. _f_\n\n---\n- [x] g\n`;
    const element = await textElement();
    for (const seen of await type(element, text)) expect(seen).not.to.match(/[*`[\]|#~\\>]|\(h|&\w|--|\b_/);
    expect(proseOf(element).textContent).to.contain('A b c d & . f');
  });

  it('shows words as they come, and links only a whole address', async () => {
    const element = await textElement();
    const seen = await type(element, '**bo** https://example.com/a b', 1, () => shape(proseOf(element)));
    expect(seen[3]).to.equal('<p><strong>bo</strong></p>');
    const addresses = new Set(seen.flatMap((markup) => markup.match(/<a [^>]*>/g) ?? []));
    expect([...addresses]).to.deep.equal(['<a https://example.com/a>']);
  });

  it('gives the same result however it is chunked, for tidy text and for noise', async () => {
    const pick = seeded(11);
    const noise = [
      ...'*_`[]()#>-|~\\&!<:=.1x \t\n\n',
      '\n\n',
      '```',
      '- ',
      '1. ',
      'word ',
      '注',
      '|-|\n',
      ']: /a',
      'www.',
      '    ',
    ];
    const [whole, typed] = [await textElement(), await textElement()];
    for (let count = 0; count < 600; count++) {
      const text =
        count % 20
          ? Array.from({ length: 30 }, () => noise[pick(noise.length)]).join('')
          : randomDocument(pick);
      whole.text = text;
      await type(typed, text, 1 + pick(2) * pick(9));
      expect(proseOf(typed).isEqualNode(proseOf(whole)), JSON.stringify(text)).to.equal(true);
    }
  });

  it('leaves finished blocks and a selection alone', async () => {
    const start = '# Title\n\n- **one**\n- two\n\nThe last words';
    const element = await textElement(start, { streaming: true });
    const last = proseOf(element).lastChild;
    getSelection().setBaseAndExtent(last.firstChild, 4, last.firstChild, 8);
    const touched = [];
    const observer = new MutationObserver((records) => touched.push(...records));
    for (const block of [...proseOf(element).children].slice(0, 2))
      observer.observe(block, { subtree: true, childList: true, characterData: true, attributes: true });
    await type(element, `${start} go *on*.\n\nAnd on.`, start.length + 1);
    expect([touched.length, getSelection().toString()]).to.deep.equal([0, 'last']);
  });
});

describe('enormous Markdown', () => {
  const count = 3000;
  const long = {
    paragraph: ['Some **bold words** here. '.repeat(count), 'strong'],
    list: ['1. item\n'.repeat(count), 'li'],
    table: [`|a|\n|-|\n${'|cell|\n'.repeat(count)}`, 'td'],
    paragraphs: ['Words.\n\n'.repeat(count), 'p'],
  };
  for (const [name, [text, selector]] of Object.entries(long)) {
    it(`draws all of one ${name}, in boxes of bounded size, however it is chunked`, async () => {
      const [whole, typed] = [await textElement(text), await textElement()];
      await type(typed, text, 97, () => '');
      expect(proseOf(typed).isEqualNode(proseOf(whole))).to.equal(true);
      expect(proseOf(whole).querySelectorAll(selector).length).to.equal(count);
      for (const box of proseOf(whole).querySelectorAll('*')) expect(box.childElementCount).to.be.below(1000);
    });
  }

  it('keeps a long fence inside its list item, however it is chunked', async () => {
    const text = `1. Run this:\n   \`\`\`\n${'   echo step\n'.repeat(800)}   \`\`\`\n2. Done\n\n${'> Quoted.\n'.repeat(600)}\nEnd`;
    const [whole, typed] = [await textElement(text), await textElement()];
    await type(typed, text, 53, () => '');
    expect(proseOf(typed).isEqualNode(proseOf(whole))).to.equal(true);
    expect(shape(proseOf(whole)).replace(/(echo step|Quoted\.)\n?/g, '')).to.equal(
      '<ol><li>Run this:<pre></pre></li><li>Done</li></ol><blockquote><p></p></blockquote><p>End</p>',
    );
  });

  it('does not multiply a long address or a wide header', async () => {
    const references = `[a]: https://other.example/${'x'.repeat(3000)}\n\n${'[a] '.repeat(5000)}`;
    expect(proseOf(await textElement(references)).textContent.length).to.be.below(references.length * 12);
    const table = `${'|a'.repeat(40)}|\n${'|-'.repeat(40)}|\n${'1\n'.repeat(1000)}`;
    expect(proseOf(await textElement(table)).querySelectorAll('td').length).to.equal(1000);
  });

  it('numbers a long list straight through, and keeps each line of long code', async () => {
    const list = proseOf(await textElement('1. item\n'.repeat(1200)));
    const { start, childElementCount } = list.lastChild;
    expect([list.childElementCount, start + childElementCount - 1]).to.deep.equal([3, 1200]);
    const code = 'line one\n\n  line two\n'.repeat(count).trim();
    for (const text of [code, `a\n${'x'.repeat(9000)}\nb`]) {
      const { children } = proseOf(await textElement(`\`\`\`\n${text}\n\`\`\`\nAfter`));
      expect([children.length, children[0].textContent === text]).to.deep.equal([2, true]);
    }
  });

  for (const unit of [
    '*',
    '*a ',
    '**a_',
    '**a* ',
    '[',
    '[a](',
    '![[]()',
    '`a``',
    '> ',
    '- ',
    '|',
    '<',
    '&a',
    '\\',
    ' ',
    '#',
    'www.)',
    '|-\n',
  ]) {
    it(`comes through a flood of ${JSON.stringify(unit)} with its last word`, async () => {
      const prose = proseOf(
        await textElement(`${unit.repeat(unit.includes('\n') ? 14_000 : 100_000 / unit.length)} end`),
      );
      expect(prose.textContent.slice(-3)).to.equal('end');
    });
  }
});

describe('Markdown that is costly or half typed', () => {
  it('moves no piece of a line as its last word grows, at any width', async () => {
    const text = 'Change **one thing**, keep `dose_in_grams` fixed and read [everything](./) afterwards.';
    const elements = [];
    for (let width = 60; width < 400; width += 17)
      elements.push(await textElement('*a*', { style: `width:${width}px;height:20em`, streaming: true }));
    const startsOf = (element) =>
      [...proseOf(element).querySelectorAll('strong, code, a')].map(
        (piece) => piece.getClientRects()[0]?.y - proseOf(element).getBoundingClientRect().y,
      );
    const seen = elements.map(() => []);
    for (let length = 1; length <= text.length; length++) {
      for (const [at, element] of elements.entries()) {
        element.text = text.slice(0, length);
        await element.updateComplete;
        expect(startsOf(element).slice(0, seen[at].length), element.text).to.eql(seen[at]);
        seen[at] = startsOf(element);
      }
    }
  });

  it('keeps every word of a quoted list that is continued over and over, a page at a time', async () => {
    const element = await textElement('> - a\nb\n'.repeat(8000));
    const count = () => proseOf(element).textContent.match(/b/g).length;
    expect(count()).to.equal(7500);
    element.shadowRoot.querySelector('[part=more]').click();
    await element.updateComplete;
    expect(count()).to.equal(8000);
  });
});
