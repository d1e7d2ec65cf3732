import { ContextProvider } from '@lit/context';
import { expect, fixture } from '@open-wc/testing';
import { environmentContext } from '../../../../elements/base/context.js';
import { querySet } from '../../../../src/data/query/run-query.js';
import { recorded, press, until } from '../../../support/action-dom.js';
import { deep, deepAll, visibleText } from '../../../support/dom.js';

const columns: any = { headers: ['id', 'name', 'net total'], types: ['number', 'text', 'number'] };
const orders = { ...columns, rows: Array.from({ length: 6000 }, (_, id) => [id, `Buyer ${id}`, id % 10]) };
const linesOf = (root, part = 'tbody') => deepAll(root, `${part} tr`).map(visibleText);

function answerOf({ query }) {
  const steps = querySet(query, orders, { timeZone: 'UTC' });
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** A table of a remote set. `server.before` runs ahead of each reply. */
async function open(properties = {}, more = {}) {
  const server: any = { queries: [], before() {} };
  const ask = async (requests) => {
    server.queries.push(...requests.map(({ query }) => query));
    await server.before();
    return { at: 0, results: requests.map(answerOf) };
  };
  const environment = { locale: 'en', strings: {}, linkHosts: [], imageHosts: [], ask, ...more };
  const page: any = await fixture('<div></div>');
  const provider = new ContextProvider(page, { context: environmentContext, initialValue: environment });
  const table: any = Object.assign(document.createElement('genui-table'), {
    data_ref: 'orders',
    source: { ...columns, rows: [], remote: true },
    headers: ['name', { label: 'net total', total: true }],
    rows: [],
    ...properties,
  });
  await page.appendChild(table).updateComplete;
  return { table, server, refresh: () => provider.setValue({ ...environment, dataVersion: 1 }) };
}

describe('a table of a set that stays in its database', () => {
  it('asks for one page at a time, and counts once', async () => {
    const { table, server } = await open();
    expect([linesOf(table)[0], ...linesOf(table, 'tfoot')]).to.eql(['Buyer 0 0', 'Total 27000']);
    deep(table, '[name=tableNext]').click();
    await until(() => visibleText(table).includes('21–40 of 6,000'));
    expect(server.queries.map(({ limit }) => limit)).to.eql([20, undefined, 20]);
  });

  it('sorts, filters and totals there, and asks again on a refresh', async () => {
    const { table, server, refresh } = await open();
    table.viewState = { filter: '599', sort: { column: 1, descending: true } };
    await until(() => visibleText(table).includes('1–16 of 16'));
    expect([linesOf(table)[0], ...linesOf(table, 'tfoot')]).to.eql(['Buyer 599 9', 'Total 99']);
    const { length } = server.queries;
    refresh();
    await until(() => server.queries.length === length + 2);
  });

  it('keeps the old rows until the new come, and drops a stale reply', async () => {
    const { table, server } = await open();
    const replies = [];
    server.before = () => new Promise((resolve) => replies.push(resolve));
    for (const page of [1, 2]) {
      table.viewState = { page };
      await table.updateComplete;
    }
    expect([linesOf(table)[0], deep(table, '.scroller').ariaBusy]).to.eql(['Buyer 0 0', 'true']);
    replies.pop()();
    await until(() => linesOf(table)[0] === 'Buyer 40 0');
    replies.pop()();
    await new Promise(requestAnimationFrame);
    expect(linesOf(table)[0]).to.equal('Buyer 40 0');
  });

  it('says when a request fails, shows no old rows, and tries again', async () => {
    const { table, server } = await open();
    server.before = () => Promise.reject(new Error('Down'));
    table.viewState = { page: 1 };
    await until(() => visibleText(table).includes('could not be loaded'));
    expect(linesOf(table)).to.eql([]);
    server.before = () => {};
    deep(table, '.no-rows button').click();
    await until(() => linesOf(table)[0] === 'Buyer 20 0');
  });

  it('gives a button a column that is not shown', async () => {
    const show = recorded({ params: { type: 'object' } });
    const row_actions = [{ type: 'show', label: 'Show {id}', params: { order: '{id}' } }];
    await press((await open({ row_actions }, { pageActions: { show } })).table, 'Show 3');
    await until(() => show.runs.length);
    expect(show.runs).to.eql([{ order: 3 }]);
  });

  it('never saves a part of the rows as if it were all', async () => {
    const { table } = await open();
    const files = [];
    table.addEventListener(
      'genui-download',
      (event) => (event.preventDefault(), files.push(event.detail.text)),
    );
    deep(table, '[name=tableDownload]').click();
    await until(() => visibleText(table).includes('Filter to 5,000 rows or fewer'));
    table.viewState = { filter: '59' };
    await until(() => visibleText(table).includes('of 219'));
    deep(table, '[name=tableDownload]').click();
    await until(() => files.length);
    expect(files.map((text) => text.trim().split('\n').length)).to.eql([220]);
  });
});
