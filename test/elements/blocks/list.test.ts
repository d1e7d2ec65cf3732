import { expect } from '@open-wc/testing';
import {
  checksOf,
  focusPage,
  liveLabels,
  press,
  recorded,
  until,
  untilShown,
} from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, levelsOf, misfitWords, visibleText } from '../../support/dom.js';

const list = (items, more = {}) => ({ type: 'list', items, ...more });

before(focusPage);

describe('list', () => {
  it('draws icons, initials and emoji, and a neutral icon for an unknown name', async () => {
    const stream = await draw([list(['plane', 'AL', '🌧️', 'zorp'].map((icon) => ({ icon, title: 'Row' })))]);
    expect([levelsOf(stream), visibleText(stream)]).to.eql([[1], 'Row AL Row 🌧️ Row Row']);
    expect(deepAll(stream, 'svg')).to.have.length(2);
    expect(new Set(deepAll(stream, '.name').map((name) => name.getBoundingClientRect().left)).size).to.equal(
      1,
    );
  });

  it('loads any other Lucide icon, however its name is written', async () => {
    const names = ['siren', 'AppWindow', 'app-window', 'zorp', 'constructor'];
    const stream = await draw([list(names.map((icon) => ({ icon, title: 'Row' })))]);
    const paths = deepAll(stream, 'path').map((path) => path.getAttribute('d'));
    expect(paths.map((path) => paths.indexOf(path))).to.eql([0, 1, 1, 3, 3]);
  });

  it('shows a rating and a body, and splits no word on a phone', async () => {
    const item = {
      icon: 'AL',
      title: 'Northside Roasters',
      subtitle: 'Cardamom buns',
      rating: '4.5 of 120 reviews',
    };
    const more = { body: 'Worth the queue.', value: '0.6 mi', badge: 'Closes 3 PM' };
    const stream = await draw([list([{ ...item, ...more }])], { style: 'width:320px' });
    expect(visibleText(stream)).to.contain('4.5 of 120 reviews Worth the queue.');
    expect(deep(stream, '.stars svg').getAttribute('width')).to.equal('90');
    expect(misfitWords(stream, 'li')).to.eql({ split: [], cut: [] });
  });

  it('links a title only where the page allows, and keeps any other address', async () => {
    const urls = ['https://example.com/a', 'https://other.example/b', 'javascript:alert(1)'];
    const stream = await draw([list(urls.map((url) => ({ title: 'Row', url })))], {
      linkHosts: 'example.com',
    });
    expect(deepAll(stream, 'li a').map(({ href }) => href)).to.eql([urls[0]]);
    expect(visibleText(stream)).to.contain(urls[1]);
  });

  it('takes a badge as text or with any tone, and keeps its actions live', async () => {
    const badges = ['New', { label: 'Late', tone: 'Error' }, { text: 3, tone: 'teal' }];
    const items = badges.map((badge) => ({ title: 'Row', badge, actions: [{ type: 'open' }] }));
    const stream = await draw([list(items)], { actions: { open: recorded() } });
    expect(deepAll(stream, '.badge').map((badge) => `${visibleText(badge)} ${badge.part[1]}`)).to.eql([
      'New neutral',
      'Late danger',
      '3 neutral',
    ]);
    await until(() => liveLabels(stream).length === 3);
  });

  it('draws and checks 50 rows at a time, and keeps how many in a snapshot', async () => {
    const open = recorded({ params: { type: 'object' } });
    const expr =
      "range(1, 120).map(n => ({title: `Row ${n}`, actions: [{type: 'open', label: `Open ${n}`, params: {n}}]}))";
    const stream = await draw([list({ expr })], { actions: { open } });
    await press(stream, 'Open 50');
    expect([checksOf(stream), deepAll(stream, 'li').length]).to.eql([50, 50]);
    deep(stream, '[part=more]').click();
    await until(() => deep(stream, 'li:focus')?.textContent.includes('Row 51'));
    expect(deepAll(await createStream({ value: stream.snapshot() }), 'li')).to.have.length(100);
  });

  it('gives the picked item to the name in select, and a button in a row does not pick it', async () => {
    const items = ['A', 'B'].map((title, value) => ({
      title,
      value,
      actions: [{ type: 'open', label: `Open ${title}` }],
    }));
    const shown = { type: 'text', text: { expr: "'Picked ' + (row?.title ?? 'none')" } };
    const stream = await draw([list(items, { select: 'row' }), shown], { actions: { open: recorded() } });
    deepAll(stream, '.name')[1].click();
    await untilShown(stream, 'Picked B');
    await press(stream, 'Open A');
    await stream.updateComplete;
    expect(deepAll(stream, '.pick').map(({ ariaPressed }) => ariaPressed)).to.eql(['false', 'true']);
    deepAll(stream, '.pick')[1].click();
    await untilShown(stream, 'Picked none');
  });
});
