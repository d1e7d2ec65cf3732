import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { csvParseRows } from 'd3-dsv';
import { planColumn } from '../../../../elements/base/columns.js';
import { formatter } from '../../../../src/data/formats.js';
import { toCsv, toTsv } from '../../../../elements/blocks/table/spreadsheet.js';

process.env.TZ = 'America/Los_Angeles';

describe('column formats', () => {
  const cases: [object, unknown, string, string?][] = [
    [{ format: 'number' }, 1234567.891, '1,234,567.891'],
    [{ format: 'number' }, 1234.5, '1.234,5', 'de'],
    [{ format: 'number' }, 0.1 + 0.2, '0.3'],
    [{ format: 'number' }, '12345678901234567891', '12,345,678,901,234,567,891'],
    [{ format: 'number' }, 'about 5', 'about 5'],
    [{ format: 'number' }, null, ''],
    [{ format: 'percent' }, 0.255, '25.5%'],
    [{ format: 'percent' }, '12%', '12%'],
    [{ format: 'currency', currency: 'usd' }, '-12.50', '-$12.50'],
    [{ format: 'currency', currency: 'USD' }, 0.0004, '$0.0004'],
    [{ format: 'currency', currency: 'JPY' }, 1200, '¥1,200'],
    [{ format: 'currency' }, 5, '5.00'],
    [{ format: 'date' }, '2024-03-01', 'Mar 1, 2024'],
    [{ format: 'date' }, '2024-03-01T00:00:00.000Z', '2024年3月1日', 'zh-CN'],
    [{ format: 'date' }, '2024-02-30', '2024-02-30'],
    [{ format: 'date' }, 2024, '2024'],
    [{ format: 'datetime' }, '2024-03-01 09:30', 'Mar 1, 2024 9:30 AM'],
    [{ format: 'datetime' }, '2024-03-01T03:00:00Z', 'Feb 29, 2024 7:00 PM'],
    [{ format: 'text' }, 2024, '2024'],
  ];
  for (const [header, cell, shown, locale = 'en'] of cases) {
    it(`shows ${cell} under ${JSON.stringify(header)} as "${shown}"`, () => {
      const show = formatter([{ label: 'A', ...header }], { locale }, [[cell as any]]);
      assert.equal(show(cell as any, 0).replace(/\s/g, ' '), shown);
    });
  }
});

describe('column alignment', () => {
  it('knows a number when it sees one', () => {
    for (const text of [
      '5',
      '-1.10',
      '$1,234.50',
      '(12)',
      '+4.4%',
      '1.234,5 €',
      'USD 20',
      '$1.2M',
      '3万',
      '12 kg',
    ])
      assert.equal(planColumn('A', [text, '', '—', 'N/A', 'TBD']).numeric, true, text);
    for (const text of [
      'Item 1',
      '2024-01-05',
      '1/2/2024',
      '9:30',
      'Q1',
      '12 Main Street',
      'A100',
      '555-0100',
      '',
    ])
      assert.equal(planColumn('A', [text]).numeric, false, text);
  });
});

describe('copying and downloading', () => {
  const exported = (cell) => csvParseRows(toCsv([], [['first', cell]]))[0][1];

  it('keeps a formula as text', () => {
    for (const cell of [
      '=1+1',
      '+A1',
      '-2+3',
      '@SUM(A1)',
      ' =1+1',
      '＝1+1',
      '-5+A1',
      '+1 555-0100',
      '-1 A1',
      '+1M(2)',
      '-2M|a!b',
    ])
      assert.equal(exported(cell), `'${cell}`);
    assert.equal(toTsv(['=A1'], [['=1+1']]), "'=A1\n'=1+1");
  });

  it('keeps a formula as text where another separator would start a cell', () => {
    assert.equal(exported('a;=1+1'), "a;'=1+1");
    assert.equal(exported('a\n=1+1'), "a\n'=1+1");
    assert.equal(exported('\t=1+1'), "\t'=1+1");
  });

  it('leaves numbers and ordinary text alone', () => {
    for (const cell of [
      -5,
      '-5',
      '-1,234.50',
      '+3.2%',
      '-$5',
      '-1e-7',
      '-1.2M',
      '+$1.1B',
      '-3 °C',
      '+4% vs May',
      '1.10',
      '-',
      'a=b',
      'ada@example.com',
      'say "hi",\nthen go',
    ])
      assert.equal(exported(cell), `${cell}`);
  });

  it('quotes a copied cell only if it would break the grid', () => {
    assert.equal(toTsv([], [['$1,200', '5" nail', 'a\tb']]), '$1,200\t5" nail\t"a\tb"');
  });

  it('starts with a byte-order mark and squares off ragged rows', () => {
    const csv = toCsv([{ label: '城市' }, null], [['北京'], ['a', null, 'extra']]);
    assert.equal(csv, '\ufeff城市,,\r\n北京,,\r\na,,extra\r\n');
  });
});
