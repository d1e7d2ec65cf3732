import { expect } from '@open-wc/testing';
import { deepAll, draw, visibleText } from '../../support/dom.js';

const email = (html) => draw([{ type: 'email', subject: 'Hi', html }]);

describe('email', () => {
  it('does not repeat unclosed formatting in every paragraph', async () => {
    const unclosed = Array.from({ length: 300 }, (_, at) => `<b a=${at}>`).join('');
    const stream = await email(`<p><i>Start</i>${unclosed}${'<p>x'.repeat(1000)}`);
    expect(deepAll(stream, 'b').length).to.be.below(301);
    expect(deepAll(stream, 'i:not(:empty)').map(visibleText)).to.eql(['Start']);
    expect(visibleText(stream).match(/x/g)).to.have.length(1000);
  });

  it('keeps small spans and drops huge ones', async () => {
    const stream = await email(
      `<table><tr><td colspan=2>a<tr>${'<td colspan=1000 rowspan=65534>x'.repeat(50)}`,
    );
    expect(deepAll(stream, 'td').map((cell) => cell.colSpan * cell.rowSpan)).to.eql([
      2,
      ...Array(50).fill(1),
    ]);
  });
});
