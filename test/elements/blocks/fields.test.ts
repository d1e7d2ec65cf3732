import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { replyAction } from '../../../elements/shared/action-row/index.js';
import { focusPage, press, recorded, until, untilShown } from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, visibleText } from '../../support/dom.js';
import { controls, enter, errorsOf, expr, field, input, settle, shows } from '../../support/live-dom.js';

const form = (fields, type = 'send') => ({ type: 'form', fields, action: { type } });
const once = (properties?) => ({
  send: recorded({ params: { type: 'object', properties }, repeatable: false }),
});

async function send(stream) {
  await press(stream, 'Submit');
  await untilShown(stream, 'Done.');
  return stream.actions.send.runs[0];
}

describe('a sent form', () => {
  it('shows the options that were chosen, whatever type they were sent as', async () => {
    const actions = once({ ok: { type: 'boolean' }, month: { type: 'integer' }, size: { type: 'number' } });
    const options = { ok: ['Yes', 'No'], month: ['01', '03'], size: ['0.5', '1.0'] };
    const fields = Object.entries(options).map(([name, options]) =>
      field(name, 'select', { options, default: options[0] }),
    );
    const stream = await draw([form(fields)], { actions });
    for (const [name, [, second]] of Object.entries(options)) await enter(stream, name, second);
    expect(await send(stream)).to.eql({ ok: false, month: 3, size: 1 });
    const restored = await createStream({ actions, value: { ...stream.snapshot(), views: {}, values: {} } });
    await untilShown(restored, 'Done.');
    for (const each of [stream, restored])
      expect(deepAll(each, 'select').map(({ value }) => value)).to.eql(['No', '03', '1.0']);
  });

  it('keeps its fields, options and range when the inputs that they read change', async () => {
    const fields = [
      field('vat', 'text', { when: 'firm', default: 'PT1' }),
      field('birthday', 'text', { when: '!firm' }),
      field('plan', 'select', {
        options: expr("firm ? ['Team'] : ['Solo']"),
        default: expr("firm ? 'Team' : 'Solo'"),
      }),
      field('seats', 'slider', { max: expr('firm ? 50 : 1'), default: 20 }),
    ];
    const stream = await draw([controls(field('firm', 'switch', { default: true })), form(fields)], {
      actions: once(),
    });
    await send(stream);
    input(stream, 'firm').click();
    await settle(stream);
    const shown = deepAll(deep(stream, 'genui-form'), '[part=control]').map(
      ({ name, value }) => `${name} ${value}`,
    );
    expect(shown).to.eql(['field-vat PT1', 'field-plan Team', 'field-seats 20']);
  });

  it('passes a time to the `time` format, with or without a pattern that forbids the offset', async () => {
    const time = { type: 'string', format: 'time' };
    const actions = once({ at: time, local: { ...time, pattern: '^\\d\\d:\\d\\d(:\\d\\d)?$' } });
    const stream = await draw(
      [form(['at', 'local'].map((name) => field(name, 'time', { default: '18:30' })))],
      { actions },
    );
    const { at, local } = await send(stream);
    expect(at).to.match(/^18:30:00[+-]\d\d:\d\d$/);
    expect([local, input(stream, 'at').value]).to.eql(['18:30:00', '18:30']);
  });

  it('is summed up with units in their place, and no colon after a sentence', async () => {
    const sent = [];
    const fields = [
      field('wrap', 'checkbox', { label: 'Wrap it for $25.', default: true }),
      field('budget', 'number', { unit: '$', default: 40 }),
    ];
    const stream = await draw([form(fields, 'reply')], {
      actions: { reply: replyAction((text) => sent.push(text)) },
    });
    await press(stream, 'Submit');
    await until(() => sent.length);
    expect(sent[0].split('\n').slice(1, 3)).to.eql(['Wrap it for $25. ✓', 'budget: $40']);
  });
});

