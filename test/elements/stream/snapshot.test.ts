import { expect, waitUntil } from '@open-wc/testing';
import { createStream, deep, deepAll, levelsOf, visibleText } from '../../support/dom.js';
import stored from '../../fixtures/snapshot-1.json';

// A release's fixtures are never edited: they stand for what users have stored.
describe('a stored snapshot of format 1', () => {
  const actions = { refund: { description: 'Refunds.', repeatable: false, run: () => 'Ran again' } };

  for (const [form, value] of Object.entries({ object: stored, text: JSON.stringify(stored, null, 2) })) {
    it(`opens whole, as ${form}`, async () => {
      const stream = await createStream({ value, actions });
      await waitUntil(() => visibleText(stream).includes('Refunded $12.00.'));
      const text = visibleText(stream);
      for (const part of [
        'Your order is here.',
        '12345678901234567890',
        'Lisbon',
        'Filled late',
        'Second tab',
      ])
        expect(text).to.include(part);
      expect(levelsOf(stream)).to.eql([1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 2]);
      expect(deepAll(stream.querySelector('genui-table'), 'tbody tr').map(visibleText)[0]).to.match(/^Pear/);
      expect(deepAll(stream.querySelector('genui-todo-list'), 'input').map(({ checked }) => checked)).to.eql([
        false,
        true,
      ]);
      expect(deep(stream.querySelector('genui-form'), 'input').value).to.equal('Ring twice');
      expect(text).to.include('The connection was lost');
      // Its data set gains the types of its columns, and the answer its reader's zone.
      const events = stored.events.map((event) =>
        event.type === 'data' ? { ...event, types: ['text', 'number'] } : event,
      );
      const time_zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
      expect(stream.snapshot()).to.eql({ ...stored, events, time_zone, values: {} });
    });
  }
});
