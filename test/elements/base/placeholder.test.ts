import { expect, fixture } from '@open-wc/testing';
import { visibleText } from '../../support/dom.js';

describe('a block whose code loads on first use', () => {
  it('has its properties at once, and becomes the whole element inside a closed shadow root', async () => {
    const loaded = () =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('/stats/'));
    const stats: any = document.createElement('genui-stats');
    expect(['items' in stats, loaded()]).to.eql([true, false]);
    stats.items = [{ label: 'Sold', value: '12' }];
    (await fixture('<div></div>')).attachShadow({ mode: 'closed' }).append(stats);
    await stats.updateComplete;
    const { GenuiStats } = await import('../../../elements/blocks/stats/stats.js');
    expect([visibleText(stats), stats instanceof GenuiStats]).to.eql(['Sold 12', true]);
    stats.setAttribute('items', '[{"label": "Sold", "value": 13}]');
    await stats.updateComplete;
    expect(visibleText(stats)).to.equal('Sold 13');
  });
});