describe('a number field', () => {
  before(focusPage);
  const price = field('price', 'number', { default: 1.5, min: 0.5 });

  it("reads and shows numbers in the page's language", async () => {
    const stream = await draw([controls(price), shows('price * 2')], { lang: 'de' });
    await settle(stream);
    const box = input(stream, 'price');
    expect(box.value).to.equal('1,5');
    box.focus();
    box.select();
    await sendKeys({ type: '12,50' });
    await settle(stream);
    expect([box.value, stream.values.price]).to.eql(['12,50', 12.5]);
    await sendKeys({ press: 'ArrowUp' });
    await settle(stream);
    expect([box.value, stream.values.price]).to.eql(['13,5', 13.5]);
    box.blur();
    await enter(stream, 'price', '1.234,5');
    expect([box.value, stream.values.price]).to.eql(['1234,5', 1234.5]);
    stream.lang = 'en';
    await settle(stream);
    expect(box.value).to.equal('1234.5');
  });

  it('is not sent with text that is no number', async () => {
    const stream = await draw([form([price])], { actions: once(), lang: 'de' });
    for (const [typed, error] of [
      ['1,2,3', /number|Zahl/],
      ['0,1', /0,5/],
    ] as const) {
      await enter(stream, 'price', typed);
      await until(() => deep(stream, '[type=submit][aria-disabled=false]'));
      deep(stream, 'form').requestSubmit();
      await until(() => error.test(errorsOf(stream)[0]));
      expect(input(stream, 'price').value).to.equal(typed);
    }
    await enter(stream, 'price', '12,50');
    deep(stream, 'form').requestSubmit();
    await until(() => stream.actions.send.runs.length);
    expect(stream.actions.send.runs).to.eql([{ price: 12.5 }]);
  });
});

describe('a field', () => {
  before(focusPage);

  it('that is an optional radio can be cleared', async () => {
    const radio = (name, required) => field(name, 'radio', { options: ['a', 'b'], default: 'a', required });
    const stream = await draw([form([radio('optional', false), radio('needed', true)])], { actions: once() });
    await settle(stream);
    expect(deepAll(stream, '[part=clear]')).to.have.length(1);
    deep(stream, '[part=clear]').click();
    expect(await send(stream)).to.eql({ needed: 'a' });
  });

  it('that is a slider stands where it reads, and moves to the next step', async () => {
    const stream = await draw([controls(field('n', 'slider', { max: 10, step: 2, default: 5 })), shows('n')]);
    await settle(stream);
    const slider = input(stream, 'n');
    const reading = () => [slider.value, visibleText(deep(stream, '[part=reading]')), stream.values.n];
    expect(reading()).to.eql(['5', '5', 5]);
    slider.focus();
    for (const expected of [4, 2]) {
      await sendKeys({ press: 'ArrowLeft' });
      await settle(stream);
      expect(reading()).to.eql([`${expected}`, `${expected}`, expected]);
    }
  });

  it('in `controls` shows its error without moving anything', async () => {
    const stream = await draw([controls(field('to', 'email'), field('on', 'switch')), shows('to')]);
    stream.style.width = '220px';
    await settle(stream);
    const tops = () =>
      [input(stream, 'on'), stream.children[1]].map((one) => one.getBoundingClientRect().top);
    const before = tops();
    await enter(stream, 'to', 'ann');
    expect([errorsOf(stream).length, tops()]).to.eql([1, before]);
  });

  it('keeps to its `pattern`, even one that would hang a browser, and ignores one that cannot be run', async () => {
    const fields = [
      field('code', 'text', { pattern: '[A-Z]{2}\\d+', placeholder: 'AB12', default: 'xAB12' }),
      field('slow', 'text', { pattern: '^(a+)+$', default: `${'a'.repeat(5000)}!` }),
      field('odd', 'text', { pattern: '(?=a)b(', default: 'x' }),
    ];
    const stream = await draw([form(fields), shows("code || 'none'")], { actions: once() });
    await untilShown(stream, 'none');
    await press(stream, 'Submit');
    await until(() => errorsOf(stream).length);
    expect(errorsOf(stream)).to.eql(['Enter a value such as AB12.', 'This is not in the expected format.']);
    await enter(stream, 'code', 'PT7');
    await enter(stream, 'slow', 'aa');
    expect(await send(stream)).to.eql({ code: 'PT7', slow: 'aa', odd: 'x' });
  });
});
