import type { Registry } from '../../../registry/registry.js';
import { isObject, parseJson } from '../../parse/json.js';
import { Prose } from '../../parse/parser.js';
import { createParser, kindKey } from '../../resolve/block-list.js';

/** A file is one answer, or a log with one a line. */
export const layouts = ['answer', 'log'] as const;
export type Layout = (typeof layouts)[number];

const envelopeStart = /\{\s*"(blocks|component|render_contract_version|genui_snapshot)"/;

export const isWire = (text: string): boolean => /^\s*(data|event|id|retry)?:/.test(text);

/** What a piece of text is by itself. An answer counts even if it is cut, broken or has prose before it. */
export function lineKind(line: string, registry: Registry): 'answer' | 'block' | undefined {
  const value = parseJson(line);
  if (typeof value === 'string') return 'answer';
  if (Array.isArray(value))
    return value.some((item) => isObject(item) && kindKey(item)) ? 'answer' : undefined;
  if (!isObject(value)) return envelopeStart.test(line) ? 'answer' : undefined;
  const key = kindKey(value);
  // A logged tool call has a name too.
  const isBlock = key && (registry.find(value[key] as string) || !line.includes('"blocks"'));
  return isBlock ? 'block' : 'answer';
}

function isOneValue(lines: readonly string[], registry: Registry): boolean {
  const parser = createParser(registry);
  parser.write(lines.join('\n'));
  const values = parser.roots.filter((root) => !(root instanceof Prose));
  return !parser.errors && !parser.repairs && values.length === 1;
}

const indentOf = (line: string): number => line.search(/\S/);

/** Judges by `sample`, the first lines that are not blank. `whole` says that the file has no more. */
export function guessLayout(
  sample: readonly string[],
  whole: boolean,
  registry: Registry,
): { layout: Layout; doubtful: boolean } {
  const margin = Math.min(...sample.map(indentOf));
  const kinds = sample.filter((line) => indentOf(line) === margin).map((line) => lineKind(line, registry));
  const answers = kinds.filter((kind) => kind === 'answer').length;
  const blocks = kinds.filter((kind) => kind === 'block').length;

  if (sample.length < 2 || isOneValue(sample, registry)) return { layout: 'answer', doubtful: false };
  // A first line that opens an answer and is followed by its blocks is no log.
  const opensList = kinds[0] === 'answer' && /\[\s*$/.test(sample[0]!);
  if (answers > 1 || (answers && blocks && !opensList)) return { layout: 'log', doubtful: false };
  // An answer may come as one block a line, but not as a thousand of them.
  if (blocks > 1 && !opensList) return { layout: whole ? 'answer' : 'log', doubtful: true };
  const beside = answers === 1 && !opensList && sample.every((line) => /^\s*(\{\s*"|\[\s*\{)/.test(line));
  return { layout: beside ? 'log' : 'answer', doubtful: beside };
}
