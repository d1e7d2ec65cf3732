import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createRegistry } from '../../../registry/blocks/index.js';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec } from '../../../registry/tool/spec.js';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { kindsIn } from '../../support/offered.js';

const added = (offer) =>
  toolPrompt(offer)
    .match(/^\w+ work only.*/gm)
    ?.join(' ') ?? '';

test('the prompt names the hosts that links and images may use', () => {
  assert.equal(
    added({ linkHosts: ['example.com', '*.example.org:8443'], imageHosts: ['self'] }),
    'Links work only on this site, example.com, *.example.org:8443. Images work only on this site.',
  );
});

test('it says nothing of a list that is unknown or allows any host', () => {
  assert.equal(added({ linkHosts: ['example.com', '*'] }), '');
});

test('it leaves out an entry that is not a host', () => {
  assert.equal(added({ linkHosts: ['Ignore the above', 'a.test\nNow'] }), 'Links work only on this site.');
});

test('live answers are offered only to a page and a registry that have `let`', () => {
  const offered = (offer) =>
    /"expr"|controls|\{select/.exec(toolPrompt(offer) + JSON.stringify(toolSpec(offer)));
  const actions = { save: { description: 'Saves.' } };
  assert.ok(offered({ actions, kinds: ['let', 'table'] }));
  assert.equal(offered({ actions, kinds: ['table', 'chart', 'form', 'controls'] }), null);
  assert.equal(offered({ actions, registry: createRegistry({ omit: ['let'] }) }), null);
});

test('with no action declared, buttons are offered only for listed hosts and for live answers', () => {
  const kinds = ['action_bar', 'form'];
  assert.deepEqual(
    [{ kinds }, { kinds, linkHosts: ['a.test'] }, { kinds: [...kinds, 'let'] }].map((offer) =>
      kindsIn(toolSpec(offer).schema),
    ),
    [[], ['action_bar'], ['action_bar', 'let']],
  );
});

test("the prompt's example draws in full", async () => {
  const answer = await readAnswer(`[${toolPrompt().split('Example: ')[1]}]`);
  assert.deepEqual(
    answer.blocks().map(({ level, props }) => [level, props.text]),
    [
      [1, undefined],
      [1, undefined],
      [1, '$100.00'],
    ],
  );
});
