import assert from 'node:assert/strict';
import { test } from 'node:test';
import spec from 'commonmark-spec';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../support/site.js';

/** The examples that differ on purpose, under the rule of docs/text.md that makes them. */
const departures = {
  'a label with a value that is no address': [203, 204],
  'a definition that nothing uses': [207, 208, 210, 317, 545, 567],
  'a star between letters or digits': [355, 356, 370, 429],
  'a link with no words': [484],
  "GitHub's bare addresses": [602, 608, 611, 612],
};

/** Runs in the page. Gives the structure, words and addresses of each example, as expected and as drawn. */
const compare = `async (examples) => {
  const shape = (node) => [...node.childNodes].map((child) => {
    if (child.nodeType === Node.TEXT_NODE) return child.data;
    if (child.matches('.code-bar, br')) return '';
    if (child.matches('div, span, bdi, li > p, .citation:not([href])')) return shape(child);
    const address = child.getAttribute('href') ?? child.getAttribute('src');
    const target = address === null ? '' : decodeURI(address);
    return '<' + [child.localName, target, child.alt, child.title, child.start > 1 ? child.start : ''].join(' ') + '>' + shape(child) + '</>';
  }).join('');
  const results = [];
  for (const { markdown, html } of examples) {
    const element = document.createElement('genui-text');
    // The policy for addresses has tests of its own.
    element.allowed = (_, address) => address || '?';
    await document.body.appendChild(Object.assign(element, { text: markdown })).updateComplete;
    const trees = [new DOMParser().parseFromString(html.replaceAll('href=""', 'href="?"'), 'text/html').body, element.shadowRoot.querySelector('.prose')];
    results.push(trees.map((tree) => shape(tree).replace(/\\s+/g, '')));
    element.remove();
  }
  return results;
}`;

const hasRawHtml = ({ markdown, html }) =>
  (markdown.match(/<\/?[a-z][a-z\d-]*[\s>/]|<[!?]/gi) ?? []).some((tag) => html.includes(tag));

test("CommonMark's examples without raw HTML match, but for the listed departures", async (context) => {
  const examples = spec.tests
    .map((example) => ({
      ...example,
      markdown: example.markdown.replaceAll('→', '\t'),
      html: example.html.replaceAll('→', '\t'),
    }))
    .filter((example) => !hasRawHtml(example));
  const [site, browser] = await Promise.all([startSite(), launchChromium()]);
  context.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(site.url);
  const results: string[][] = await page.evaluate(`(${compare})(${JSON.stringify(examples)})`);
  const differing = examples.filter((_, at) => results[at][0] !== results[at][1]);
  assert.deepEqual(
    differing.map(({ number }) => number),
    Object.values(departures)
      .flat()
      .sort((a: number, b: number) => a - b),
  );
  assert.equal(examples.length, 580);
});
