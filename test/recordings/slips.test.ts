import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { toMarkdown } from '../../src/answer/answer-to-markdown.js';
import { allBlocks, read } from '../support/answers.js';

const slips = JSON.parse(readFileSync(new URL('../../../shared/slips.json', import.meta.url), 'utf8'));

/** The blocks that each slip was meant as, where they are not one chart. */
const meant = {
  'single quotes, bare keys': 'card',
  heading: 'text_block',
  'container row': 'columns table stats',
  metric: 'stats',
  button: 'action_bar',
  'lone select': 'controls',
  'card without title': 'card table stats',
  'card with null title': 'card stats',
  'form actions array': 'form',
  'field without label': 'form',
  'field without name': 'form',
  'text_block title': 'text_block',
  'stats title': 'stats',
  'table by column': 'table',
  'component key': 'table',
  'block as a title': 'card',
  'block as text': 'text_block',
  'children on a leaf': 'text_block table',
  'cards as list items': 'list',
  'duplicate id': 'table stats',
};

/** The words and figures in a slip that are for its reader. Markdown leaves out buttons. */
const content =
  /Sales|Jan|Feb|Kettle|Lamp|Revenue|Churn|\$84|2%|Plan|Ships Friday|Hello|Storm|March|Head|Ann|Designer|Month|\b\d{2,}\b/g;

for (const { name, input } of slips) {
  test(`the slip "${name}" loses nothing, however it is chunked`, async () => {
    for (const size of [1, 7, input.length]) {
      const blocks = allBlocks(read(input, { sizes: [size] })).slice(1, -1);
      const drawn = blocks
        .map(({ type, level }) => (level === 1 ? type : `${type} at level ${level}`))
        .join(' ');
      // Nothing tells which of its four numbers were meant as two.
      const isAmbiguous = name === 'thousands comma in numbers';
      assert.equal(drawn, isAmbiguous ? 'chart at level 3' : (meant[name] ?? 'chart'));
    }
    const markdown = await toMarkdown(input);
    const written = input.replace(/"options":\[.*?\]/, '').match(content) ?? [];
    assert.deepEqual(
      written.filter((word) => !markdown.includes(word)),
      [],
    );
  });
}
