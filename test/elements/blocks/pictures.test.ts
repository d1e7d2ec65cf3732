import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { axeViolations, focusPage, until } from '../../support/action-dom.js';
import { deep, deepAll, draw, frames, levelsOf, sleep, visibleText } from '../../support/dom.js';

const picture = '/test/fixtures/picture.svg';
const clip = '/demo/public/kettle.webm';
const requested = (path) => performance.getEntriesByType('resource').some(({ name }) => name.includes(path));

before(focusPage);

describe('image', () => {
  it('enlarges a picture, steps past one that is refused, and returns the focus', async () => {
    const items = [picture, 'https://other.example/a.png', picture].map((url, at) => ({
      url,
      alt: `Alt ${at}`,
      caption: `Caption ${at}`,
    }));
    const stream = await draw([{ type: 'image', items }]);
    expect([levelsOf(stream), deepAll(stream, 'img').length]).to.eql([[2], 2]);
    expect(visibleText(stream)).to.contain('Alt 1 Caption 1');
    const [first] = deepAll(stream, 'figure button');
    first.click();
    const dialog = deep(stream, 'dialog');
    expect(visibleText(dialog)).to.equal('Caption 0 1 of 2');
    await sendKeys({ press: 'ArrowRight' });
    expect([visibleText(dialog), deep(dialog, 'img').alt]).to.eql(['Caption 2 2 of 2', 'Alt 2']);
    expect(await axeViolations(dialog)).to.eql([]);
    await sendKeys({ press: 'Escape' });
    await until(() => !dialog.open && first.matches(':focus'));
  });

  it('draws a picture that has no list around it', async () => {
    const stream = await draw([{ type: 'image', url: picture, alt: 'A dot' }]);
    expect(deepAll(stream, 'img').map(({ alt }) => alt)).to.eql(['A dot']);
  });
});

describe('media', () => {
  before(() => performance.setResourceTimingBufferSize(5000));

  for (const kind of ['audio', 'video']) {
    it(`loads no ${kind} until the press, which moves nothing`, async () => {
      const stream = await draw([{ type: 'media', id: 'it', kind, url: clip, title: 'Clip' }]);
      const { offsetHeight } = stream;
      expect(deepAll(stream, 'audio, video')).to.eql([]);
      deep(stream, '[part=play]').click();
      expect(deep(stream, kind).src).to.equal(new URL(clip, location.href).href);
      expect(stream.offsetHeight).to.equal(offsetHeight);
      stream.life.replace('it', { type: 'media', kind, url: '/other.webm' });
      await until(() => deep(stream, '[part=play]'));
      await sleep(50);
      expect([deepAll(stream, kind), requested('/other.webm')]).to.eql([[], false]);
    });
  }

  it('shows the address of a file that the page does not allow, or that is one of its routes', async () => {
    for (const url of ['https://example.com/a.mp4', '/logout?a.mp4']) {
      const stream = await draw([{ type: 'media', url }], { linkHosts: 'example.com' });
      await stream.updateComplete;
      expect([levelsOf(stream), deep(stream, '[part=play]')]).to.eql([[2], undefined]);
      expect(deep(stream, 'a').textContent.trim()).to.equal(url);
    }
  });

  it('plays no address that an expression put together', async () => {
    const url = { expr: "'https://example.com/' + 'secret' + '.mp3'" };
    const stream = await draw([{ type: 'media', url }], { imageHosts: '*', linkHosts: '*' });
    await frames();
    expect(deepAll(stream, '[part=play], a')).to.eql([]);
  });

  it('pauses when its tab is closed', async () => {
    const tabs = ['a', 'b'].map((label) => ({
      label,
      children: [{ type: 'media', kind: 'video', url: clip }],
    }));
    const stream = await draw([{ type: 'tabs', tabs }]);
    deep(stream, '[part=play]').click();
    let paused = false;
    deep(stream, 'video').pause = () => (paused = true);
    await frames();
    expect(paused).to.equal(false);
    deepAll(stream, '[role=tab]')[1].click();
    await until(() => paused);
  });

  it('says when a file cannot be played', async () => {
    const stream = await draw([{ type: 'media', url: '/test/fixtures/missing.mp3' }]);
    deep(stream, '[part=play]').click();
    const reasons = [];
    stream.addEventListener('genui-block', ({ detail }) =>
      reasons.push(...detail.faults.map(({ reason }) => reason)),
    );
    deep(stream, 'audio').dispatchEvent(new Event('error'));
    await until(() => levelsOf(stream)[0] === 2);
    expect(visibleText(stream)).to.equal('This could not be played. /test/fixtures/missing.mp3');
    expect(reasons).to.eql(['media-failed']);
  });
});
