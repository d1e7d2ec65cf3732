import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { parsePartialJson } from 'ai';
import { launchChromium } from '../../scripts/chromium.js';
import { fromRoot } from '../support/cli.js';
import { startHost } from '../support/mcp-host.js';
import { connect, mcpConfig, stdio, textOf } from '../support/mcp.js';

const browser = await launchChromium();
const script = fromRoot('test/fixtures/mcp-gauge.js');
const client = await connect(
  stdio('--config', mcpConfig, '--store', 'memory', '--link-host', 'example.com', '--script', script),
);
const host = await startHost(browser, client);
after(() => Promise.all([browser.close(), client.close(), host.close()]));

// Buttons are pressed by key, as a click can miss while the host resizes the frame.
async function open(t, ...args) {
  const opened = await host.open(...args);
  t.after(() => opened.page.close());
  const button = (name) => opened.view.getByRole('button', { name, exact: true });
  return { ...opened, button, shown: (text) => opened.view.getByText(text).first().waitFor() };
}

const refunds = async () => JSON.parse(textOf(await client.callTool({ name: 'list_refunds' }))).row_count;
const refund = (order_id, label = 'Refund') => ({ type: 'refund', label, params: { order_id } });
const bar = (...actions) => ({ type: 'action_bar', actions });
const dashboard = {
  blocks: [
    { type: 'product_card', title: 'Desk', price: '$1,299.50', actions: [refund('A1')] },
    {
      type: 'controls',
      fields: [{ name: 'pick', label: 'Region', kind: 'select', options: ['West', 'East'], default: 'West' }],
    },
    {
      type: 'stats',
      items: [
        {
          label: 'Revenue',
          value: { expr: "money(sum(sales.filter(s => s.region === pick), s => s.revenue), 'USD')" },
        },
      ],
    },
    bar({ type: 'reply', label: 'And last year?' }),
  ],
};

test('the view is under the 1 MiB that Qwen Code takes', () => {
  assert.ok(Buffer.byteLength(host.document) < 2 ** 20);
});

for (const [name, textOnly] of [
  ['with the whole result', false],
  ['with no _meta or structuredContent', true],
] as const) {
  test(`${name}, an answer streams, follows a live input, and runs a confirmed action once`, async (t) => {
    const { view, problems, send, finish, heard, button, shown } = await open(t, {}, { textOnly });
    const text = JSON.stringify(dashboard);
    const upTo = async (end) => {
      await send('sendToolInputPartial', {
        arguments: (await parsePartialJson(text.slice(0, text.indexOf(end)))).value,
      });
      await view.locator('genui-slot').first().waitFor();
      await view.evaluate('document.querySelector("genui-stream").updateComplete');
    };
    for (const end of ['299', '.50']) {
      await upTo(end);
      assert.equal(await view.getByText('$1,').count(), 0);
    }
    await upTo('"stats"');
    await shown('$1,299.50');
    await view.getByLabel('Region').waitFor();
    assert.equal(await view.getByRole('button').count(), 0);

    const result = await finish(dashboard);
    await shown('$1,299.00');
    await view.getByLabel('Region').selectOption('East');
    await shown('$300.00');
    await heard('updatemodelcontext', /East.*\$300\.00/);

    const before = await refunds();
    await button('Refund').press('Enter');
    await shown('Order A1, $69.00');
    assert.equal(await refunds(), before);
    await button('Confirm').press('Enter');
    await shown(`Refund number ${before + 1}`);
    await heard('updatemodelcontext', /ran the action.*It takes three days.*\$300\.00/);
    await button('And last year?').press('Enter');
    assert.deepEqual((await heard('message')).content, [{ type: 'text', text: 'And last year?' }]);
    assert.deepEqual(
      problems.filter((text) => !text.includes('autofocus')),
      [],
    );

    // Opened again, by a host that keeps a view's state and by one that does not.
    const { state } = await heard('setviewstate', /Refund number/);
    for (const [viewState, figure] of [
      [state, '$300.00'],
      [null, '$1,299.00'],
    ]) {
      const again = await open(t, { viewState }, { textOnly });
      await again.finish(dashboard, result);
      await again.shown(`Refund number ${before + 1}`);
      await again.shown(figure);
      assert.equal(await again.button('Refund').isDisabled(), true);
    }
    const equal = await open(t, {}, { textOnly });
    await equal.finish(dashboard);
    assert.equal(await equal.button('Refund').isDisabled(), false);
    assert.equal(await refunds(), before + 1);
  });
}

