import { expect, fixture, html, waitUntil } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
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
} from '../../../support/dom.js';

const numbered = (length) => Array.from({ length }, (_, at) => [`Item ${at + 1}`, ((at + 1) * 37) % 101]);
const stock = (length) => ({ type: 'table', headers: ['Name', 'Stock'], rows: numbered(length) });
const grid = (root) => deepAll(root, 'tbody tr').map((row) => [...row.cells].map((cell) => cell.textContent));
const firstCell = (root) => grid(root)[0]?.[0];
const headers = (root) => deepAll(root, 'th').map(visibleText);
const boxes = (root, selector) =>
  JSON.stringify(deepAll(root, selector).map((one) => one.getBoundingClientRect()));
const press = (root, name) => deep(root, `[name=${name}]`).click();
const sortBy = (root, column) => deepAll(root, 'th button')[column].click();
const until = (condition) => waitUntil(condition, `${condition}`, { timeout: 10_000, interval: 10 });

async function filterBy(root, type) {
  press(root, 'tableFilter');
  await until(() => deep(root, 'input:focus'));
  await sendKeys({ type });
}

describe('<genui-table>', () => {
  // WebKit sends keys only to a page that has been clicked.
  before(() => sendMouse({ type: 'click', position: [1, 1] }));

  it('works in plain HTML, with rows as objects', async () => {
    const table = await fixture(
      html`<genui-table rows='[{"City":"Lima"},{"City":"Oslo","Size":2}]'></genui-table>`,
    );
    expect(headers(table)).to.eql(['City', 'Size']);
    expect(grid(table)).to.eql([
      ['Lima', ''],
      ['Oslo', '2'],
    ]);
  });

  it('shows numbers as written and on the right, unless a format is declared', async () => {
    const value = `{"type":"table","headers":["Name","Rate","Id",{"label":"Due","format":"currency","currency":"EUR"}],
      "rows":[["<b>a</b>",1.10,12345678901234567891,1234.5]]}`;
    const stream = await createStream({ lang: 'de', value });
    expect(grid(stream)).to.eql([['<b>a</b>', '1.10', '12345678901234567891', '1.234,50\u00a0€']]);
    expect(deepAll(stream, 'td').map((cell) => getComputedStyle(cell).textAlign)).to.eql([
      'start',
      'end',
      'end',
      'end',
    ]);
  });

  it('keeps headers over their columns when one is null', async () => {
    const stream = await draw([{ type: 'table', headers: [null, 'Free'], rows: [['Seats', 1]] }]);
    expect([headers(stream), levelsOf(stream)]).to.eql([['', 'Free'], [1]]);
  });

  for (const [name, text, cells] of [
    [
      'ragged',
      '"headers":["A"],"rows":[["a"],["b","c","d"]]}',
      [
        ['a', '', ''],
        ['b', 'c', 'd'],
      ],
    ],
    [
      'header-less',
      '"rows":[["a"],["b","c"]]}',
      [
        ['a', ''],
        ['b', 'c'],
      ],
    ],
    ['cut', '"headers":["A","B"],"rows":[["a",1],["b",47', [['a', '1']]],
  ] as const) {
    it(`shows every whole cell of a ${name} table`, async () => {
      const stream = await createStream();
      await play(stream, `{"type":"table",${text}`, { size: 4 });
      await stream.end();
      expect([grid(stream), levelsOf(stream)]).to.eql([cells, [2]]);
    });
  }

  it('sorts up, down and back by keyboard, and nothing moves', async () => {
    const stream = await draw([stock(50)]);
    const before = boxes(stream, 'th, .pager');
    deepAll(stream, 'th button')[1].focus();
    for (const [order, first] of [
      ['ascending', 'Item 41'],
      ['descending', 'Item 30'],
      [null, 'Item 1'],
    ]) {
      await sendKeys({ press: 'Enter' });
      await until(() => firstCell(stream) === first);
      expect(deepAll(stream, 'th')[1].getAttribute('aria-sort')).to.equal(order);
      expect(boxes(stream, 'th, .pager')).to.equal(before);
    }
  });

  it('keeps one page in the DOM, and the pager in its place', async () => {
    const stream = await draw([stock(23)]);
    const before = boxes(stream, '.pager');
    expect(grid(stream)).to.have.length(20);
    press(stream, 'tableNext');
    await until(() => firstCell(stream) === 'Item 21');
    expect(visibleText(deep(stream, '.pager'))).to.equal('21–23 of 23');
    expect(boxes(stream, '.pager')).to.equal(before);
    press(stream, 'tableNext');
    press(stream, 'tablePrevious');
    await until(() => firstCell(stream) === 'Item 1');
  });

  it('filters all its rows, says when none match, and clears on Escape', async () => {
    const stream = await draw([stock(500)]);
    const before = boxes(stream, 'genui-table');
    await filterBy(stream, 'item 499');
    await until(() => firstCell(stream) === 'Item 499');
    await sendKeys({ type: 'z' });
    await until(() => visibleText(stream).includes('No rows match.'));
    expect(boxes(stream, 'genui-table')).to.equal(before);
    await expect(stream).to.be.accessible();
    await sendKeys({ press: 'Escape' });
    await until(() => firstCell(stream) === 'Item 1');
    expect(deep(stream, 'button:focus').name).to.equal('tableFilter');
  });

  it('restores sort, filter and page from a snapshot, and shrugs off a bad state', async () => {
    const stream = await draw([stock(500)]);
    await filterBy(stream, '4');
    sortBy(stream, 1);
    press(stream, 'tableNext');
    await until(() => visibleText(stream).includes('21–40'));
    const restored = await createStream({ value: stream.snapshot() });
    await until(() => deep(restored, 'input')?.value === '4');
    expect(grid(restored)).to.eql(grid(stream));
    deep(restored, 'genui-table').viewState = { sort: 'up', filter: 7, page: 1e9 };
    await until(() => firstCell(restored) === 'Item 481');
  });

  it('copies and downloads the filtered rows in their order', async () => {
    const rows = [
      ['=1+1', 2],
      ['北京=', -5],
      ['other', 0],
    ];
    const stream = await draw([{ type: 'table', title: '../销售: Q1', headers: ['A', 'B'], rows }]);
    deep(stream, 'genui-table').viewState = { filter: '=', sort: { column: 1 } };
    const { click } = HTMLAnchorElement.prototype;
    const got: any = {};
    const clipboard = { writeText: async (text) => void (got.text = text) };
    Object.defineProperty(navigator, 'clipboard', { value: clipboard, configurable: true });
    HTMLAnchorElement.prototype.click = function () {
      got.link = this;
    };
    try {
      press(stream, 'tableCopy');
      press(stream, 'tableDownload');
      await until(() => got.link && visibleText(stream).includes('Copied'));
      clipboard.writeText = () => Promise.reject(new Error('Denied'));
      press(stream, 'tableCopy');
      await until(() => visibleText(stream).includes('Could not copy'));
    } finally {
      HTMLAnchorElement.prototype.click = click;
      delete (navigator as any).clipboard;
    }
    const bytes = await (await fetch(got.link.href)).arrayBuffer();
    expect(got.text).to.equal("A\tB\n北京=\t-5\n'=1+1\t2");
    expect(got.link.download).to.equal('销售 Q1.csv');
    expect(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes)).to.equal(
      "\ufeffA,B\r\n北京=,-5\r\n'=1+1,2\r\n",
    );
  });

  it('keeps the first of many columns in view as it scrolls', async () => {
    const rows = numbered(3).map((row) => [...row, ...Array(6).fill('$120,000.00')]);
    const stream = await draw([{ type: 'table', headers: [...'ABCDEFGH'], rows }], { style: 'width:320px' });
    const scroller = deep(stream, '.scroller');
    const before = boxes(stream, 'td:first-child');
    expect(stream.scrollWidth).to.equal(320);
    await until(() => scroller.style.maskImage);
    scroller.focus();
    await sendKeys({ press: 'ArrowRight' });
    await until(() => scroller.scrollLeft > 0);
    expect(boxes(stream, 'td:first-child')).to.equal(before);
    expect(misfitWords(stream, 'td')).to.eql({ split: [], cut: [] });
  });

  it('draws a very wide table and a huge cell in part, and the rest on request', async () => {
    const row = Array.from({ length: 70 }, (_, at) => (at ? at : `${'word '.repeat(1000)}end`));
    const stream = await draw([{ type: 'table', headers: row.map((_, at) => `C${at}`), rows: [row] }]);
    expect(headers(stream)).to.have.length(40);
    expect(firstCell(stream).length).to.be.below(700);
    deep(stream, '[value=columns]').click();
    deep(stream, '[value=characters]').click();
    await until(() => JSON.stringify(grid(stream)) === JSON.stringify([row.map(String)]));
  });

  it('plans its columns again for other data', async () => {
    const table: any = await fixture(
      html`<genui-table .headers=${['A', 'B']} .rows=${[['a', 1]]}></genui-table>`,
    );
    Object.assign(table, { headers: ['A'], rows: [['a']] });
    await table.updateComplete;
    expect(grid(table)).to.eql([['a']]);
  });
});

