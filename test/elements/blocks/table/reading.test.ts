import { expect } from '@open-wc/testing';
import { axeViolations, until } from '../../../support/action-dom.js';
import {
  createStream,
  deep,
  deepAll,
  draw,
  frames,
  misfitWords,
  play,
  visibleText,
} from '../../../support/dom.js';

const phone = { style: 'width:343px' };
const linesOf = (root, part = 'tbody') => deepAll(root, `${part} tr`).map(visibleText);
const scrolls = (root) => deep(root, '.scroller').scrollWidth > deep(root, '.scroller').clientWidth;
const isStacked = (root) => !deep(root, 'thead').offsetHeight;
const tools = (root) => deepAll(root, '.tool').map(({ name }) => name);
const numbered = (length) => Array.from({ length }, (_, at) => [`Item ${at}`, at]);
const meals = {
  type: 'table',
  headers: ['Day', 'Breakfast', 'Lunch', 'Dinner', 'kcal'],
  rows: [
    ['Monday', 'Overnight oats with berries', 'Chickpea and feta salad', 'Lemon chicken and broccoli', 1880],
    ['Tuesday', 'Greek yogurt and granola', 'Leftover chicken wrap', 'Salmon with roasted potatoes', 1940],
    ['Wednesday', 'Spinach omelette', 'Lentil soup and bread', 'Turkey chili', 1860],
  ],
};

describe('a table in a narrow container', () => {
  it('wraps on a page, and stacks its labelled rows on a phone', async () => {
    const stream = await draw([meals], { style: 'width:600px' });
    expect([isStacked(stream), scrolls(stream)]).to.eql([false, false]);
    stream.style.width = '343px';
    expect([isStacked(stream), scrolls(stream)]).to.eql([true, false]);
    expect(misfitWords(stream, 'td')).to.eql({ split: [], cut: [] });
    expect(
      deepAll(stream, 'td')
        .slice(0, 5)
        .map(({ dataset }) => dataset.label),
    ).to.eql(meals.headers);
    expect(await axeViolations(stream)).to.eql([]);
  });

  it('is sorted from a menu when it is stacked', async () => {
    const stream = await draw([meals], phone);
    const menu = deep(stream, 'select');
    menu.value = 'kcal, descending';
    menu.dispatchEvent(new Event('change'));
    await until(() => linesOf(stream)[0].startsWith('Tuesday'));
  });

  it('keeps one row of headers over short values, which still sort', async () => {
    const headers = ['Holding', 'Bought on', 'Worth', 'Gain', 'Return'];
    const rows = [9, 4].map((n) => [
      `International fund ${n}`,
      '2026-01-05',
      `$22,18${n}`,
      '$1,930',
      `${n}.5%`,
    ]);
    const stream = await draw([{ type: 'table', headers, rows }], phone);
    const lefts = (selector) => deepAll(stream, `${selector} .abreast`).map((cell) => cell.offsetLeft);
    expect([lefts('thead'), scrolls(stream)]).to.eql([lefts('tbody tr:first-child'), false]);
    expect(deep(stream, 'td.abreast').offsetTop).to.be.above(deep(stream, 'td.lead').offsetTop);
    deepAll(stream, 'th button')[4].click();
    await until(() => linesOf(stream)[0].includes('fund 4'));
  });

  it('settles before the text after it comes, though its later rows are wider', async () => {
    const rows = [...Array(7).fill(['a', 'b', 'c', 'd', 1]), ...meals.rows];
    const stream = await createStream(phone);
    await play(
      stream,
      JSON.stringify([
        { ...meals, rows },
        { type: 'text', text: 'After' },
      ]),
      { size: 60 },
    );
    await until(() => visibleText(stream).endsWith('After'));
    const top = () => deep(stream, 'genui-text').getBoundingClientRect().top;
    const before = top();
    await stream.end();
    await frames();
    expect([top(), scrolls(stream)]).to.eql([before, false]);
  });
});

