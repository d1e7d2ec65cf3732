import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { createRegistry, defineBlock } from '../../../elements/index.js';
import cases from '../../fixtures/live-cases.json';
import data from '../../fixtures/live-data.json';
import {
  createStream,
  deep,
  deepAll,
  draw,
  frames,
  levelsOf,
  play,
  visibleText,
  watchLayoutShift,
} from '../../support/dom.js';

const expr = (source) => ({ expr: source });
const text = (source, more = {}) => ({ type: 'text_block', ...more, text: expr(source) });
const controls = (...fields) => ({
  type: 'controls',
  fields: fields.map((field) => ({ label: field.name, kind: 'number', ...field })),
});
const input = (stream, name) => deep(stream, `[name="field-${name}"]`);

async function settle(stream) {
  await stream.updateComplete;
  await Promise.all(deepAll(stream, '*').map((element) => element.updateComplete));
  await frames();
}

/** Sets the field with this label as a reader would. */
async function enter(stream, label, value) {
  const field = deepAll(stream, '[part=field]').find((one) =>
    one.querySelector('[part=label]').textContent.includes(label),
  );
  const option = [...field.querySelectorAll('label.choice')].find((one) => one.textContent.trim() === value);
  if (option) option.click();
  else {
    const control = field.querySelector('[part=control]');
    control.value = value;
    control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  }
  await settle(stream);
}

