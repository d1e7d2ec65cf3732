import { expect, fixture, html } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { ActionError, replyAction } from '../../../elements/shared/action-row/index.js';
import { defineBlock } from '../../../registry/define-block.js';
import { actions as actionsField } from '../../../registry/fields.js';
import { createRegistry } from '../../../registry/blocks/index.js';
import {
  axeViolations,
  blockedLabels,
  buttonsOf,
  focusPage,
  liveButton,
  liveLabels,
  press,
  recorded,
  until,
  untilShown,
} from '../../support/action-dom.js';
import { createStream, deep, deepAll, draw, frames, visibleText } from '../../support/dom.js';

const params = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
const bar = (...actions) => ({ type: 'action_bar', actions });
const save = { type: 'save', label: 'Save', params: { id: 1 } };
const risky = (more = {}) =>
  recorded({
    description: 'Delete a file',
    params,
    irreversible: true,
    describe: ({ id }) => `File ${id}`,
    ...more,
  });

async function dialogOf(root) {
  await until(() => deep(root, 'dialog[open]'));
  return deep(root, 'dialog');
}

describe('actions on the page', () => {
  before(focusPage);

  it('shows text, and loads nothing, when no action is declared', async () => {
    const stream = await draw([bar(save, { type: 'wipe_account' })]);
    await frames();
    expect(visibleText(stream)).to.equal('Save Wipe account');
    expect(deepAll(stream, 'button')).to.eql([]);
    expect(stream.metrics.components.action_bar).to.include({ actionsChecked: 2, blockedAtGate1: 2 });
  });

  it('gates by type and by params, and counts each gate', async () => {
    const actions = { save: recorded({ params }) };
    const stream = await draw(
      [
        bar(
          save,
          { type: 'toString', label: 'A' },
          { ...save, label: 'B', params: { id: '1' } },
          { ...save, label: 'C', params: '{"id":1}' },
        ),
      ],
      { actions },
    );
    const events = [];
    stream.addEventListener('genui-action', ({ detail }) => events.push(detail));
    await until(() => blockedLabels(stream).length === 3);
    await press(stream, 'Save');
    await until(() => events.at(-1)?.state === 'done');
    expect(actions.save.runs).to.eql([{ id: 1 }]);
    expect(events.at(-2)).to.deep.include({ type: 'save', params: { id: 1 }, state: 'pending', path: '0' });
    const counts = { actionsChecked: 4, blockedAtGate1: 1, blockedAtGate2: 2, actionsSucceeded: 1 };
    expect(stream.metrics.components.action_bar).to.include(counts);
  });

  it('goes live only once its block is whole, and moves nothing in doing so', async () => {
    const stream = await createStream({ actions: { save: recorded({ params }) } });
    stream.style.width = '240px';
    const long = { ...save, label: 'A label that is long enough to wrap on to a second line' };
    stream.write(JSON.stringify({ blocks: [bar(save, long)] }).slice(0, -3));
    await until(() => deep(stream, '[role=status][part=status]'));
    const boxes = () =>
      deepAll(stream, '.row > .button').map((node) => node.getBoundingClientRect().toJSON());
    const before = boxes();
    expect(before).to.have.length(2);
    expect(buttonsOf(stream)).to.eql([]);
    stream.write('}');
    await until(() => liveLabels(stream).length === 2);
    expect(boxes()).to.eql(before);
  });

  it('keeps the actions of a damaged block inert', async () => {
    const card = { type: 'card', title: 'T', subtitle: { bad: 1 }, actions: [save] };
    const stream = await draw([card, bar({ ...save, label: 'Other' })], {
      actions: { save: recorded({ params }) },
    });
    await liveButton(stream, 'Other');
    expect(blockedLabels(stream)).to.eql(['Save']);
  });

  it('checks the gates again at the press', async () => {
    const stream = await draw([bar(save)], { actions: { save: recorded({ params }) } });
    await liveButton(stream, 'Save');
    stream.actions = { save: recorded() };
    await frames();
    await press(stream, 'Save');
    await untilShown(stream, 'This is no longer available.');
    expect(stream.actions.save.runs).to.eql([]);
  });

  it("confirms in the declaration's words, starting on Cancel and giving the focus back", async () => {
    const actions = { save: risky() };
    const stream = await draw([bar(save)], { actions });
    await press(stream, 'Save');
    const dialog = await dialogOf(stream);
    expect(dialog.matches(':modal')).to.equal(true);
    expect(visibleText(dialog)).to.equal('Delete a file File 1 This cannot be undone. Cancel Confirm');
    expect(visibleText(dialog.getRootNode().activeElement)).to.equal('Cancel');
    expect(await axeViolations(stream)).to.eql([]);
    await sendKeys({ press: 'Escape' });
    const button = await liveButton(stream, 'Save');
    expect(button.getRootNode().activeElement).to.equal(button);
    expect(actions.save.runs).to.eql([]);
    expect(stream.metrics.components.action_bar.blockedAtGate4).to.equal(1);

    button.click();
    const confirm = (await dialogOf(stream)).querySelector('[part=confirm]');
    confirm.dispatchEvent(new MouseEvent('click', { detail: 2 }));
    expect(deep(stream, 'dialog').open).to.equal(true);
    confirm.click();
    await untilShown(stream, 'Done.');
    button.click();
    await frames();
    expect(actions.save.runs).to.have.length(1);
    expect(liveLabels(stream)).to.eql([]);
  });

  it('closes the dialog when a replacement takes its action away', async () => {
    const actions = { save: risky() };
    const stream = await createStream({ actions });
    stream.write({ type: 'block', id: 'b', block: bar(save) });
    await press(stream, 'Save');
    await dialogOf(stream);
    stream.write({ type: 'block', id: 'b', block: bar({ ...save, params: { id: 2 } }) });
    await until(() => !deep(stream, 'dialog'));
    expect(actions.save.runs).to.eql([]);
  });

  it('shows pending, then a failure with a retry, then the result', async () => {
    let settle;
    const run = () => new Promise((resolve, reject) => (settle = { resolve, reject }));
    const stream = await draw([bar(save)], { actions: { save: recorded({ params, run }) } });
    await press(stream, 'Save');
    await until(() => settle && deep(stream, '[part~=pending]'));
    expect(liveLabels(stream)).to.eql([]);
    settle.reject(new ActionError('The disk is <full>.'));
    settle = undefined;
    await untilShown(stream, 'The disk is <full>. Try again');
    expect(await axeViolations(stream)).to.eql([]);
    deep(stream, '[part=retry]').click();
    await until(() => settle);
    settle.resolve('Saved.');
    await until(() => visibleText(stream) === 'Save Saved.');
  });

  it('replaces its block with the result, moves the focus there, and keeps it in a snapshot', async () => {
    const run = () => ({ replace: { block: { type: 'text_block', text: 'Saved' } } });
    const actions = { save: recorded({ params, run }) };
    const stream = await draw([{ ...bar(save), id: 'b' }], { actions });
    await press(stream, 'Save');
    await until(() => visibleText(stream) === 'Saved' && document.activeElement.localName === 'genui-slot');
    expect(visibleText(await createStream({ value: stream.snapshot(), actions }))).to.equal('Saved');
  });

  it('replaces several blocks with a list of results', async () => {
    const text = (words) => ({ type: 'text_block', text: words });
    const run = () => ({ replace: [{ id: 'total', block: text('Total: 1') }, { block: text('Saved') }] });
    const blocks = [
      { ...text('Total: 0'), id: 'total' },
      { ...bar(save), id: 'b' },
    ];
    const stream = await draw(blocks, { actions: { save: recorded({ params, run }) } });
    await press(stream, 'Save');
    await until(() => visibleText(stream) === 'Total: 1 Saved');
  });

  it('keeps a state through a same-id replacement and a snapshot, which is gated afresh', async () => {
    const actions = { save: recorded({ params, repeatable: false }) };
    const other = { ...save, label: 'Other', params: { id: 2 } };
    const stream = await createStream({ actions });
    stream.write({ type: 'block', id: 'b', block: bar(save) });
    await press(stream, 'Save');
    await untilShown(stream, 'Done.');
    stream.write({ type: 'block', id: 'b', block: { type: 'card', title: 'T', actions: [other, save] } });
    await stream.end();
    const restored = await createStream({ value: JSON.stringify(stream.snapshot()), actions });
    for (const each of [stream, restored]) {
      await liveButton(each, 'Other');
      expect(visibleText(each)).to.equal('T Other Save Done.');
      expect(liveLabels(each)).to.eql(['Other']);
    }
    const elsewhere = await createStream({ value: stream.snapshot(), actions: { unrelated: recorded() } });
    await until(() => blockedLabels(elsewhere).includes('Other'));
  });

  it('does not offer again an irreversible action that was running when the snapshot was taken', async () => {
    const actions = { save: risky({ run: () => new Promise(() => {}) }) };
    const stream = await draw([bar(save)], { actions });
    await press(stream, 'Save');
    (await dialogOf(stream)).querySelector('[part=confirm]').click();
    await until(() => deep(stream, '[part~=pending]'));
    const restored = await createStream({ value: stream.snapshot(), actions });
    await untilShown(restored, 'It is not known whether this went through.');
    expect(liveLabels(restored)).to.eql([]);
  });

  it('makes a button a link only where the page allows one, with no action declared', async () => {
    const urls = ['https://shop.test/a?b=1', 'https://other.test/', 'javascript:alert(1)'];
    const links = bar(...urls.map((url, at) => ({ type: 'link', label: `Go ${at}`, url })));
    const stream = await draw([links], { linkHosts: 'shop.test' });
    const alone = await fixture<any>(html`<genui-action-bar link-hosts="shop.test"></genui-action-bar>`);
    alone.actions = links.actions;
    for (const root of [stream, alone]) {
      await until(() => blockedLabels(root).length === 2);
      expect(deepAll(root, 'a.button').map(({ href, target, rel }) => [href, target, rel])).to.eql([
        [urls[0], '_blank', 'noopener noreferrer'],
      ]);
    }
    expect(visibleText(stream)).to.contain(urls[1]);
  });

  it('never plays down an irreversible action, and keeps red for its dialog, in the box that it had as text', async () => {
    const styles = ['primary', 'quiet', { color: 'red' }];
    const buttons = ['save', 'wipe'].flatMap((type) =>
      styles.map((style, id) => ({ type, label: `${type} ${id}`, params: { id }, style })),
    );
    const stream = await draw([bar(...buttons)]);
    stream.style.setProperty('--genui-danger', 'rgb(200, 0, 0)');
    const boxes = () => deepAll(stream, '.row > .button').map((one) => one.getBoundingClientRect().toJSON());
    const before = boxes();
    stream.actions = { save: recorded({ params }), wipe: risky() };
    await until(() => liveLabels(stream).length === 6);
    expect(boxes()).to.eql(before);
    const looks = buttonsOf(stream).map((button) => {
      const { color, backgroundColor, borderTopColor } = getComputedStyle(button);
      return `${color} ${backgroundColor} ${borderTopColor}`;
    });
    expect(looks.filter((look) => look.includes('rgb(200, 0, 0)'))).to.eql([]);
    expect(deepAll(stream, '[part~=irreversible]')).to.have.length(3);
    expect(new Set(looks.slice(0, 3)).size).to.equal(3);
    expect(looks[4]).to.equal(looks[5]);
    await press(stream, 'wipe 0');
    const confirm = (await dialogOf(stream)).querySelector('[part=confirm]');
    expect(getComputedStyle(confirm).backgroundColor).to.equal('rgb(200, 0, 0)');
    expect(await axeViolations(stream)).to.eql([]);
  });

  it('replies with the visible label, whatever the params say', async () => {
    const sent = [];
    const chips = bar(
      { type: 'reply', label: 'More\u{e0041}', params: { text: 'Hidden' } },
      { type: 'reply', label: 'Less' },
    );
    const stream = await draw([chips], { actions: { reply: replyAction((text) => sent.push(text)) } });
    for (const label of ['More\u{e0041}', 'Less', 'Less']) {
      await press(stream, label);
      await frames();
    }
    await until(() => sent.length === 3);
    expect(sent).to.eql(['More', 'Less', 'Less']);
  });

  it('gates the action bar of a custom element and of a mounted component', async () => {
    const drawBar = (parent, actions) =>
      parent.replaceChildren(Object.assign(document.createElement('genui-action-bar'), { actions }));
    customElements.define(
      'test-ticket',
      class extends HTMLElement {
        set actions(actions) {
          drawBar(this.shadowRoot ?? this.attachShadow({ mode: 'open' }), actions);
        }
      },
    );
    const shared = {
      description: 'A ticket',
      height: 40,
      schema: { type: 'object', properties: { actions: actionsField } },
    };
    const blocks = [
      defineBlock({ ...shared, kind: 'ticket', tag: 'test-ticket' }),
      defineBlock({
        ...shared,
        kind: 'mounted',
        mount: (container, { actions }) => drawBar(container, actions),
      }),
    ];
    const actions = { save: recorded({ params }) };
    for (const type of ['ticket', 'mounted']) {
      const stream = await createStream({ actions, registry: createRegistry({ blocks }) });
      stream.write(
        JSON.stringify([
          { type, actions: [save, { type: 'wipe' }] },
          { type, actions: [{ ...save, label: 'Cut' }] },
        ]).slice(0, -2),
      );
      await stream.end();
      await until(() => blockedLabels(stream).join() === 'Wipe,Cut');
      await press(stream, 'Save');
    }
    await until(() => actions.save.runs.length === 2);
    expect(actions.save.runs).to.eql([{ id: 1 }, { id: 1 }]);
  });

  it('works in plain HTML inside a stream with no answer, in Chinese', async () => {
    const actions = { save: recorded({ params, repeatable: false }) };
    const stream = await fixture(
      html`<genui-stream lang="zh-CN" .actions=${actions}
        ><genui-action-bar actions=${JSON.stringify([save])}></genui-action-bar
      ></genui-stream>`,
    );
    await press(stream, 'Save');
    await until(() => visibleText(stream) === 'Save 已完成。');
    expect(actions.save.runs).to.have.length(1);
  });
});
