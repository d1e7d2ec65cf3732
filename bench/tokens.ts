// Tokens (o200k_base) of the tool, of the OpenUI samples beside their conversions, and of L with data_ref.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getEncoding } from 'js-tiktoken';
import { toolSpec } from '../registry/tool/spec.js';
import { toolPrompt } from '../registry/tool/prompt.js';
import { readAnswer } from '../src/answer/read-answer.js';
import { walkBlocks } from '../src/resolve/resolved.js';
import { answers } from './peers/answers.js';
import { genui } from './peers/encodings.js';
import { convert } from './tokens/convert.js';
import { readOpenui } from './tokens/read-openui.js';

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

// The samples are OpenUI's, so they are kept outside the project.
const samples = process.argv[2] ?? fileURLToPath(new URL('../../shared/openui-samples', import.meta.url));
if (existsSync(samples)) {
  const rows: Record<string, { OpenUI: number; ours: number }> = {};
  const total = { OpenUI: 0, ours: 0 };
  for (const file of readdirSync(samples).filter((name) => name.endsWith('.oui'))) {
    const program = readFileSync(join(samples, file), 'utf8');
    const converted = convert(readOpenui(program));
    if ([...walkBlocks((await readAnswer(converted)).blocks())].some(([{ level }]) => level > 1))
      throw new Error(`The conversion of ${file} degrades.`);
    const row = (rows[file] = { OpenUI: tokens(program), ours: tokens(converted) });
    total.OpenUI += row.OpenUI;
    total.ours += row.ours;
  }
  console.table({ ...rows, total });
} else console.log("To count OpenUI's samples too, name the folder that holds their .oui files.");