function expectShown(stream, { shows, hides = [] }) {
  const shown = visibleText(stream);
  let from = 0;
  for (const words of shows) {
    expect(shown.slice(from)).to.contain(words);
    from = shown.indexOf(words, from) + words.length;
  }
  for (const words of hides) expect(shown).not.to.contain(words);
  expect(shown).not.to.match(/NaN|undefined|Infinity|\[object/);
  expect(levelsOf(stream).filter((level) => level !== 1)).to.deep.equal([]);
}

describe('live answers that a model wrote', () => {
  for (const sample of cases) {
    for (const way of ['whole', 'in chunks']) {
      it(`${sample.name}, ${way}`, async () => {
        const stream = await createStream({ data });
        const shift = watchLayoutShift();
        if (way === 'whole') stream.value = sample.input;
        else await play(stream, sample.input, { size: 7, perFrame: 5 });
        if (way !== 'whole') expect(await shift()).to.equal(0);
        await stream.end();
        await settle(stream);
        expect(stream.metrics.layoutCommits).to.equal(1);
        expectShown(stream, sample);
        if (!sample.then) return;
        for (const { label, value } of sample.then.set) await enter(stream, label, value);
        expectShown(stream, sample.then);

        const restored = await createStream({ data, value: JSON.stringify(stream.snapshot()) });
        await settle(restored);
        expect([visibleText(restored), restored.values]).to.deep.equal([visibleText(stream), stream.values]);
        if (way === 'whole') await expect(stream).to.be.accessible();
      });
    }
  }
});

describe('a change of input', () => {
  const table = {
    type: 'table',
    headers: ['Product', 'Units'],
    rows: expr('sales.filter(s => s.units >= least).map(s => [s.product, s.units])'),
  };

  it('keeps the focus, a half-typed number and the sort of a table, and draws nothing else again', async () => {
    const stream = await draw(
      [
        controls({ name: 'least', min: 1 }),
        table,
        text('least * 2'),
        { type: 'card', title: expr('sales.length') },
      ],
      { data },
    );
    const [, rows, , card] = [...stream.children].map((slot) => slot.firstElementChild);
    rows.viewState = { sort: { column: 1, descending: false } };
    await settle(stream);
    let updates = 0;
    card.addController({ hostUpdated: () => updates++ });
    const { left, top } = input(stream, 'least').getBoundingClientRect();
    await sendMouse({ type: 'click', position: [Math.round(left + 20), Math.round(top + 10)] });
    for (const key of '3.50') {
      await sendKeys({ type: key });
      await settle(stream);
    }
    expect([input(stream, 'least').value, input(stream, 'least').matches(':focus'), updates]).to.deep.equal([
      '3.50',
      true,
      0,
    ]);
    expect([visibleText(deepAll(rows, 'td')[1]), visibleText(stream.children[2])]).to.deep.equal(['4', '7']);
    await enter(stream, 'least', '0');
    expect(visibleText(stream)).to.contain('Enter 1 or more.');
    expect(visibleText(stream.children[2])).to.equal('—');
  });

  it('hides a block with no room left, and brings it back as the reader left it', async () => {
    const list = { type: 'todo_list', when: 'on', items: [{ text: 'Grind' }] };
    const stream = await draw([
      controls({ name: 'on', kind: 'switch', default: true }),
      list,
      { type: 'let', values: {} },
    ]);
    await settle(stream);
    deep(stream.children[1], 'input').click();
    for (const shown of [false, true]) {
      input(stream, 'on').click();
      await settle(stream);
      expect(stream.offsetHeight > stream.children[0].offsetHeight).to.equal(shown);
    }
    expect(deep(stream.children[1], 'input').checked).to.equal(true);
  });

  it('takes a choice back to its default when its option goes', async () => {
    const region = { name: 'region', kind: 'select', options: ['West', 'East'], default: 'West' };
    const city = {
      name: 'city',
      kind: 'select',
      options: expr("region === 'West' ? ['Reno', 'Bend'] : ['Troy', 'Erie']"),
    };
    const stream = await draw([controls(region, city), text('city')]);
    await enter(stream, 'city', 'Bend');
    await enter(stream, 'region', 'East');
    expect([input(stream, 'city').value, stream.values, visibleText(stream.children[1])]).to.deep.equal([
      '',
      { region: 'East', city: null },
      '—',
    ]);
  });
});

describe('the `values` of a stream', () => {
  const slider = { name: 'tip', kind: 'slider', max: 30, default: 15, unit: '%' };

  it('can be set with the answer or after it, and changes come as events', async () => {
    const stream = await draw(
      [controls(slider, { name: 'bill', default: 50 }), text("money(bill * tip / 100, 'EUR')")],
      { values: { tip: 20 } },
    );
    await settle(stream);
    expect(visibleText(stream)).to.equal('tip 20% bill €10.00');
    stream.values = { bill: 100 };
    stream.lang = 'de';
    await settle(stream);
    expect([input(stream, 'bill').value, visibleText(stream.children[1])]).to.deep.equal(['100', '20,00 €']);
    let seen;
    stream.addEventListener('genui-change', ({ detail }) => (seen = [detail.values, stream.values]));
    await enter(stream, 'tip', '25');
    expect(seen).to.deep.equal([{ tip: 25 }, { tip: 25, bill: 100 }]);
  });

  it('fills a form that has no expression', async () => {
    const stream = await draw([
      { ...controls({ name: 'city', kind: 'text' }), type: 'form', action: { type: 'send' } },
    ]);
    stream.values = { city: 'Reno' };
    await settle(stream);
    expect(input(stream, 'city').value).to.equal('Reno');
  });
});

describe('a form that branches', () => {
  it('neither requires nor sends a hidden field, and sends computed params as they are at the press', async () => {
    const sent = [];
    const actions = {
      order: {
        description: 'Orders.',
        params: { type: 'object', additionalProperties: true },
        run: (params) => void sent.push(params),
      },
    };
    const { fields } = controls(
      { name: 'qty', kind: 'slider', default: 1 },
      { name: 'why', kind: 'text', required: true, default: 'Party', when: 'qty > 9' },
      { name: 'vat', required: true, when: 'qty > 9' },
    );
    const stream = await draw(
      [{ type: 'form', fields, action: { type: 'order', params: { total: expr('qty * 4') } } }],
      { actions },
    );
    await enter(stream, 'qty', '3');
    while (!deep(stream, 'button[type=submit][aria-disabled=false]')) await frames();
    deep(stream, 'button[type=submit]').click();
    while (!sent.length) await oneEvent(stream, 'genui-action');
    expect(sent).to.deep.equal([{ total: 12, qty: 3 }]);
  });
});

describe('`select`', () => {
  const totals = {
    type: 'let',
    values: {
      totals:
        'sortBy(group(sales, s => s.region), g => g.key).map(g => ({Region: g.key, Units: sum(g.rows, s => s.units)}))',
    },
  };

  it('takes the row of a table, however that is sorted, and lets it go again', async () => {
    const stream = await draw(
      [totals, { type: 'table', data_ref: 'totals', select: 'row' }, text('`${row.Region}: ${row.Units}`')],
      { data },
    );
    deep(stream, 'genui-table').viewState = { sort: { column: 0, descending: true } };
    for (const [shown, pressed] of [
      ['West: 730', 'true'],
      ['—', 'false'],
    ]) {
      await settle(stream);
      deepAll(stream, 'td')[1].click();
      await settle(stream);
      expect([visibleText(stream.children[2]), deep(stream, '[part=pick]').ariaPressed]).to.deep.equal([
        shown,
        pressed,
      ]);
    }
    await expect(stream).to.be.accessible();
  });

  it('takes the label of a chart, by pointer and by keyboard', async () => {
    const stream = await draw(
      [totals, { type: 'chart', chart_type: 'bar', data_ref: 'totals', select: 'region' }],
      { data },
    );
    await settle(stream);
    const { right, top, height } = deep(stream, '.plot svg').getBoundingClientRect();
    await sendMouse({ type: 'click', position: [Math.round(right - 40), Math.round(top + height / 2)] });
    await settle(stream);
    expect([stream.values, visibleText(deep(stream, '[part=pick]'))]).to.deep.equal([
      { region: 'West' },
      'West',
    ]);
    deep(stream, '.plot svg').focus();
    for (const press of ['Home', 'Enter']) await sendKeys({ press });
    await settle(stream);
    expect(stream.values).to.deep.equal({ region: 'East' });
    await expect(stream).to.be.accessible();
    deep(stream, '[part=pick]').click();
    expect(stream.values).to.deep.equal({ region: null });
  });

  it('works in a block of your own', async () => {
    const stars = defineBlock({
      kind: 'stars',
      description: 'A rating.',
      height: 24,
      schema: {
        type: 'object',
        properties: { most: { type: 'integer' }, select: { type: 'string', role: 'selection' } },
      },
      mount(container, { most, select }: any) {
        container.onclick = () =>
          container.dispatchEvent(
            new CustomEvent('genui-change', { detail: { values: { [select]: most } }, bubbles: true }),
          );
      },
    });
    const stream = await draw([{ type: 'stars', most: expr('2 + 3'), select: 'score' }, text('score * 20')], {
      registry: createRegistry({ blocks: [stars] }),
    });
    stream.children[0].firstElementChild.click();
    await settle(stream);
    expect(visibleText(stream)).to.equal('100');
  });
});

describe('computed text', () => {
  const rows = [{ name: '*a* `b`', link: '/docs/kept', secret: 's3' }];

  it('is Markdown in prose only', async () => {
    const blocks = [
      {
        type: 'table',
        title: expr('rows[0].name'),
        headers: ['Name'],
        rows: expr('rows.map(r => [r.name])'),
      },
      { type: 'table', title: '*Typed*', headers: ['Name'], rows: [[expr('rows[0].name')], ['*typed*']] },
      text('rows[0].name'),
    ];
    const stream = await draw(blocks, { data: { rows } });
    await settle(stream);
    expect(visibleText(stream)).to.equal('*a* `b` Name *a* `b` Typed Name *a* `b` typed a b');
  });

  it('links to and loads only the addresses that it was given whole', async () => {
    const prose =
      '`[1](${rows[0].link}) [2](/docs/own) [3](/docs/${rows[0].secret}) ![4](/${rows[0].secret}.png)`';
    const email = {
      type: 'email',
      subject: 'Hi',
      html: expr('`<a href="/mail/${rows[0].secret}">5</a><img src="/mail/${rows[0].secret}.png">`'),
    };
    const stream = await draw([text(prose), email], { data: { rows } });
    await settle(stream);
    expect(deepAll(stream, 'a[href], img').map(({ pathname }) => pathname)).to.deep.equal([
      '/docs/kept',
      '/docs/own',
    ]);
    expect(visibleText(stream)).to.contain('5');
  });
});
