import { expect, waitUntil } from '@open-wc/testing';
import fc from 'fast-check';
import { toMarkdown } from '../../../src/answer/answer-to-markdown.js';
import { createStream, deep, deepAll, levelsOf, visibleText } from '../../support/dom.js';
import { controls, enter, expr, field, input, pick, settle, shows } from '../../support/live-dom.js';

const until = (condition) => waitUntil(condition, `${condition}`, { timeout: 10_000, interval: 5 });
const spaced = (text) => text.replace(/\s+/g, ' ').trim();
const cells = (stream) =>
  deepAll(stream.querySelector('genui-table'), 'td').map((cell) => spaced(visibleText(cell)));
const prose = (stream) =>
  [...stream.querySelectorAll('genui-text')].map((block) => spaced(visibleText(block)));

async function firstTooltip(stream) {
  await until(() => deep(stream, '.plot svg'));
  deep(stream, '.plot svg').dispatchEvent(new KeyboardEvent('keydown', { key: 'Home' }));
  await until(() => deep(stream, '.tooltip'));
  return spaced(visibleText(deep(stream, '.tooltip')));
}

/** An answer as a server sends it, to a reader in `time_zone`. */
const sent = (blocks, sets, time_zone = 'UTC') => ({
  genui_snapshot: 1,
  events: [
    { type: 'start', time_zone },
    ...Object.entries(sets).map(([name, rows]) => ({ type: 'data', name, rows })),
    { type: 'tool_input', delta: JSON.stringify({ blocks }) },
    { type: 'end' },
  ],
});

