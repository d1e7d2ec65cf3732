import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { formatter } from '../../../../src/data/formats.js';
import { Query } from '../../../../elements/blocks/table/query.js';

const sorted = (cells, { locale = 'en', descending = false, header = 'A' as any } = {}) =>
  new Query(
    [header],
    cells.map((cell) => [cell]),
    locale,
  )
    .select('', { column: 0, descending })
    .flat();

const inOrder: [string, unknown[], string?][] = [
  ['numbers', [-10, '-2.5', 0, '.5', '1.10', 1.9, '9', 10, '1e3']],
  [
    'prices',
    ['($1,200.00)', '-$50', '$-7', '$9.99', 'US$ 12', 'USD 20', '$100/month', '$1,234.50', 'Ask us'],
  ],
  ['prices in several currencies', ['$5', '1.234,56 €', '$1,299']],
  ['euros on an English page', ['5 €', '1.299 €', '12.000 €']],
  ['euros by their code', ['5 EUR', '1.299 EUR', '12.000 EUR']],
  ['dollars on a German page', ['$5', '$1,299', '$12,000'], 'de'],
  ['prices with three decimals', ['€1.859', '€1.9', '€2']],
  ['prices with a word before', ['From $9.99', 'Starting at $20', 'From $1,299']],
  ['what is free', ['Free', '$5', '$10']],
  ['magnitudes after a space', ['950 K', '1.2 M', '2.1 B']],
  ['magnitudes in lower case', ['500k', '1.2m', '2bn']],
  ['magnitudes as bankers write them', ['$950K', '$1.2MM', '$3B']],
  ['changes with arrows', ['▼ 12%', '↓3%', '▲ 2%', '↑ 10%']],
  ['short durations', ['30s', '5m', '1h 5m', '1h 30m', '2h']],
  ['short sizes', ['512B', '2MB', '3GB']],
  ['lengths', ['5 mm', '2 cm', '3 m', '1 km']],
  ['times in zones', ['Feb 9, 2026 1:00 PM EST', 'Mar 3, 2026 9:00 AM EST', 'Mar 3, 2026 7:00 AM PST']],
  ['months with short years', ['Nov-25', 'Dec-25', 'Jan-26']],
  ['months with days', ['Jan-05', 'Jan-20', 'Feb-03']],
  ['percentages', ['−12%', '-3.5%', '+0.4%', '9%', '10 %', '100%']],
  ['magnitudes', ['$950', '$12K', '$1.2M', '$3m', '$4 million', '$2.1B', '$3bn']],
  ['Chinese magnitudes', ['９００元', '¥1,200', '3万', '12.5万元', '1.2亿', '2万亿'], 'zh-CN'],
  ['sizes', ['512 B', '2 KB', '900 MB', '1.2 GB']],
  ['durations', ['300 ms', '2 s', '45 min', '2 h', '3 days']],
  ['ranges', ['5–9', '10–20', '10–100']],
  ['ranges whose end has the unit', ['$900–1.2k', '$45k', '$60–80k', '$90 - $110k', '$120–150k', '$1M']],
  ['Chinese ranges', ['9000', '5万', '8-12万', '15至20万'], 'zh-CN'],
  ['ranges of time', ['12 hours', '3–5 business days', '1–2 weeks', '3 to 4 weeks', '2 months']],
  ['ranges of percentages', ['5%', '10–20%', '30%']],
  ['cents', ['50¢', '75 cents', '$3', '$12']],
  ['pence', ['50p', '£3']],
  ['fractions', ['2 tbsp', '1/4 cup', '1/3 cup', '½ cup', '1 cup', '1 1/4 cups', '1½ cups', '2 cups']],
  ['scores', ['3/4', '4.5/5', '9/10']],
  [
    'ranges of days',
    [
      'Dec 28 – Jan 2, 2025',
      'Jan 1, 2025',
      'Mar 28 – Apr 2, 2025',
      'Apr 1, 2025',
      'Jul 2–4, 2025',
      '3–5 July 2025',
    ],
  ],
  ['ranges of days with no year', ['Mar 28-Apr 2', 'Jun 30', 'Jul 2–4', 'Jul 10–12', 'Aug 1']],
  [
    'dates with remarks',
    ['Dec 1, 2023', 'Mar 3, 2024 (est.)', 'Apr 2024*', 'May 2024 – Present', 'Jun 1, 2024'],
  ],
  ['years among months', ['Dec 2018', '2019', 'Mar 2020', '2021–2023', '2022', 'Feb 2023']],
  ['seasons', ['1999-00', '2008-09', '2012-13', '2019-20']],
  [
    'opening hours',
    ['9am-5pm', '10:00 AM – 2:00 PM', '11–1 PM', '2:00 – 4:00 PM', '5:00 PM – 11:00 PM', '18:00-22:00'],
  ],
  ['running times', ['0:59', '3:45', '12:10', '59:59', '1:05:30', '10:00:00']],
  ['German numbers on a German page', ['950 €', '1.200 €', '12.000 €'], 'de'],
  ['German numbers on an English page', ['9,5', '950', '1.200', '1.234,56']],
  ['English numbers on a German page', ['9.5', '950', '1,200'], 'de'],
  ['French numbers', ['9,5', '950', '1\u202f200,5', '12 000'], 'fr'],
  ['Indian and Swiss groups', ['999', '1’200', '₹1,00,000', '₹12,34,567']],
  ['Arabic digits', ['٩', '١٠', '١٢٫٥'], 'ar'],
  ['20-digit ids', ['9999999999999999999', '12345678901234567890', '12345678901234567891']],
  ['ISO dates', ['2023-12-31', '2024-01-01T09:00:00+09:00', '2024-01-01T01:00:00Z', '2024-1-2', '2024-02']],
  [
    'written dates',
    ['Dec 31, 2023', '2nd January 2024', 'Mon, Jan 15, 2024 9:30 AM', 'Jan 15, 2024, 1 PM', 'Sept. 2024'],
  ],
  ['month-first dates', ['12/01/2023', '01/02/2024', '02/01/2024'], 'en-US'],
  ['day-first dates', ['12/01/2023', '02/01/2024', '01/02/2024'], 'en-GB'],
  ['day-first dates that prove it', ['02/01/2024', '25/01/2024', '01/02/2024'], 'en-US'],
  ['German dates', ['31.12.2023', '5. März 2024', '1. Mai 2024', '2. Okt. 2024'], 'de'],
  ['Russian dates', ['5 января 2024 г.', '1 мая 2024 г.', '3 августа 2024 г.'], 'ru'],
  ['Chinese dates', ['2023年12月31日', '2024年2月1日', '2024年10月'], 'zh'],
  ['months', ['Jan', 'February', 'Apr', 'Dec']],
  ['weekdays', ['Mon', 'Tuesday', 'Fri']],
  ['quarters', ['Q4 2023', '2024 Q1', 'Q2 2024']],
  ['times', ['12:05 AM', '9:30 am', '12:00 PM', '13:15']],
  ['names with numbers', ['apple', 'Éclair', 'Item 2', 'Item 10', 'Zebra']],
  ['codes', ['ABC 20', 'INV 3', 'XYZ 1']],
  ['versions', ['1.2.9', '1.2.10', '1.10.0', '10.0.0']],
  ['Swedish letters', ['zon', 'äpple'], 'sv'],
];

