import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { addDecimals } from '../../../registry/cells.js';
import { formatNumber, numberFormatter } from '../../../src/data/format-number.js';
import { readTypedNumber, typedNumberText } from '../../../src/data/typed-number.js';

const usd = { format: 'currency', currency: 'USD' };
const percent = { format: 'percent' };

const columns: [object, (number | string)[], string][] = [
  [usd, [5, 1200.5, '100.10'], '$5.00 $1,200.50 $100.10'],
  [usd, [0.015, 0.024], '$0.015 $0.024'],
  [usd, [15, 3, 1200, 0.075, 0.08], '$15.000 $3.000 $1,200.000 $0.075 $0.080'],
  [usd, [3.459, 3.455], '$3.459 $3.455'],
  [usd, [100 / 3, 200 / 3], '$33.33 $66.67'],
  [usd, [1200, 900, 0.0004], '$1,200.00 $900.00 $0.0004'],
  [usd, [1500.25, -1.862645149230957e-9], '$1,500.25 $0.00'],
  [usd, [1.005], '$1.01'],
  [{ ...usd, digits: 0 }, [1200.5, 0.2], '$1,201 $0'],
  [{ ...usd, compact: true }, [221_716_567.98, 1_234_567, 950], '$222M $1.23M $950.00'],
  [{ compact: true, digits: 1 }, [1_234_567], '1.2M'],
  [percent, [1 / 3, 0.5], '33.3% 50.0%'],
  [percent, [0.0425, 0.05], '4.25% 5.00%'],
  [{}, [1, 2.5, 100 * 1.1], '1.0 2.5 110.0'],
  [{}, [52.520008], '52.520008'],
  [{}, [2 / 3e10, 1 / 3e10], '6.66667E-11 3.33333E-11'],
  [{}, ['1790000000000000199', 'n/a'], '1,790,000,000,000,000,199 n/a'],
];
for (const [style, values, shown] of columns)
  it(`shows a column as ${shown}`, () =>
    assert.equal(values.map(numberFormatter(style, 'en', values)).join(' '), shown));

it('keeps the cents of a long column of computed prices', () => {
  const values = Array.from({ length: 5000 }, (_, at) => 10 + at / 7);
  assert.equal(numberFormatter(usd, 'en', values)(values[1]), '$10.14');
});

it('adds amounts as whole cents add', () => {
  const cents = fc
    .integer({ min: -1e13, max: 1e13 })
    .chain((most) => fc.integer({ min: -Math.abs(most), max: Math.abs(most) }));
  const property = fc.property(
    cents,
    fc.oneof(cents, fc.integer({ min: -9999, max: 9999 })),
    (a, b) => addDecimals(a / 100, b / 100) === (a + b) / 100,
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it('reads a typed number in the page’s language', () => {
  const cases = {
    de: {
      '12,50': '12.50',
      '1.234,5': '1234.5',
      '1.200': '1200',
      '12.5': '12.5',
      '1,200': '1.200',
      '−3': '-3',
    },
    fr: { '1 234,5': '1234.5', '1\u202f234': '1234' },
    en: {
      '1,200': '1200',
      '12,50': '12.50',
      '.5': '0.5',
      '5.': '5',
      '1,00,000': '100000',
      '１２': '12',
      '1e3': '1e3',
    },
    ar: { '١٢٫٥': '12.5' },
  };
  for (const [locale, typed] of Object.entries(cases))
    for (const [text, value] of Object.entries(typed))
      assert.equal(readTypedNumber(text, locale), value, text);
  for (const text of ['', '-', '.', '1,2,3', '1.2.3', '$45k', '1-2', '1 2'])
    assert.equal(readTypedNumber(text, 'en'), undefined, text);
});

it('reads back each number that it shows', () => {
  const locale = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'es', 'ar-EG', 'zh', 'ru', 'sv');
  const property = fc.property(
    fc.integer(),
    fc.constantFrom(1, 10, 100, 1000),
    locale,
    (digits, scale, locale) => {
      const value = digits / scale;
      for (const text of [typedNumberText(value, locale), formatNumber(value, {}, locale)])
        assert.equal(Number(readTypedNumber(text, locale)), value, text);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
