import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { ActionError } from '../../../elements/shared/action-row/index.js';
import {
  axeViolations,
  blockedLabels,
  focusPage,
  liveButton,
  press,
  recorded,
  until,
  untilShown,
} from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, frames, levelsOf, play, visibleText } from '../../support/dom.js';

const field = (name, kind = 'text', more = {}) => ({ name, label: name.toUpperCase(), kind, ...more });
const form = (fields, more = {}) => ({ type: 'form', id: 'f', fields, action: { type: 'send' }, ...more });
const anything = (more = {}) => ({ send: recorded({ params: { type: 'object' }, ...more }) });
const control = (root, name) => deep(root, `[name="field-${name}"]`);
const errorsOf = (root) => deepAll(root, '[part=error]').map(visibleText);
const focused = (root) => deep(root, 'genui-form').shadowRoot.activeElement;

async function type(root, name, text) {
  await until(() => control(root, name));
  control(root, name).focus();
  await sendKeys({ type: text });
}

async function submitted(stream) {
  await press(stream, 'Submit');
  await until(() => stream.actions.send.runs.length);
  return stream.actions.send.runs[0];
}

const everyKind = [
  field('submit', 'text', { default: '  Ada ', help: 'As on your card' }),
  field('bio', 'textarea', { default: 'a\nb' }),
  field('mail', 'email', { default: 'a@b.test', required: true }),
  field('site', 'url', { default: 'https://b.test/' }),
  field('age', 'number', { default: 1.5 }),
  field('day', 'date', { default: '2027-01-02' }),
  field('size', 'select', { options: ['S', { label: 'Large', value: 'L' }], default: 'Large' }),
  field('side', 'radio', { options: ['left', 'right'], default: 'right' }),
  field('agree', 'checkbox', { default: true }),
  field('news', 'switch'),
  field('empty'),
  field('tel', 'phone', { default: '+351 21 000 0000' }),
  field('at', 'time', { default: '9:05' }),
  field('when', 'datetime', { default: '2027-01-02 18:30' }),
  field('stars', 'rating', { default: 4 }),
  field('score', 'rating', { min: 0, max: 10, default: 0 }),
  field('plan', 'segmented', { options: ['Month', { value: 'Year', description: 'Less' }], default: 'Year' }),
  field('city', 'combobox', { options: [{ label: 'Évora', value: 'evo' }], default: 'evo' }),
  field('tags', 'checkbox', { options: ['a', { label: 'B', description: 'Bee' }, 'c'], default: ['c', 'a'] }),
  field('odd', 'colour', { default: 'red' }),
];