describe('totals', () => {
  it('that the model wrote stay last under a sort, and go under a filter', async () => {
    const rows = [
      ['Tea', 2],
      ['Cake', 8],
      ['Subtotal', 10],
      ['Tax', 1],
      ['**Total due**', 11],
    ];
    const stream = await draw([{ type: 'table', headers: ['Item', 'Price'], rows }]);
    deep(stream, 'genui-table').viewState = { sort: { column: 1, descending: true } };
    await until(() => linesOf(stream)[0] === 'Cake 8');
    expect(linesOf(stream, 'tfoot')).to.eql(['Subtotal 10', 'Tax 1', 'Total due 11']);
    deep(stream, 'genui-table').viewState = { filter: 't' };
    await until(() => `${linesOf(stream, 'table')}` === 'Item Price,Tea 2');
  });

  it('are not found in a name that starts with the word', async () => {
    const stream = await draw([
      {
        type: 'table',
        headers: ['A', 'B'],
        rows: [
          ['Shell', 1],
          ['Total Wine', 2],
        ],
      },
    ]);
    expect(linesOf(stream, 'tfoot')).to.eql([]);
  });

  it('are added up over every page, from numbers as text and nulls, and follow the filter', async () => {
    const rows = Array.from({ length: 31 }, (_, at) => ({
      name: at % 3 ? 'a' : 'b',
      paid: at ? '0.10' : null,
    }));
    const headers = ['name', { label: 'paid', total: true }];
    const stream = await draw([{ type: 'table', data_ref: 'rows', headers }], { data: { rows } });
    expect(linesOf(stream, 'tfoot')).to.eql(['Total 3']);
    deep(stream, 'genui-table').viewState = { filter: 'b' };
    await until(() => `${linesOf(stream, 'tfoot')}` === 'Total 1');
  });

  it('are left out where a cell is no number', async () => {
    const headers = ['A', { label: 'B', total: true }];
    const stream = await draw([
      {
        type: 'table',
        headers,
        rows: [
          ['a', 1],
          ['b', 'about 5'],
        ],
      },
    ]);
    expect(linesOf(stream, 'tfoot')).to.eql([]);
  });
});

describe('cells and headings', () => {
  const sharesOf = (root, selector) =>
    deepAll(root, selector).map(({ style }) => +style.getPropertyValue('--share'));

  it('scale bars by their column, and shades by all columns of their format', async () => {
    const headers = [
      'N',
      { label: 'A', show: 'bar' },
      { label: 'B', show: 'shade' },
      { label: 'C', show: 'shade' },
    ];
    const stream = await draw([
      {
        type: 'table',
        headers,
        rows: [
          ['a', 5, 1, 4],
          ['b', -10, null, 2],
        ],
      },
    ]);
    expect([sharesOf(stream, '.bar'), sharesOf(stream, '.shade')]).to.eql([
      [0.5, 1],
      [0, 1, 1 / 3],
    ]);
    expect(deepAll(stream, '.negative').map(visibleText)).to.eql(['-10']);
    expect(await axeViolations(stream)).to.eql([]);
  });

  it('are readable from the names of columns', async () => {
    const data = { rows: [{ order_id: 1, createdAt: 'x', total: 2, 'GDP per head': 3 }] };
    const stream = await draw([{ type: 'table', data_ref: 'rows' }, meals], { data });
    expect(linesOf(stream, 'thead')).to.eql([
      'Order ID Created at Total GDP per head',
      meals.headers.join(' '),
    ]);
  });
});

describe('the tools of a table', () => {
  it('come with the rows that need them', async () => {
    const table = (length) => draw([{ type: 'table', headers: ['A', 'B'], rows: numbered(length) }]);
    const [few, many] = [await table(5), await table(50_000)];
    expect([tools(few), visibleText(few).includes('rows')]).to.eql([[], false]);
    expect(tools(many)).to.include('tableFilter');
    expect(visibleText(deep(many, '.pager'))).to.equal('1–20 of 50,000');
    expect(visibleText(deep(await table(15), '.heading'))).to.equal('15 rows');
  });

  it('go back to the first page for other rows, and stay for the same ones', async () => {
    const table = deep(
      await draw([{ type: 'table', headers: ['A', 'B'], rows: numbered(90) }]),
      'genui-table',
    );
    for (const [rows, first] of [
      [numbered(90), 'Item 60 60'],
      [numbered(90).reverse(), 'Item 89 89'],
    ]) {
      table.viewState = { page: 3 };
      await table.updateComplete;
      table.rows = rows;
      await table.updateComplete;
      expect(linesOf(table)[0]).to.equal(first);
    }
  });

  it('say when amounts could only be sorted as text', async () => {
    const rows = [['$5'], ['Ask us'], ['On request'], ['Varies']];
    const stream = await draw([{ type: 'table', headers: ['Cost'], rows }]);
    deep(stream, 'th button').click();
    await until(() => visibleText(stream).includes('sorted as text'));
  });
});