describe('a streamed <genui-table>', () => {
  const rows = [
    ['a', null],
    ['A name that is far longer than the first', 123456],
    ...numbered(40),
    ['b', 1, 'extra'],
  ];
  const objects = rows.map(([Name, Stock, Note]) => ({ Name, Stock, Note }));
  for (const [name, block] of Object.entries({
    arrays: { headers: ['Name', 'Stock'], rows },
    'a cell too many': { headers: ['Name', 'Stock'], rows: [...numbered(8), ['b', 1, 'extra']] },
    objects: { rows: objects },
    'headers last': { rows, headers: ['Name', 'Stock'] },
    formats: { headers: ['Name', { label: 'Stock', format: 'number' }], rows },
  })) {
    it(`keeps its columns and moves nothing: ${name}`, async () => {
      const stream = await createStream();
      // The page's own scroll bar is no concern of the table's.
      stream.style.width = '600px';
      const shift = watchLayoutShift();
      const layouts = new Set();
      const onFrame = () => {
        const columns = deepAll(stream, 'th').slice(0, 2);
        if (columns.length)
          layouts.add(
            columns
              .map((th) => [Math.round(th.getBoundingClientRect().width), getComputedStyle(th).textAlign])
              .join(),
          );
      };
      await play(
        stream,
        JSON.stringify({ type: 'table', ...block }).slice(0, name === 'headers last' ? undefined : -1),
        { onFrame },
      );
      await stream.updateComplete;
      expect(await shift()).to.equal(0);
      expect([...layouts], [...layouts].join(' then ')).to.have.length(1);
      expect([...layouts][0]).to.match(/,end$/);
    });
  }

  it('keeps columns that fit at the commit, and a first N/A does not decide the alignment', async () => {
    const stream = await createStream({ style: 'width:600px' });
    await play(stream, JSON.stringify({ ...stock(0), rows: [['Item', 'N/A'], ...numbered(5)] }));
    await stream.updateComplete;
    const widths = () => deepAll(stream, 'th').map((th) => th.getBoundingClientRect().width);
    const [before] = widths();
    expect(getComputedStyle(deepAll(stream, 'th')[1]).textAlign).to.equal('end');
    await stream.end();
    expect(widths()[0]).to.be.closeTo(before, 1);
  });

  it('splits no number and no word: while it streams, at the commit, or on a later page', async () => {
    const wide = ['Wolfeschlegelsteinhausen', '-$12,450,123.75', '1 234 567,89 €'];
    const rows = [['Al', 5, 1], wide, ...numbered(20).map((row) => [...row, 2]), wide.toReversed()];
    const stream = await createStream({ style: 'width:320px' });
    const onFrame = () => expect(misfitWords(stream, 'td').split).to.eql([]);
    await play(stream, JSON.stringify({ type: 'table', headers: ['A', 'B', 'C'], rows }), { onFrame });
    await stream.end();
    expect(misfitWords(stream, 'td')).to.eql({ split: [], cut: [] });
    expect(deepAll(stream, '.figure').filter((one) => one.getClientRects().length > 1)).to.eql([]);
    press(stream, 'tableNext');
    await until(() => grid(stream).length === 3);
    expect(misfitWords(stream, 'td')).to.eql({ split: [], cut: [] });
  });

  it('leaves the page alone for most rows past the first page, and ends on the exact count', async () => {
    const stream = await createStream();
    const text = JSON.stringify(stock(999));
    const split = text.indexOf('["Item 102"');
    stream.write(text.slice(0, split));
    await until(() => visibleText(stream).includes('1–20 of 100+'));
    let changes = 0;
    new MutationObserver(() => changes++).observe(deep(stream, 'genui-table').shadowRoot, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    await play(stream, text.slice(split, -2), { size: 300 });
    expect(changes).to.be.at.most(8);
    stream.write(']}');
    await stream.end();
    await frames();
    expect(visibleText(stream)).to.include('1–20 of 999');
    expect(visibleText(stream)).not.to.include('+');
  });

  it('keeps the reader’s sort as rows arrive', async () => {
    const stream = await createStream();
    stream.write('{"type":"table","headers":["N"],"rows":[[5],[3],[4],[6],[7],[8],');
    await until(() => grid(stream).length === 6);
    sortBy(stream, 0);
    await until(() => firstCell(stream) === '3');
    stream.write('[1]]}');
    await stream.end();
    expect(grid(stream).flat()).to.eql([...'1345678']);
  });
});

describe('Markdown in a table', () => {
  const rows = [...numbered(20), ['**Zed**', '`1000`'], ['[Abe](./abe)', '~~-1~~']];

  it('is drawn, and left out of what is sorted, filtered and copied', async () => {
    const stream = await draw([{ type: 'table', headers: ['*Name*', 'Stock'], rows }]);
    const table = deep(stream, 'genui-table');
    const copied = [];
    const clipboard = { writeText: async (text) => void copied.push(text) };
    Object.defineProperty(navigator, 'clipboard', { value: clipboard, configurable: true });
    sortBy(stream, 1);
    await until(() => firstCell(stream) === 'Abe');
    expect(deepAll(stream, 'em, a, del').map(visibleText)).to.eql(['Name', 'Abe', '-1']);
    table.viewState = { filter: 'zed' };
    press(stream, 'tableCopy');
    await until(() => copied.length);
    delete (navigator as any).clipboard;
    expect(copied).to.eql(['Name\tStock\nZed\t1000']);
    table.viewState = { filter: '*' };
    await until(() => !grid(stream).length);
  });

  it('stays as written in a data set, in a chart of one, and in rows that a page sets', async () => {
    const data = { files: [{ __name__: '**a** `b`', size: 1 }] };
    const blocks = ['table', 'chart'].map((type) => ({
      type,
      chart_type: 'pie',
      title: '**T**',
      data_ref: 'files',
    }));
    const stream = await draw(blocks, { data });
    expect(visibleText(stream)).to.equal('T __name__ Size **a** `b` 1 T **a** `b` 1 100%');
    deep(stream, '.switch').click();
    await until(() => grid(stream).length === 2);
    expect(grid(stream)[1][0]).to.equal('**a** `b`');
    expect(firstCell(await fixture(html`<genui-table .rows=${[['**a**']]}></genui-table>`))).to.equal(
      '**a**',
    );
  });
});

describe('data_ref in a table', () => {
  const data = { sales: [{ region: 'North', net_total: 1200, note: 'x' }] };

  it('shows the page’s set, or the columns that it picks', async () => {
    const picked = [{ label: 'Net total', format: 'number' }, 'Region'];
    const stream = await draw(
      [
        { type: 'table', data_ref: 'sales' },
        { type: 'table', data_ref: 'sales', headers: picked },
      ],
      { data },
    );
    expect(grid(stream)).to.eql([
      ['North', '1200', 'x'],
      ['1,200', 'North'],
    ]);
  });

  it('waits for a set from the server', async () => {
    const stream = await createStream();
    await play(stream, '{"type":"table","data_ref":"sales"}');
    stream.write({ type: 'data', name: 'sales', headers: ['A'], rows: [['late']] });
    await stream.end();
    expect([grid(stream), levelsOf(stream)]).to.eql([[['late']], [1]]);
  });

  it('says that a set is missing, and shows it once the page has it', async () => {
    const stream = await draw([{ type: 'table', title: 'Sales', data_ref: 'sales' }]);
    expect(visibleText(stream)).to.include('Sales The data for this part is not available.');
    stream.data = data;
    await until(() => firstCell(stream) === 'North');
  });
});
