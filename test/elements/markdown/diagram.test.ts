import { expect, waitUntil } from '@open-wc/testing';
import { toPicture } from '../../../elements/diagram/sanitize.js';
import { visibleText } from '../../support/dom.js';
import { proseOf, textElement, type } from '../../support/markdown.js';

const fenced = (source) => `Before\n\n\`\`\`mermaid\n${source}\n\`\`\`\n\nAfter`;
const find = (element, selector) => proseOf(element).querySelector(selector);
const labelsOf = (element) =>
  [...proseOf(element).querySelectorAll('.diagram-picture text')].map(({ textContent }) => textContent);

describe('a mermaid fence', () => {
  const violations = [];
  // The policy lasts as long as the page, and so holds for every test in this file.
  before(() => {
    addEventListener('securitypolicyviolation', ({ violatedDirective }) =>
      violations.push(violatedDirective),
    );
    const content = "style-src 'self'; img-src 'none'; font-src 'none'";
    document.head.append(
      Object.assign(document.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content }),
    );
  });
  afterEach(() => expect(violations.splice(0)).to.eql([]));

  for (const [source, labels] of [
    ['graph TD;\nA-->B{Paid?}\nB-->|Yes|C[完成]', ['A', 'Paid?', 'Yes', '完成']],
    ['sequenceDiagram\nNote over App: First\nApp->>API: Token', ['App', 'API', 'First', 'Token']],
    ['stateDiagram-v2\n[*] --> Draft\nDraft --> Sent: send', ['Draft', 'Sent', 'send']],
    ['erDiagram\nORDER }o--|| BUYER : of', ['ORDER', 'BUYER', 'of']],
    ['classDiagram\nAnimal <|-- Dog', ['Animal', 'Dog']],
  ] as const)
    it(`draws ${source.split('\n')[0]}`, async () => {
      const element = await textElement(fenced(source));
      expect(labelsOf(element)).to.have.members([...labels]);
      expect(find(element, '.mermaid').clientHeight).to.be.above(80);
      await expect(element).to.be.accessible();
    });

  it('stays code if it is faulty, of another kind, too large or not closed', async () => {
    const large = `graph TD\n${Array.from({ length: 200 }, (_, at) => `n${at}`).join('\n')}`;
    for (const text of [
      fenced('graph TD\nA --> --> ['),
      fenced('pie\n"a": 1'),
      fenced(large),
      '```mermaid\ngraph TD\nA-->B',
    ]) {
      const element = await textElement(text);
      expect([find(element, 'svg'), find(element, 'pre').textContent]).to.eql([
        null,
        text.split(/\n?```\w*\n?/)[1],
      ]);
    }
  });

  it('appears once and whole as it streams, and keeps its element', async () => {
    const element = await textElement();
    const seen = await type(element, `${fenced('graph TD\nA-->B\nB-->C')} it, more text.`, 3, () =>
      find(element, 'pre, .mermaid'),
    );
    expect([...new Set(seen)]).to.eql([null, find(element, '.mermaid')]);
    expect(labelsOf(element)).to.eql(['A', 'B', 'C']);
  });

  it('is drawn whole though it is read in pieces', async () => {
    const comments = '%% A remark that makes the source long\n'.repeat(250);
    expect(labelsOf(await textElement(fenced(`graph TD\nA-->B\n${comments}B-->C`)))).to.eql(['A', 'B', 'C']);
  });

  it('takes the theme, and keeps the hue of its own colours in the dark', async () => {
    const settings = '%%{init: {"theme": "forest", "themeVariables": {"fontSize": "90px"}}}%%';
    const element = await textElement(fenced(`${settings}\ngraph TD\nA-->B\nstyle B fill:#fdd,color:#000`));
    element.style.cssText =
      'color-scheme: dark; color: rgb(250, 250, 250); --genui-border-strong: rgb(1, 2, 3)';
    const style = (selector) => getComputedStyle([...proseOf(element).querySelectorAll(selector)].at(-1));
    const { fill, fontSize } = style('.node text');
    expect([fill, fontSize, style('.edge path').fill]).to.eql(['rgb(250, 250, 250)', '13px', 'rgb(1, 2, 3)']);
    expect(style('.node rect').fill).to.match(/^oklch\(0\.32 0\.0\d+ [12]\d\./);
  });

  it('shows its source, and enlarges', async () => {
    const element = await textElement(fenced('graph TD\nA-->B'));
    const [source, enlarge] = proseOf(element).querySelectorAll('.tool');
    expect(visibleText(element)).not.to.contain('A-->B');
    source.click();
    expect(visibleText(element)).to.contain('A-->B');
    enlarge.click();
    expect(find(element, 'dialog .mermaid').clientWidth).to.be.above(find(element, '.mermaid').clientWidth);
    find(element, 'dialog .tool').click();
    await waitUntil(() => !find(element, 'dialog .mermaid'));
  });

  it('lays a wide tree on its side on a phone', async () => {
    const element = await textElement();
    element.style.width = '328px';
    element.text = fenced(
      'graph TD\nCEO --> Engineering & Marketing & Operations & Finance & People & Security',
    );
    await element.updateComplete;
    const { scrollWidth, clientWidth } = find(element, '.diagram-scroller');
    expect(scrollWidth).to.equal(clientWidth);
  });

  it('has no link and no picture, and its markup is text', async () => {
    const source =
      'flowchart TD\nA["<script>go()</script>"] --> B@{ img: "/own.png", label: "Logo" }\nclick A "https://example.com"';
    const element = await textElement(fenced(source));
    expect(labelsOf(element)).to.include('Logo');
    expect(find(element, 'a, image, img, script, foreignObject, [href]')).to.equal(null);
  });

  it('keeps no paint that names an address', () => {
    const picture = toPicture(
      '<svg><path d="M0,0" fill="url(/own.svg#a)" stroke="\\75rl(/own.svg)" style="mask:url(/own.svg)" onclick="go()"/></svg>',
    );
    expect(picture.innerHTML).to.equal('<path d="M0,0"></path>');
  });
});
