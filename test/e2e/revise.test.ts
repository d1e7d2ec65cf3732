import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { call, setUp, show } from '../support/handler.js';
import { eventually, openBrowser } from '../support/reader.js';
import { startSite } from '../support/site.js';

const browser = await launchChromium();
after(() => browser.close());

const order = (label, item) => ({ type: 'order', label, params: { item } });
const blocks = [
  { type: 'controls', fields: [{ name: 'guests', label: 'Guests', kind: 'number', default: 2 }] },
  { type: 'text_block', text: { expr: '`Cost ${guests * 10}`' } },
  { type: 'todo_list', items: [{ text: 'Book a room' }] },
  {
    type: 'card',
    children: [{ type: 'form', fields: [{ name: 'note', label: 'Note' }], action: order('Send', 'cake') }],
  },
  { type: 'action_bar', actions: [order('Tea', 'tea'), order('Coffee', 'coffee')] },
];
const revision = (...changes) => ({ content: [call('generateUI', { revises: true, blocks: changes })] });

test("a revision keeps the reader's inputs and each action's state, after a reload too, and the earlier turn stays", async (t) => {
  const runs = [];
  const run = ({ item }) => `Ordered ${item}, number ${runs.push(item)}.`;
  const { handler } = await setUp(
    t,
    [
      { content: [{ text: 'Your party.' }, show(...blocks)] },
      revision(
        { id: '2', text: { expr: '`Cost ${guests * 20}`' } },
        { type: 'text_block', text: 'On top', before: '1' },
      ),
      revision({ type: 'text_block', text: 'At the end' }),
    ],
    {
      actions: { order: { description: 'Orders.', params: { type: 'object' }, authorize: () => true, run } },
    },
  );
  const site = await startSite({
    body: '<genui-chat endpoint="/api/genui" style="height:95vh"></genui-chat>',
    handler,
  });
  t.after(site.close);
  const tab = await (await openBrowser(t, browser, site.url)).newTab();
  const { page } = tab;
  const [first, last] = [page.locator('genui-stream').first(), page.locator('genui-stream').last()];
  const press = (answer, name) => answer.getByRole('button', { name, exact: true }).click();
  const ask = async (message, shown) => {
    await tab.input.fill(message);
    await tab.input.press('Enter');
    await last.getByText(shown).waitFor();
    await page.locator('genui-stream[aria-busy]').waitFor({ state: 'detached' });
  };

  await ask('Plan a party', 'Cost 20');
  await first.getByLabel('Note').fill('No nuts');
  await press(first, 'Send');
  await tab.shows('Ordered cake');
  await press(first, 'Tea');
  await tab.shows('Ordered tea');
  // These are changed just before the message goes.
  await first.getByLabel('Book a room').check();
  await first.getByLabel('Guests').fill('7');

  async function assertCarried() {
    await last.getByText('Cost 140').waitFor();
    for (const receipt of ['Ordered cake, number 1.', 'Ordered tea, number 2.'])
      await last.getByText(receipt).waitFor();
    await eventually(async () => {
      assert.equal(await last.getByLabel('Guests').inputValue(), '7');
      assert.ok(await last.getByLabel('Book a room').isChecked());
      assert.ok(await last.getByLabel('Note').isDisabled());
      assert.equal(await last.getByLabel('Note').inputValue(), 'No nuts');
    }, 5000);
    assert.equal(await last.locator('[part=receipt]').count(), 0);
  }
  await ask('Double the price', 'On top');
  await assertCarried();
  await first.getByText('Cost 70').waitFor();
  assert.equal(await first.getByText('On top').count(), 0);
  await ask('Add a line', 'At the end');
  await assertCarried();
  await page.reload();
  await last.getByText('At the end').waitFor();
  await assertCarried();

  // A button that was not pressed before is one button in both answers.
  await press(last, 'Coffee');
  await last.getByText('Ordered coffee, number 3.').waitFor();
  await first.scrollIntoViewIfNeeded();
  await first.getByRole('button', { name: 'Coffee' }).dispatchEvent('click');
  await first.getByText('Ordered coffee, number 3.').waitFor();
  assert.deepEqual(runs, ['cake', 'tea', 'coffee']);
});
