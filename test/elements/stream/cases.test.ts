import { expect } from '@open-wc/testing';
import cases from '../../fixtures/cases.json';
import textCases from '../../fixtures/text-cases.json';
import { createStream, deepAll, levelsOf, play, visibleText } from '../../support/dom.js';

const ways = {
  whole: async (stream, input) => {
    stream.value = input;
    await stream.updateComplete;
  },
  'by 1 character': async (stream, input) => {
    await play(stream, input, { size: 1, perFrame: 5 });
    await stream.end();
  },
  'by 7 characters': async (stream, input) => {
    await play(stream, input, { size: 7 });
    await stream.end();
  },
};

describe('answers of the kinds that models send', () => {
  for (const { name, input, levels, shows, hides = [], inert, attributes = {} } of [...cases, ...textCases]) {
    for (const [way, feed] of Object.entries(ways)) {
      it(`${name}, ${way}`, async () => {
        const stream = await createStream();
        for (const [key, value] of Object.entries(attributes)) stream.setAttribute(key, value);
        await feed(stream, input);
        const text = visibleText(stream);
        if (levels) expect(levelsOf(stream)).to.deep.equal(levels);
        let from = 0;
        for (const words of shows) {
          expect(text.slice(from)).to.contain(words);
          from = text.indexOf(words, from) + words.length;
        }
        for (const words of hides) expect(text).not.to.contain(words);
        if (!inert) return;
        const controls = deepAll(stream, 'button:enabled, a[href], [role=button]');
        expect(controls.map(visibleText).join()).not.to.contain(inert);
      });
    }
  }
});