const total = {
  blocks: [
    { type: 'stats', items: [{ label: 'Sum', value: { expr: 'money(sum(orders, o => o.total), "USD")' } }] },
  ],
};

test('a set of 20,000 rows is fetched whole, past a call that fails', async (t) => {
  let calls = 0;
  const callTool = (params) => (++calls === 3 ? Promise.reject(new Error('Lost')) : client.callTool(params));
  const { finish, shown } = await open(t, {}, { callTool });
  await finish(total);
  await shown('$199,990,000.00');
});

test('the model hears of it when the rows cannot be fetched', async (t) => {
  const callTool = (params) => client.callTool({ ...params, arguments: {} });
  const { view, finish, heard } = await open(t, {}, { callTool });
  await finish(total);
  await heard('updatemodelcontext', /could not load/);
  assert.equal(await view.getByText('$').filter({ visible: true }).count(), 0);
});

test('a form of two steps replies once, and a link button opens, through the host', async (t) => {
  const fields = [
    { name: 'city', label: 'City', kind: 'text', page: 'Where' },
    { name: 'stars', label: 'Hotel', kind: 'rating', page: 'Stay', default: 4 },
  ];
  const answer = {
    blocks: [
      { type: 'form', title: 'Trip', fields, action: { type: 'reply' } },
      bar({ type: 'link', label: 'Guide', url: 'https://example.com/guide' }),
    ],
  };
  const { view, finish, heard, button } = await open(t);
  const result = await finish(answer);
  await view.getByRole('link', { name: 'Guide' }).press('Enter');
  assert.equal((await heard('openlink')).url, 'https://example.com/guide');
  await view.getByLabel('City').fill('Faro');
  await view.getByLabel('City').press('Enter');
  await button('Submit').press('Enter');
  assert.equal(
    (await heard('message')).content[0].text,
    'Trip\nCity: Faro\nHotel: 4/5\n\n[Form values, by field name] {"city":"Faro","stars":4}',
  );
  const again = await open(t, { viewState: (await heard('setviewstate', /"done"/)).state });
  await again.finish(answer, result);
  await again.shown('Done.');
  assert.equal(await again.button('Submit').isDisabled(), true);
  assert.equal(await again.view.getByLabel('City').inputValue(), 'Faro');
});

test('a dialog makes room for itself in a low frame, and a refused action stays text', async (t) => {
  const { page, view, finish, button } = await open(t);
  await finish({ blocks: [bar(refund('A2'), refund('B1', 'Not mine'))] });
  await view.locator('[part=inert][title]', { hasText: 'Not mine' }).waitFor();
  await button('Refund').press('Enter');
  await view.waitForFunction(() => {
    const dialog = document.querySelector('genui-action-bar').shadowRoot.querySelector('dialog');
    return (
      dialog?.open &&
      dialog.scrollHeight <= dialog.clientHeight &&
      dialog.getBoundingClientRect().bottom <= innerHeight
    );
  });
  await view.locator('[part=cancel]:focus').press('Enter');
  await page.waitForFunction('document.querySelector("iframe").offsetHeight < 100');
});

test('a press whose result is lost is found to have run', async (t) => {
  const callTool = async (params) => {
    const result = await client.callTool(params);
    if (params.name === 'genui_run_action') throw new Error('Lost');
    return result;
  };
  const { finish, button, shown, heard } = await open(t, {}, { callTool });
  const before = await refunds();
  await finish({ blocks: [bar(refund('A3'))] });
  await button('Refund').press('Enter');
  await button('Confirm').press('Enter');
  await shown(`Refund number ${before + 1}`);
  await heard('updatemodelcontext', /A3/);
  assert.equal(await refunds(), before + 1);
});

