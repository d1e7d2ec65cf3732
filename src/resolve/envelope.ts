import type { Registry } from '../../registry/registry.js';
import { isContainer, isObject, unfinishedOf, type Json, type JsonObject } from '../parse/json.js';
import { parseExact, Prose, type Parser, type Root } from '../parse/parser.js';
import { flatten, kindKey, type Entry } from './block-list.js';
import { fallbackText, hasContent, readableLines, readableUnparsed } from './readable.js';
import { separateIds } from './replace.js';
import { emptyBlock, type ResolvedBlock } from './resolved.js';
import type { Resolver } from './resolver.js';

/** One piece of JSON text, in any of the accepted shapes, as a flat list of blocks. */
export interface Opened {
  blocks: ResolvedBlock[];
  id?: string | undefined;
  version?: string | undefined;
  /** How many times blocks had to be decoded from a string. */
  repairs: number;
}

const maxWrappers = 4;
const asString = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? value : undefined;

/** The key under which `object` holds the answer's blocks, if it is an envelope and not a block. */
function listKey(object: JsonObject, registry: Registry): string | undefined {
  const isBlock = (value: Json | undefined): boolean =>
    isObject(value) && !!kindKey(value) && !!registry.find(value[kindKey(value)!] as string);
  if (isBlock(object)) return undefined;
  if ('blocks' in object || unfinishedOf(object)?.partial?.key === 'blocks') return 'blocks';
  const { partial } = unfinishedOf(object) ?? {};
  const tree = partial?.key === 'component' ? partial.text : object.component;
  if (isContainer(tree) || (typeof tree === 'string' && /^\s*[[{]/.test(tree))) return 'component';
  if (typeof object.type === 'string' || unfinishedOf(object)?.open) return undefined;
  // Models rename the list, or wrap the envelope in the tool call.
  return Object.keys(object).find((key) => {
    const value = object[key];
    if (isObject(value) && ('blocks' in value || 'component' in value)) return true;
    return !kindKey(object) && isBlock(Array.isArray(value) ? value[0] : value);
  });
}

/** True for an object that holds an answer's blocks and is no block itself. */
export const isEnvelope = (value: Json | undefined): boolean =>
  isObject(value) && !kindKey(value) && ('blocks' in value || 'component' in value);

/** Prose without the code fence that wrapped the JSON beside it, or without one that is being typed. */
function unfence(text: string, afterJson: boolean, beforeJson: boolean): string {
  const start = afterJson ? /^[\s,\]}]*(`{1,3}(?!\w))?/.exec(text)![0].length : 0;
  const fence = beforeJson ? /(^\s*`{1,2}|\n`{1,2}|```\w*)\s*$/.exec(text.slice(-40))?.[0] : '';
  return text.slice(start, text.length - (fence?.length ?? 0)).trim();
}

/** Resolves all that `parser` has read so far. */
export function openEnvelope(parser: Parser, resolver: Resolver): Opened {
  const { registry } = resolver.options;
  const opened: Opened = { blocks: [], repairs: 0 };
  const envelopes: JsonObject[] = [];
  const add = (entries: Entry[], repair = (blocks: ResolvedBlock[]): ResolvedBlock[] => blocks): void => {
    for (const block of repair(resolver.list(entries))) opened.blocks.push(block);
  };

  const readProse = (prose: Prose, afterJson: boolean, last: boolean, depth: number): void => {
    const growing = last && !resolver.final;
    const text = unfence(prose.text, afterJson, !last || growing);
    const quotedJson = registry.policy.decodeStrings && /^"\s*[[{]/.test(text);
    if (quotedJson && growing) return;
    const decoded = quotedJson && depth < maxWrappers ? parseExact(text) : undefined;
    if (typeof decoded === 'string') {
      opened.repairs++;
      read(resolver.lists.decode(prose, decoded, true), depth + 1);
    } else if (/[^\s,:"`[\]{}]/.test(text)) opened.blocks.push(resolver.prose(prose, text, last));
  };

  const readObject = (object: JsonObject, depth: number): void => {
    const key = depth < maxWrappers ? listKey(object, registry) : undefined;
    const state = unfinishedOf(object);
    if (key) {
      envelopes.push(object);
      if (typeof object[key] === 'string') opened.repairs++;
      const entries = resolver.lists.at(object, key);
      if (Array.isArray(object[key])) add(entries, separateIds);
      else read(entries, depth + 1);
      const text = state?.unparsed && (resolver.final || !state.open) ? readableUnparsed(object) : '';
      if (text) opened.blocks.push({ ...emptyBlock, text, faults: [{ reason: 'syntax-error' }] });
    } else if (
      kindKey(object) ||
      depth ||
      !(state?.open || 'fallback_text' in object || 'render_contract_version' in object)
    ) {
      add([object]);
    } else envelopes.push(object);
  };

  const read = (roots: readonly (Root | Entry)[], depth: number): void =>
    roots.forEach((root, index) => {
      if (root instanceof Prose) readProse(root, index > 0, index === roots.length - 1, depth);
      else if (isObject(root)) readObject(root, depth);
      else if (Array.isArray(root) && isEnvelope(root[0])) read(flatten(root), depth + 1);
      else add(flatten([root]));
    });
  read(parser.roots, 0);

  opened.id = asString(envelopes[0]?.id);
  opened.version = asString(envelopes[0]?.render_contract_version);
  if (resolver.final) opened.blocks = withFallback(opened.blocks, envelopes);
  return opened;
}

function showsSomething({ drawnBy, props, children, text, loading }: ResolvedBlock): boolean {
  if (!drawnBy) return !!text || loading;
  // Only its author knows what a custom block draws.
  return !!drawnBy.validate || !!text || children.length > 0 || hasContent(props, drawnBy.schema);
}

/** When no block can be drawn, the envelope's `fallback_text` leads, else any other text in it. */
function withFallback(blocks: ResolvedBlock[], envelopes: JsonObject[]): ResolvedBlock[] {
  if (blocks.some((block) => block.level < 3 && showsSomething(block))) return blocks;
  const [first, ...rest] = blocks.filter((block) => !block.drawnBy && !block.hidden);
  const otherText = (envelope: JsonObject): string[] => (first ? [] : readableLines(envelope));
  const summary = envelopes.flatMap((envelope) => fallbackText(envelope) || otherText(envelope)).join('\n');
  if (!summary) return first ? [first, ...rest] : [];
  const lead = first ?? { ...emptyBlock, raw: envelopes[0] };
  return [{ ...lead, text: summary === lead.text ? summary : `${summary}\n${lead.text}`.trim() }, ...rest];
}
