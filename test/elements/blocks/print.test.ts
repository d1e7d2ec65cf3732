import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { deep, deepAll, draw, frames, misfitWords, visibleText } from '../../support/dom.js';

const text = (words) => [{ type: 'text', text: words }];
const rows = (length) => Array.from({ length }, (_, at) => [`Item ${at}`, at]);

/** What `read` finds on paper. The browser waits for nothing after `beforeprint`. */
function printed(read) {
  dispatchEvent(new Event('beforeprint'));
  try {
    return read();
  } finally {
    dispatchEvent(new Event('afterprint'));
  }
}

describe('printing', () => {
  it('shows every tab and section, and leaves the screen as it was', async () => {
    const stream = await draw([
      { type: 'tabs', tabs: ['A', 'B'].map((label) => ({ label, children: text(`In ${label}`) })) },
      { type: 'details', items: [{ title: 'C', body: 'In C' }] },
    ]);
    const before = [visibleText(stream), stream.snapshot()];
    expect(printed(() => visibleText(stream))).to.equal('A In A B In B C In C');
    await frames(3);
    expect([visibleText(stream), stream.snapshot()]).to.eql(before);
  });

  it('shows a thousand rows from the first, and says how many are left out', async () => {
    const items = rows(1001).map(([title]) => ({ title }));
    const stream = await draw([
      { type: 'table', headers: ['A', 'B'], rows: rows(2500) },
      { type: 'list', items },
    ]);
    deep(stream, 'genui-table').viewState = { page: 3 };
    await frames();
    printed(() => {
      expect([deepAll(stream, 'tbody tr').length, deepAll(stream, 'li').length]).to.eql([1000, 1000]);
      expect(visibleText(stream)).to.match(
        /^A B Item 0 .*1,500 more rows are not printed.*1 more row is not printed.$/,
      );
    });
    expect(visibleText(deep(stream, '.pager'))).to.equal('61–80 of 2,500');
  });

  it('keeps every column of a wide table on the paper', async function () {
    // Only Chromium can be told to use the styles for print.
    if (!navigator.userAgent.includes('Chrome')) this.skip();
    const headers = Array.from({ length: 45 }, (_, at) => `Column${at}`);
    const stream = await draw([{ type: 'table', headers, rows: [headers.map(() => '$1,234.50')] }], {
      style: 'width:700px',
    });
    await emulateMedia({ media: 'print' });
    try {
      printed(() => {
        expect(deepAll(stream, 'td')).to.have.length(45);
        expect(misfitWords(stream, '.section')).to.eql({ split: [], cut: [] });
      });
    } finally {
      await emulateMedia({ media: 'screen' });
    }
  });
});