describe('<genui-form>', () => {
  before(focusPage);
  afterEach(() => document.body.removeAttribute('style'));

  it('sends every kind of field as a param, with its default', async () => {
    const action = { type: 'send', params: { topic: 7, empty: 'unseen' } };
    const stream = await draw([form(everyKind, { action, title: 'About you' })], { actions: anything() });
    expect(levelsOf(stream)).to.eql([1]);
    expect(await submitted(stream)).to.eql({
      ...{ topic: 7, submit: 'Ada', bio: 'a\nb', mail: 'a@b.test', site: 'https://b.test/', age: 1.5 },
      ...{ day: '2027-01-02', size: 'L', side: 'right', agree: true, news: false },
      ...{ tel: '+351 21 000 0000', at: '09:05', when: '2027-01-02T18:30', stars: 4, score: 0 },
      ...{ plan: 'Year', city: 'evo', tags: ['a', 'c'], odd: 'red' },
    });
  });

  it('has no axe violation in light or dark, with errors showing, and fits 320 px', async () => {
    const required = everyKind.map((each) => ({ ...each, default: undefined, required: true }));
    for (const [color, background] of [
      ['#111', '#fff'],
      ['#eee', '#111'],
    ]) {
      Object.assign(document.body.style, { color, background });
      const stream = await draw([form(required)], { actions: anything() });
      stream.style.width = '320px';
      await press(stream, 'Submit');
      await until(() => errorsOf(stream).length === required.length);
      await until(() => stream.style.colorScheme === (color === '#eee' ? 'dark' : 'light'));
      expect(await axeViolations(stream)).to.eql([]);
      expect(stream.scrollWidth).to.equal(320);
    }
  });

  it("gives each value the type that the action's schema wants", async () => {
    const properties = {
      stars: { enum: [1, 2] },
      zip: { type: 'string' },
      count: { type: 'integer' },
      ok: { type: 'boolean' },
      ids: { type: 'array', items: { type: 'integer' } },
      when: { type: 'string', format: 'date-time' },
    };
    const fields = [
      field('stars', 'radio', { options: [1, 2], default: 2 }),
      field('zip', 'number', { default: '01234' }),
      field('count', 'text', { default: '12' }),
      field('ok', 'select', { options: ['Yes', 'No'], default: 'No' }),
      field('ids', 'multiselect', { options: [1, 2, 3], default: '1, 3' }),
      field('when', 'datetime', { default: '2027-01-02T18:30:00+02:00' }),
    ];
    const stream = await draw([form(fields)], {
      actions: anything({ params: { type: 'object', properties } }),
    });
    expect(await submitted(stream)).to.eql({
      stars: 2,
      zip: '01234',
      count: 12,
      ok: false,
      ids: [1, 3],
      when: '2027-01-02T16:30:00.000Z',
    });
  });

  it('shows its messages by the field, focuses the first, and clears one that is put right', async () => {
    const fields = [
      field('name', 'text', { required: true, default: '  ' }),
      field('mail', 'email', { default: 'x' }),
    ];
    const stream = await draw([form(fields)], { actions: anything() });
    await press(stream, 'Submit');
    await until(() => focused(stream) === control(stream, 'name'));
    expect(errorsOf(stream)).to.eql([
      'This is required.',
      'Enter an email address, such as name@example.com.',
    ]);
    await type(stream, 'name', 'Ada');
    await until(() => errorsOf(stream).length === 1);
    expect(stream.actions.send.runs).to.eql([]);
  });

  it("shows the schema's and the handler's refusals by the field", async () => {
    const params = {
      type: 'object',
      properties: { code: { type: 'string', minLength: 3 } },
      required: ['code'],
    };
    const run = () => Promise.reject(new ActionError('', { fields: { code: 'That code is taken.' } }));
    const stream = await draw([form([field('code')])], { actions: anything({ params, run }) });
    for (const message of ['This is required.', 'Use at least 3 characters.', 'That code is taken.']) {
      await press(stream, 'Submit');
      await until(() => errorsOf(stream)[0] === message && focused(stream) === control(stream, 'code'));
      expect(control(stream, 'code').ariaInvalid).to.equal('true');
      await sendKeys({ type: 'ab' });
    }
  });

  it('says what each rule of a field allows', async () => {
    const cases: [string, object, string][] = [
      ['text', { min_length: 3, default: '😀😀' }, 'Use at least 3 characters.'],
      ['textarea', { minLength: 1, maxLength: 2, default: 'abc' }, 'Use 1 to 2 characters.'],
      ['number', { integer: true, default: 1.5 }, 'Enter a whole number.'],
      ['number', { min: 0, max: 2000, default: -1 }, 'Enter a value from 0 to 2000.'],
      ['date', { min: '2027-03-01', default: '2027-02-28' }, 'Enter Mar 1, 2027 or later.'],
      ['phone', { default: 'call me' }, 'Enter a phone number.'],
      ['multiselect', { options: ['a', 'b'], max: 1, default: ['a', 'b'] }, 'Choose at most 1.'],
    ];
    const fields = cases.map(([kind, more], at) => field(`f${at}`, kind, more));
    const stream = await draw([form(fields)], { actions: anything() });
    await press(stream, 'Submit');
    await until(() => errorsOf(stream).length);
    expect(errorsOf(stream)).to.eql(cases.map(([, , message]) => message));
  });

  it("says what the action's schema allows", async () => {
    const cases: [object, string, string][] = [
      [{ enum: ['S', 'M'] }, 'XL', 'These are allowed: S, M.'],
      [{ type: 'integer' }, 'two', 'Enter a whole number.'],
      [{ type: 'integer', minimum: 1, maximum: 5 }, '9', 'Enter a value from 1 to 5.'],
      [{ type: 'number', exclusiveMinimum: 0 }, '0', 'Enter more than 0.'],
      [{ type: 'number', multipleOf: 5 }, '7', 'Enter a multiple of 5.'],
      [{ type: 'string', format: 'uri' }, 'x', 'Enter a web address, such as https://example.com.'],
      [{ type: 'string', pattern: '^A', examples: ['A1'] }, 'x', 'Enter a value such as A1.'],
      [{ type: 'string', pattern: '^A', description: 'An order id' }, 'x', 'This is expected: An order id'],
    ];
    const properties = Object.fromEntries(cases.map(([schema], at) => [`f${at}`, schema]));
    const fields = cases.map(([, value], at) => field(`f${at}`, 'text', { default: value }));
    const actions = anything({ params: { type: 'object', properties } });
    const stream = await draw([form(fields)], { actions });
    await press(stream, 'Submit');
    await until(() => errorsOf(stream).length);
    expect(errorsOf(stream)).to.eql(cases.map(([, , message]) => message));
  });

  it('completes a search that has one match, and refuses text that is no option', async () => {
    const options = [{ label: 'São Paulo', value: 'GRU' }, 'Salvador', { label: 'Salvador', value: 'SAL' }];
    const stream = await draw([form([field('city', 'combobox', { options })])], { actions: anything() });
    await type(stream, 'city', 'sa');
    await press(stream, 'Submit');
    await until(() => errorsOf(stream)[0] === 'Choose one from the list.');
    expect([...control(stream, 'city').list.options].at(-1).value).to.equal('Salvador (SAL)');
    await type(stream, 'city', 'o p');
    control(stream, 'city').blur();
    expect(await submitted(stream)).to.eql({ city: 'GRU' });
    expect(control(stream, 'city').value).to.equal('São Paulo');

    const detached = deep(stream, 'genui-form');
    stream.remove();
    detached.viewState = { city: 'SAL' };
    await detached.updateComplete;
    expect(control(stream, 'city').value).to.equal('Salvador (SAL)');
  });

  it('goes through steps, skips one that is hidden, and returns to a field that is refused', async () => {
    const fields = [
      field('name', 'text', { page: 'You', required: true }),
      field('gift', 'switch'),
      field('note', 'text', { page: 'Gift', required: true, when: 'gift' }),
      field('city', 'text', { page: 'Address', default: 'Faro' }),
    ];
    const params = { type: 'object', additionalProperties: true, properties: { name: { minLength: 3 } } };
    const actions = anything({ params, repeatable: false });
    const stream = await draw([form(fields)], { actions });
    const go = async (name, shown) => {
      await until(() => deep(stream, `[part=${name}]`));
      deep(stream, `[part=${name}]`).click();
      await untilShown(stream, shown);
    };
    await go('next', 'This is required.');
    await type(stream, 'name', 'Al');
    await sendKeys({ press: 'Enter' });
    await untilShown(stream, 'Step 2 of 2');
    expect(focused(stream).ariaLabel).to.equal('Address');
    await untilShown(await createStream({ value: stream.snapshot(), actions }), 'Step 2 of 2');
    await go('back', 'Step 1 of 2');
    expect(control(stream, 'name').value).to.equal('Al');
    await go('next', 'Address');
    await press(stream, 'Submit');
    await until(() => errorsOf(stream).length && focused(stream) === control(stream, 'name'));
    control(stream, 'name').setSelectionRange(2, 2);
    await sendKeys({ type: 'ba' });
    await go('next', 'Address');
    expect(await submitted(stream)).to.eql({ name: 'Alba', gift: false, city: 'Faro' });
    await untilShown(stream, 'Done.');
    expect(['name', 'city'].map((name) => control(stream, name).value)).to.eql(['Alba', 'Faro']);
  });

  it('keeps typing, the caret and the focus while the rest streams in', async () => {
    const stream = await createStream({ actions: anything() });
    const text = JSON.stringify([
      form([field('a'), field('b'), field('c', 'switch')]),
      { type: 'text', text: 'More' },
    ]);
    const cut = text.indexOf('{"name":"b"');
    stream.write(text.slice(0, cut));
    await type(stream, 'a', 'hello');
    const input = control(stream, 'a');
    input.setSelectionRange(2, 2);
    await sendKeys({ press: 'Enter' });
    await play(stream, text.slice(cut));
    await stream.end();
    expect(focused(stream)).to.equal(input);
    expect(input.selectionStart).to.equal(2);
    expect(stream.actions.send.runs).to.eql([]);
    expect(await submitted(stream)).to.eql({ a: 'hello', c: false });
  });

  it('keeps what was entered through a same-id replacement and a snapshot', async () => {
    const fields = [
      field('a'),
      field('b', 'radio', { options: ['x', 'y'], default: 'x' }),
      field('c', 'checkbox', { default: true }),
    ];
    const stream = await createStream({ actions: anything() });
    stream.write({ type: 'block', id: 'f', block: form(fields) });
    await type(stream, 'a', 'typed');
    deep(stream, '[value=y]').click();
    control(stream, 'c').click();
    const next = [field('new', 'text', { default: 'n' }), field('a', 'textarea'), ...fields.slice(1)];
    stream.write({ type: 'block', id: 'f', block: form(next) });
    await stream.end();
    const restored = await createStream({ value: stream.snapshot(), actions: anything() });
    for (const each of [stream, restored])
      expect(await submitted(each)).to.eql({ new: 'n', a: 'typed', b: 'y', c: false });
  });

  it('locks once it is done, and lets a result be the next step', async () => {
    const steps = [{ replace: { block: form([field('b')]) } }, 'Thanks.'];
    const stream = await draw([form([field('a')])], {
      actions: anything({ repeatable: false, run: () => steps.shift() }),
    });
    await press(stream, 'Submit');
    await until(() => control(stream, 'b'));
    await liveButton(stream, 'Submit');
    await type(stream, 'b', 'x');
    await sendKeys({ press: 'Enter' });
    await untilShown(stream, 'Thanks.');
    expect(control(stream, 'b').matches(':disabled')).to.equal(true);
    expect(focused(stream).type).to.equal('submit');
  });

  it('cannot be submitted when it was cut short, wherever its action comes', async () => {
    const fields = [field('a'), field('b')];
    for (const block of [form(fields), { type: 'form', action: { type: 'send' }, fields }]) {
      const stream = await createStream({ actions: anything() });
      const text = JSON.stringify(block);
      stream.write(text.slice(0, text.indexOf('"B"')));
      await type(stream, 'a', 'kept');
      await stream.end();
      await until(() => blockedLabels(stream).includes('Submit'));
      deep(stream, 'form').requestSubmit();
      await frames();
      expect(control(stream, 'a').value).to.equal('kept');
      expect(stream.actions.send.runs).to.eql([]);
    }
  });

  it('becomes text when it has no action', async () => {
    const stream = await draw([form([field('a')], { action: undefined })], { actions: anything() });
    expect(levelsOf(stream)).to.eql([3]);
  });

  it('never draws a field for a password', async () => {
    const asks = [
      field('x', 'password'),
      field('userPassword'),
      { ...field('x'), label: 'Your password:' },
      { ...field('x'), label: '请输入密码' },
    ];
    for (const ask of asks) {
      const stream = await draw([form([field('user'), ask])], { actions: anything() });
      await until(() => blockedLabels(stream).includes('Submit'));
      expect(deepAll(stream, 'input')).to.have.length(1);
    }
    const why = { ...field('why'), label: 'Why do you want to reset your password?' };
    const reason = { ...field('reason'), label: '密码重置原因' };
    expect(levelsOf(await draw([form([why, reason])]))).to.eql([1]);
  });
});
