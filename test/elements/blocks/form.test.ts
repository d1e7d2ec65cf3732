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
    };
    const fields = [
      field('stars', 'radio', { options: [1, 2], default: 2 }),
      field('zip', 'number', { default: '01234' }),
      field('count', 'text', { default: '12' }),
      field('ok', 'select', { options: ['Yes', 'No'], default: 'No' }),
    ];
    const stream = await draw([form(fields)], {
      actions: anything({ params: { type: 'object', properties } }),
    });
    expect(await submitted(stream)).to.eql({ stars: 2, zip: '01234', count: 12, ok: false });
  });

  it('shows native messages by the field, focuses the first, and clears one that is put right', async () => {
    const fields = [
      field('name', 'text', { required: true, default: '  ' }),
      field('mail', 'email', { default: 'x' }),
    ];
    const stream = await draw([form(fields)], { actions: anything() });
    await press(stream, 'Submit');
    await until(() => focused(stream) === control(stream, 'name'));
    expect(errorsOf(stream)).to.eql(['name', 'mail'].map((name) => control(stream, name).validationMessage));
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
    for (const message of ['This is required.', 'Check this value.', 'That code is taken.']) {
      await press(stream, 'Submit');
      await until(() => errorsOf(stream)[0] === message && focused(stream) === control(stream, 'code'));
      expect(control(stream, 'code').ariaInvalid).to.equal('true');
      await sendKeys({ type: 'ab' });
    }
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
