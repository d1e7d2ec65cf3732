import { expect, fixture } from '@open-wc/testing';
import { sampleActions, samples } from '../../../demo/samples.js';
import { builtInBlocks } from '../../../registry/blocks/index.js';
import {
  deep,
  deepAll,
  frames,
  levelsOf,
  play,
  slotsOf,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';

const themes = { light: 'color:#18181b;background:#fff', dark: 'color:#ededf0;background:#131316' };
const after = { type: 'card', title: 'After' };

const textOf = (sample) =>
  (typeof sample === 'string' ? sample : JSON.stringify(sample)).replace(
    /\.\/demo-images\/\w+/g,
    '/test/fixtures/picture',
  );

async function streamIn(style, value = undefined) {
  const page = await fixture(`<div style="${style}"><genui-stream></genui-stream></div>`);
  const stream: any = Object.assign(page.firstElementChild, { actions: sampleActions, value });
  await stream.updateComplete;
  await frames();
  return stream;
}

/** The block's element, with its fields as properties and its child blocks as child elements. */
function standalone({ type, children = [], ...fields }) {
  const element: any = document.createElement(builtInBlocks.find(({ kind }) => kind === type).tag);
  element.append(...children.map(standalone));
  for (const name of ['tabs', 'items'])
    for (const [index, { children = [] }] of (fields[name] ?? []).entries())
      element.append(
        ...children.map((child) => Object.assign(standalone(child), { slot: `${name}-${index}` })),
      );
  return Object.assign(element, fields);
}

/** Every sentence and label in `value`, made longer than a phone is wide and impossible to break. */
const unbreakable = (value) =>
  JSON.parse(textOf(value), (key, member) =>
    /^(title|subtitle|subject|label|name|value|price|time|status|caption|rating|previous_price|text|body|description|from)$/.test(
      key,
    ) && typeof member === 'string'
      ? `${member}${'W'.repeat(60)}`
      : member,
  );

/** Computed text is not read as Markdown, so only a value with no marks shows the same. */
const isPlain = (name, value) => name !== 'type' && !JSON.stringify(value).includes('**');

for (const { kind } of builtInBlocks.filter(({ tag }) => tag)) {
  const { full, simplified, text } = samples[kind];

  describe(kind, () => {
    it('works by itself, and with no fields at all', async () => {
      const stream = await streamIn('', textOf(full));
      const elements = [standalone(JSON.parse(textOf(full))), standalone({ type: kind })];
      stream.after(...elements);
      await Promise.all(deepAll(stream.parentElement, '*').map((element) => element.updateComplete));
      await frames();
      expect(visibleText(elements[0])).to.equal(visibleText(stream)).and.not.equal('');
      expect(visibleText(elements[1])).not.to.match(/undefined|null|NaN/);
    });

    it('shows the same from expressions, and nothing when its condition is false', async () => {
      const block = JSON.parse(textOf(full));
      const computed = Object.entries(block).map(([name, value]) => [
        name,
        isPlain(name, value) ? { expr: JSON.stringify(value) } : value,
      ]);
      const answer = [
        { ...block, when: '1 > 2' },
        { ...Object.fromEntries(computed), when: '2 > 1' },
      ];
      const [live, typed] = [await streamIn('', textOf(answer)), await streamIn('', textOf(full))];
      expect([visibleText(live), new Set(levelsOf(live))]).to.deep.equal([visibleText(typed), new Set([1])]);
    });

    for (const width of [360, 760]) {
      it(`streams at ${width} px with no shift, to the same result as when whole`, async () => {
        const answer = `[${textOf(full)},${textOf(after)}]`;
        const stream = await streamIn(`width:${width}px`);
        const shift = watchLayoutShift();
        await play(stream, answer, { size: 12 });
        await stream.end();
        expect(await shift()).to.equal(0);
        expect(stream.metrics.layoutCommits).to.equal(1);
        const whole = await streamIn(`width:${width}px`, answer);
        expect([visibleText(stream), stream.offsetHeight]).to.deep.equal([
          visibleText(whole),
          whole.offsetHeight,
        ]);
      });
    }

    for (const [index, sample] of [full, simplified, text].entries()) {
      it(`is readable at level ${index + 1}`, async () => {
        const stream = await streamIn('', textOf(sample));
        const [level, ...children] = levelsOf(stream);
        expect(level).to.equal(index + 1);
        expect(children.filter((child) => child > 1)).to.deep.equal([]);
        expect(visibleText(stream).replace('View raw data', ''))
          .to.match(/\w{4}/)
          .and.not.match(/undefined|\[object|"type"/);
        expect(deep(slotsOf(stream)[0], '[part=raw]')?.open).to.equal(index ? false : undefined);
      });
    }

    for (const [theme, style] of Object.entries(themes)) {
      it(`has no axe violation in ${theme}`, async () => {
        const stream = await streamIn(
          style,
          `[${[full, text, simplified].map(textOf)}${typeof simplified === 'string' ? '' : ']'}`,
        );
        await expect(stream).to.be.accessible();
      });
    }

    for (const direction of ['ltr', 'rtl']) {
      it(`does not overflow at 320 px, ${direction}`, async () => {
        for (const sample of [textOf(full), unbreakable(full), textOf(simplified), textOf(text)]) {
          const { parentElement: page } = await streamIn(
            `width:320px;overflow:auto;direction:${direction}`,
            sample,
          );
          expect(page.scrollWidth).to.equal(page.clientWidth);
        }
      });
    }
  });
}
