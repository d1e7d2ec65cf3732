import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ReplyText } from '../../../src/adapters/reply-text.js';

const input = '{"blocks":[{"type":"card","title":"A \\"}\\" sign"}]}';
const call = `{"name": "generateUI", "arguments": ${input}}`;

/** What the reader is left with, and each call's input between `«` and `»`. */
function outcome(text, size, habits?) {
  const reply = new ReplyText(habits);
  const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
  let shown = '';
  for (const { type, delta } of [...pieces.flatMap((piece) => reply.write(piece)), ...reply.flush()]) {
    if (type === 'rewind') shown = '';
    else if (type === 'tool_start') shown += '«»';
    else if (type === 'tool_input') shown = `${shown.slice(0, -1)}${delta}»`;
    else shown += delta ?? '';
  }
  return shown.replace(/«\s+/g, '«');
}

const cases = {
  'a bare call': [call, `«${input}»`],
  'a call in tags, between words': [`Here.<tool_call>\n${call}\n</tool_call>Enjoy`, `Here.«${input}»Enjoy`],
  'a fenced call': [`Here:\n\`\`\`json\n${call}\n\`\`\`\nEnjoy`, `Here:\n«${input}»\nEnjoy`],
  "Mistral's call": [`[TOOL_CALLS][${call}]`, `«${input}»`],
  "Llama's call": [`{"type":"function","name":"generateUI","parameters":${input}}`, `«${input}»`],
  'two calls': [`${call}\n${call}`, `«${input}»«${input}»`],
  'a call of another tool': ['<tool_call>{"name": "wipe", "arguments": {}}</tool_call>'],
  'a call that is talked about': [`Send ${call} or \`<tool_call>\`.`],
  'code and JSON': ['```js\n[1, 2]\n```\n{"name": "Ann"}\n  {\n<b>[a]</b> <tool_c'],
  'reasoning in [THINK]': ['[THINK]Hm [1][/THINK]Hello [THINK]', 'Hello [THINK]'],
  'reasoning with a lone closing tag': [`Hm.\n${call}\nNo.\n</think>Hello`, 'Hello'],
  'a closing tag that is talked about': ['It ends with </think> as in:\n</think>'],
  'a closing tag in code': ['Like this:\n```\nHm.\n</think>\n```'],
};

for (const [name, [text, expected = text]] of Object.entries(cases)) {
  test(`${name}, however it is cut`, () => {
    for (const size of [1, 2, 7, 1000]) assert.equal(outcome(text, size), expected, `in pieces of ${size}`);
  });
}

test('a model that was expected to reason first, and did not, loses nothing', () => {
  const habits = { beginsThinking: true };
  assert.deepEqual([outcome('Hello', 2, habits), habits.beginsThinking], ['Hello', false]);
});