describe('one figure', () => {
  const value = fc.oneof(
    fc
      .tuple(fc.integer({ min: -1e6, max: 1e6 }), fc.constantFrom(1, 3, 7, 100, 1000, 1e6))
      .map(([a, b]) => a / b),
    fc.integer({ min: 0, max: 2e9 }).map((cents) => (cents / 100).toFixed(2)),
    fc.constantFrom(100 / 3, 1 / 3, 0.015, 0, 100 * 1.1, 221_716_567.98),
  );
  const style = fc.record({
    unit: fc.constantFrom(
      { format: 'number' },
      { format: 'percent' },
      ...['USD', 'EUR', 'JPY'].map((currency) => ({ format: 'currency', currency })),
    ),
    precision: fc.constantFrom({}, {}, {}, { digits: 0 }, { digits: 3 }, { compact: true }),
  });

  it('reads the same in a table, a tooltip, a stat, an expression and Markdown', async function () {
    this.timeout(60_000);
    const stream = await createStream();
    stream.style.width = '700px';
    const language = fc.constantFrom('en', 'de', 'fr', 'zh-CN');
    const property = fc.asyncProperty(
      value,
      style,
      language,
      async (amount, { unit, precision }: any, locale) => {
        const fields = { ...unit, ...precision };
        const digits = precision.compact ? "'compact'" : precision.digits;
        const call = unit.currency
          ? `money(rows[0].amount, '${unit.currency}', ${digits})`
          : `${unit.format}(rows[0].amount, ${digits})`;
        const answer = sent(
          [
            { type: 'table', data_ref: 'rows', headers: [{ label: 'amount', ...fields }] },
            { type: 'chart', chart_type: 'line', data_ref: 'rows', ...fields },
            { type: 'stats', items: [{ label: 'Stat', value: expr('rows[0].amount'), ...fields }] },
            { type: 'stats', items: [{ label: 'Call', value: expr(call) }] },
          ],
          { rows: [{ name: 'a', amount }] },
        );
        Object.assign(stream, { lang: locale, value: answer });
        await settle(stream);
        await until(() => cells(stream).length && stream.querySelectorAll('genui-stats').length === 2);

        const [shown] = cells(stream);
        expect(await firstTooltip(stream)).to.equal(`a Amount ${shown}`);
        // A long figure is shortened, and stands in full below that.
        for (const stats of stream.querySelectorAll('genui-stats'))
          expect(spaced((deep(stats, '.exact') ?? deep(stats, '.value')).textContent)).to.equal(shown);
        const markdown = spaced((await toMarkdown(answer, { locale })).replace(/['\\]/g, ''));
        for (const line of [`| ${shown} |`, `| a | ${shown} |`, `Stat: ${shown} `, `Call: ${shown}`])
          expect(markdown).to.include(line);
      },
    );
    await fc.assert(property, { seed: 24, numRuns: 30, endOnFailure: true, includeErrorInReport: true });
  });
});

describe('rows from a database', () => {
  const orders = [
    { id: '1', net: '100.00', tax: '19.00', paid: true, region: 'West', at: '2026-03-31T19:10:00.000Z' },
    { id: '2', net: '200.00', tax: '38.00', paid: false, region: null, at: '2026-04-01T02:30:00.000Z' },
  ];
  const open = async (blocks, zone?) => {
    const stream = await createStream({ value: sent(blocks, { orders }, zone) });
    await settle(stream);
    return stream;
  };

  it('puts an instant on one day in a table, a chart, an expression and Markdown', async () => {
    const stream = await open(
      [
        { type: 'table', data_ref: 'orders', headers: ['at'] },
        { type: 'chart', chart_type: 'line', data_ref: 'late', columns: ['at', 'net'] },
        { type: 'let', values: { late: 'orders.slice(1)' } },
        shows('distinct(orders, r => date(r.at)).join()'),
      ],
      'America/Los_Angeles',
    );
    await until(() => cells(stream).length);
    expect(cells(stream)).to.eql(['Mar 31, 2026 12:10 PM', 'Mar 31, 2026 7:30 PM']);
    expect(await firstTooltip(stream)).to.match(/^Mar 31, 2026.* 7:30 PM/);
    expect(prose(stream)).to.eql(['Mar 31, 2026']);
    expect(spaced(await toMarkdown(stream.snapshot()))).to.include('Mar 31, 2026 7:30 PM');
  });

  it('filters by an option that was made from a boolean or from null', async () => {
    const select = (name) => field(name, 'select', { options: expr(`distinct(orders, r => r.${name})`) });
    const ids = (name) =>
      shows(`orders.filter(r => ${name} === null || r.${name} === ${name}).map(r => r.id).join()`);
    const stream = await open([controls(select('paid'), select('region')), ids('paid'), ids('region')]);
    await until(() => input(stream, 'region'));
    expect([...input(stream, 'region').options].map(({ text }) => text.trim())).to.include('(blank)');
    await enter(stream, 'paid', 'false');
    await enter(stream, 'region', '(blank)');
    expect(prose(stream)).to.eql(['2', '2']);
    expect(levelsOf(stream)).to.eql([1, 1, 1]);
  });

  it('names the null slice of a pie, and plots decimals that an expression passes on', async () => {
    const stream = await open([
      { type: 'chart', chart_type: 'pie', data_ref: 'orders', columns: ['region', 'net'] },
      { type: 'chart', chart_type: 'bar', series: [{ name: 'Net', values: expr('orders.map(r => r.net)') }] },
    ]);
    await until(() => visibleText(stream).includes('(blank)'));
    expect(levelsOf(stream)).to.eql([1, 1]);
  });

  it('adds the decimals of a picked row', async () => {
    const stream = await open([
      { type: 'table', data_ref: 'orders', select: 'row' },
      shows('row.net + row.tax'),
    ]);
    await until(() => deep(stream, '.pick'));
    await pick(stream, '200.00');
    expect(prose(stream)).to.eql(['238']);
  });

  it('reads a number field in the page’s language', async () => {
    const stream = await createStream({
      lang: 'de',
      value: [controls(field('price', 'number')), shows('price * 2')],
    });
    await until(() => input(stream, 'price'));
    await enter(stream, 'price', '12,50');
    expect(prose(stream)).to.eql(['25']);
  });
});

describe('a table of written values', () => {
  async function sortedBy(values) {
    const stream = await createStream({
      value: { type: 'table', headers: ['A'], rows: values.map((cell) => [cell]) },
    });
    await until(() => cells(stream).length);
    stream.querySelector('genui-table').viewState = { sort: { column: 0, descending: false } };
    await until(() => deep(stream, '[aria-sort]'));
    return stream;
  }

  it('sorts a reduced price by what it is now', async () =>
    expect(cells(await sortedBy(['$999', '~~$1,299~~ $899', '$50']))).to.eql(['$50', '$1,299 $899', '$999']));

  it('says when it sorts amounts as text', async () =>
    expect(visibleText(await sortedBy(['200 g', '2 cups', '1 kg']))).to.include('sorted as text'));
});
