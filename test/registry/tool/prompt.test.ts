import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toolPrompt } from '../../../registry/tool/prompt.js';

const added = (offer) => toolPrompt(offer).replace(toolPrompt(), '').trim();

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
