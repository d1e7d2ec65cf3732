// Tokens (o200k_base) of the tool, of the OpenUI samples beside their conversions, and of L with data_ref.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { getEncoding } from 'js-tiktoken';
import { toolPrompt, toolSpec } from '../registry/tool.js';
import { readAnswer } from '../src/answer.js';
import { walkBlocks } from '../src/resolve/resolved.js';
import { answers } from './peers/answers.js';
import { genui } from './peers/encodings.js';

const encoding = getEncoding('o200k_base');
const tokens = (text: string): number => encoding.encode(text).length;

const offer = {
  actions: { save: { description: 'Saves.' } },
  data: { plans: { headers: answers.L.content.headers } },
};
console.table({
  'tool schema and prompt, all blocks': tokens(JSON.stringify(toolSpec(offer)) + toolPrompt(offer)),
  'L, rows typed out': tokens(genui(answers.L.content)),
  'L, with data_ref': tokens(JSON.stringify({ blocks: [{ type: 'table', data_ref: 'plans' }] })),
});

// The samples are OpenUI's, so they and their conversions are kept outside the project.
const shared = new URL('../../shared/', import.meta.url);
if (existsSync(new URL('openui-converted', shared))) {
  const rows: Record<string, { OpenUI: number; ours: number }> = {};
  const total = { OpenUI: 0, ours: 0 };
  for (const file of readdirSync(new URL('openui-samples', shared)).filter((name) => name.endsWith('.oui'))) {
    const name = file.replace('.oui', '');
    const read = (path: string): string => readFileSync(new URL(path, shared), 'utf8');
    const converted = JSON.stringify(JSON.parse(read(`openui-converted/${name}.json`)));
    if ([...walkBlocks((await readAnswer(converted)).blocks())].some(([{ level }]) => level > 1))
      throw new Error(`The conversion of ${name} degrades.`);
    const row = (rows[name] = { OpenUI: tokens(read(`openui-samples/${file}`)), ours: tokens(converted) });
    total.OpenUI += row.OpenUI;
    total.ours += row.ours;
  }
  console.table({ ...rows, total });
} else console.log('../shared/openui-converted is missing, so the samples are left out.');