describe('sorting a table', () => {
  for (const [name, cells, locale] of inOrder) {
    it(`orders ${name}`, () => assert.deepEqual(sorted([...cells].reverse(), { locale }), cells));
  }

  it('puts text after values and blanks last, in both directions', () => {
    const cells = [null, 'Ask us', 2, '—', 10, '', 1];
    assert.deepEqual(sorted(cells), [1, 2, 10, 'Ask us', null, '—', '']);
    assert.deepEqual(sorted(cells, { descending: true }), [10, 2, 1, 'Ask us', null, '—', '']);
  });

  it('sorts the values of a column that is mostly one word', () => {
    for (const word of ['TBD', 'Ask us'])
      assert.deepEqual(sorted([word, '$1,299', word, word, '$5', word]).slice(0, 3), ['$5', '$1,299', word]);
  });

  it('says when it sorts what looks like amounts as text', () => {
    const asText = (...cells) =>
      new Query(
        ['A'],
        cells.map((cell) => [cell]),
        'en',
      ).isSortedAsText(0);
    assert.equal(asText('200 g', '2 cups', '1 kg'), true);
    assert.equal(asText('$5', 'Ask us', 'Varies', 'Depends'), true);
    assert.equal(asText('$5', '$12'), false);
    assert.equal(asText('Ada', 'Item 2'), false);
  });

  it('keeps equal values in their order, in both directions', () => {
    assert.deepEqual(sorted(['$5.00', 1, '5', 5]), [1, '$5.00', '5', 5]);
    assert.deepEqual(sorted(['$5.00', 1, '5', 5], { descending: true }), ['$5.00', '5', 5, 1]);
  });

  it('follows a declared format', () => {
    const percent = { label: 'A', format: 'percent' };
    assert.deepEqual(sorted([0.5, '25%', '0.100'], { header: percent, locale: 'de' }), ['0.100', '25%', 0.5]);
    assert.deepEqual(sorted(['Jan', 'Apr'], { header: { label: 'A', format: 'text' } }), ['Apr', 'Jan']);
  });

  it('gives pages that are slices of the whole order, whatever the cells', () => {
    const cell = fc.oneof(
      fc.integer(),
      fc.string(),
      fc.constantFrom(...inOrder.flatMap(([, cells]) => cells), null),
    );
    const property = fc.property(
      fc.array(cell, { maxLength: 90, size: 'max' }),
      fc.boolean(),
      (cells, descending) => {
        const query = new Query(
          ['A', 'B'],
          cells.map((value, at) => [value as any, at]),
          'en',
        );
        const sort = { column: 0, descending };
        const pages = [0, 20, 40, 60, 80].flatMap((start) => query.select('', sort, start, start + 20));
        assert.deepEqual(pages, query.select('', sort));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('filtering a table', () => {
  const headers: any = ['City', { label: 'Sales', format: 'currency', currency: 'USD' }];
  const rows = [
    ['São Paulo', 1200],
    ['Paulsboro', 5],
    ['北京', null],
    ['a.*b', 7],
  ];
  const query = new Query(headers, rows, 'en', formatter(headers, { locale: 'en' }, rows));
  const found = (filter) => query.select(filter).map(([city]) => city);

  it('needs every word, in any column, whatever its case, accents or width', () => {
    assert.deepEqual(found('PAUL'), ['São Paulo', 'Paulsboro']);
    assert.deepEqual(found(' １２００  sao '), ['São Paulo']);
    assert.deepEqual(found('京'), ['北京']);
  });

  it('finds what a format shows', () => assert.deepEqual(found('$1,200'), ['São Paulo']));

  const search = (header, cells, filter, locale = 'en') => {
    const rows = cells.map((cell) => [cell]);
    const show = formatter([header], { locale, timeZone: 'America/Los_Angeles' }, rows);
    return new Query([header], rows, locale, show).select(filter).flat();
  };

  it('finds a number with or without its separators', () => {
    assert.deepEqual(search('A', ['$1,200', '$120', 1200, '1.200 €'], '1200'), ['$1,200', 1200, '1.200 €']);
    assert.deepEqual(search('A', ['$1,200', '$120', 1200], '1,200'), ['$1,200', 1200]);
  });

  it('takes a day as one word', () => {
    const days = ['2025-03-01', '2025-03-21', '2025-03-10', '2021-03-05'];
    const date = { label: 'A', format: 'date' };
    for (const filter of ['Mar 1, 2025', 'mar 1', '1 March 2025', '2025-03-01'])
      assert.deepEqual(search(date, days, filter), ['2025-03-01'], filter);
    assert.deepEqual(search('A', days, 'Mar 1, 2025'), ['2025-03-01']);
    assert.deepEqual(search(date, days, '1. März 2025', 'de'), ['2025-03-01']);
    assert.deepEqual(search('A', ['1 Mar 2025', '21 Mar 2025'], '1 mar'), ['1 Mar 2025']);
    assert.equal(search(date, days, 'mar 2025').length, 3);
  });

  it('finds an instant under the day that is shown', () => {
    const times = ['2026-04-01T02:30:00.000Z', '2026-04-01T12:00:00.000Z'];
    assert.deepEqual(search({ label: 'A', format: 'datetime' }, times, '2026-04-01'), [times[1]]);
  });

  it('takes the filter as text, and a blank as nothing', () => {
    assert.deepEqual(found('.*'), ['a.*b']);
    assert.deepEqual(found('null'), []);
  });
});