test('forms, links, downloads and custom blocks work in a frame that may only run scripts', async (t) => {
  const { view, problems, finish, heard, shown } = await open(t);
  const form = {
    type: 'form',
    id: 'f',
    fields: [{ name: 'order_id', label: 'Order', kind: 'text' }],
    action: { type: 'track' },
  };
  const blocks = [
    {
      type: 'text_block',
      text: '[Help](https://example.com/help), [elsewhere](https://example.org/) and $x^2$',
    },
    { type: 'table', title: 'Days', headers: ['Day'], rows: Array.from({ length: 30 }, (_, day) => [day]) },
    { type: 'chart', chart_type: 'bar', data_ref: 'sales' },
    { type: 'gauge', value: 7 },
    form,
  ];
  const result = await finish({ blocks });
  await view.getByRole('link', { name: 'Help' }).press('Enter');
  assert.equal((await heard('openlink')).url, 'https://example.com/help');
  assert.equal(await view.getByRole('link').count(), 1);
  await view.getByRole('button', { name: /download/i }).press('Enter');
  assert.match((await heard('downloadfile')).contents[0].resource.text, /Day\s+0\s+1\s/);
  await shown('7 bar </script>');
  await view.getByLabel('Order').fill('A9');
  await view.getByLabel('Order').press('Enter');
  await shown('A9 is on its way');
  assert.equal(await view.locator('genui-slot:not([level="1"])').count(), 0);
  assert.deepEqual(problems, []);

  const again = await open(t, { viewState: (await heard('setviewstate', /on its way/)).state });
  await again.finish({ blocks }, result);
  await again.shown('A9 is on its way');
  assert.equal(await again.view.getByLabel('Order').count(), 0);
});

test("it takes the host's theme, font and language, and follows them", async (t) => {
  const variables = {
    '--color-background-primary': 'light-dark(rgb(250, 249, 245), rgb(38, 38, 36))',
    '--font-sans': 'Host Sans',
  };
  const { view, send, finish, shown } = await open(t, {
    theme: 'light',
    locale: 'de-DE',
    styles: { variables },
  });
  await finish({ blocks: [{ type: 'card', title: { expr: 'number(1234.5)' } }] });
  await shown('1.234,5');
  const looks = (color) =>
    view.waitForFunction((color) => {
      const style = getComputedStyle(
        document.querySelector('genui-card').shadowRoot.querySelector('[part~=base]'),
      );
      // A mixed colour is spelt differently, so the one that is expected is mixed too.
      document.head.style.color = `color-mix(in srgb, ${color} 100%, transparent)`;
      return (
        style.backgroundColor === getComputedStyle(document.head).color && style.fontFamily === '"Host Sans"'
      );
    }, color);
  await looks('rgb(250, 249, 245)');
  await send('sendHostContextChange', { theme: 'dark', locale: 'en-GB' });
  await looks('rgb(38, 38, 36)');
  await shown('1,234.5');
});

test('a cancelled call keeps what was whole, and shows no cut value', async (t) => {
  const { view, send, shown } = await open(t);
  const blocks = [
    { type: 'card', title: 'First', actions: [refund('A1')] },
    { type: 'product_card', title: 'Desk', price: '$1,' },
  ];
  await send('sendToolInputPartial', { arguments: { blocks } });
  await send('sendToolCancelled', {});
  await view.locator('genui-stream:not([aria-busy])').waitFor();
  await shown('First');
  assert.equal(await view.getByText('$1,').filter({ visible: true }).count(), 0);
  assert.equal(await view.getByRole('button').count(), 0);
});

test('queries and lookups go through the host, and follow a filter', async (t) => {
  const total = "query('ledger', {where: {region: pick}, values: {Sum: 'sum(total)'}})[0].Sum";
  const blocks = [
    dashboard.blocks[1],
    { type: 'text_block', text: { expr: `money(${total}, 'USD')` } },
    { type: 'text_block', text: { expr: "lookup('manager', {region: pick})" } },
    { type: 'text_block', text: 'End' },
  ];
  const client = await connect(
    stdio('--config', fromRoot('test/fixtures/mcp-query-config.js'), '--store', 'memory'),
  );
  const host = await startHost(browser, client);
  const { page, view, send, finish } = await host.open({}, { textOnly: true });
  t.after(() => Promise.all([page.close(), client.close(), host.close()]));
  const shown = (text) => view.getByText(text).first().waitFor();
  await send('sendToolInputPartial', { arguments: { blocks } });
  await view.getByLabel('Region').waitFor();
  await finish({ blocks });
  await Promise.all([shown('$4,100.00'), shown('West manager')]);
  await view.getByLabel('Region').selectOption('East');
  await Promise.all([shown('$730.00'), shown('East manager')]);
});
