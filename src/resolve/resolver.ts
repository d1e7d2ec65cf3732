import type { BlockDefinition, DataSet, RefineContext } from '../../registry/definition.js';
import { looseKind } from '../../registry/names.js';
import type { Reason } from '../../registry/policy.js';
import type { Registry } from '../../registry/registry.js';
import { fieldNamed, type UrlUse } from '../../registry/schema/schema.js';
import { validateBuiltIn } from '../../registry/schema/validate.js';
import {
  followsError,
  isObject,
  isUnfinished,
  originalOf,
  setOriginal,
  unfinishedOf,
  type Json,
  type JsonObject,
} from '../parse/json.js';
import { parseExact, Prose } from '../parse/parser.js';
import { BlockLists, isEvidentBlock, kindKey, type Entry } from './block-list.js';
import { Conformer, type Cursor } from './conform.js';
import { Findings } from './findings.js';
import { Loads } from './loads.js';
import { takeBlocksFromFields, type IsBlock } from './misplaced.js';
import { blockAsText, headingOf, humanize, readable } from './readable.js';
import { emptyBlock, hasFault, type ResolvedBlock } from './resolved.js';

export interface ResolverOptions {
  registry: Registry;
  findData(name: string): DataSet | undefined;
  allowsUrl(use: UrlUse, url: string): boolean;
  /** Code that a block was waiting for has loaded, or has failed to. */
  onLoad?: (() => void) | undefined;
}

interface Memo {
  block: ResolvedBlock;
  /** Set when the block rests on a data set or on code that has not loaded: the revision for which it holds. */
  revision?: number | undefined;
}

/** Every block takes a title. One whose schema has no field for it leaves it to its slot. */
function titleOf({ title }: JsonObject, drawnBy: BlockDefinition | undefined): string | undefined {
  if (!title || !drawnBy || fieldNamed(drawnBy.schema, 'title')) return undefined;
  return typeof title === 'object' && isUnfinished(title) ? undefined : readable(title);
}

/** Turns each block's JSON, whole or not, into what its slot shows. A finished block is resolved once. */
export class Resolver {
  /** Nothing more will come: what is unfinished was cut. */
  final = false;
  /** Raise it when the data sets or `final` change. */
  revision = 0;
  readonly lists: BlockLists;
  readonly loads = new Loads(() => {
    this.revision++;
    this.options.onLoad?.();
  });
  readonly #cursors = new WeakMap<Json[], Cursor>();
  readonly #memos = new WeakMap<object, Memo>();
  readonly #reshaped = new WeakMap<JsonObject, JsonObject>();
  readonly #isBlock: IsBlock = (value, key) => isEvidentBlock(value, this.options.registry, key);
  /** Counts the uses of anything that a later revision may change. */
  #dependencies = 0;

  constructor(readonly options: ResolverOptions) {
    this.lists = new BlockLists(options.registry);
  }

  list(entries: readonly Entry[], depth = 1): ResolvedBlock[] {
    const blocks: ResolvedBlock[] = [];
    for (const entry of entries) {
      const block = this.#entry(entry, depth);
      if (block) blocks.push(block);
      for (const found of block?.misplaced ?? []) blocks.push(found);
    }
    return blocks;
  }

  /** A block for Markdown that came outside any block. `owner` stands for it from call to call. */
  prose(owner: object, text: string, open: boolean): ResolvedBlock {
    const state = open && !this.final ? 'filling' : 'done';
    const last = this.#memos.get(owner)?.block;
    if (last?.state === state && last.props.text === text) return last;
    const drawnBy = this.options.registry.find('text_block');
    const drawn = drawnBy ? { drawnBy, height: drawnBy.height } : { text };
    const block: ResolvedBlock = {
      ...emptyBlock,
      type: 'text_block',
      known: true,
      level: 1,
      state,
      props: { text },
      ...drawn,
    };
    this.#memos.set(owner, { block });
    return block;
  }

  /** A finished block in the shape that its schema describes, if its definition knows the slip. Else `raw`. */
  reshape(raw: JsonObject): JsonObject {
    if (isUnfinished(raw)) return raw;
    const { definition, name } = this.#kindOf(raw);
    if (!definition?.reshape) return raw;
    if (!this.#reshaped.has(raw)) {
      const fields = definition.reshape(raw, name) as JsonObject | undefined;
      const { id, when, fallback_text } = raw;
      const common = Object.entries({ id, when, fallback_text }).filter(([, value]) => value !== undefined);
      const block = fields && {
        ...(Object.fromEntries(common) as JsonObject),
        ...fields,
        type: definition.kind,
      };
      this.#reshaped.set(raw, block ? setOriginal(block, originalOf(raw) ?? raw) : raw);
    }
    return this.#reshaped.get(raw)!;
  }

  /** `name` is the kind or alias that the model wrote, in its loose form. */
  #kindOf(raw: JsonObject): { definition: BlockDefinition | undefined; name: string } {
    const key = kindKey(raw);
    const written = key ? (raw[key] as string) : '';
    const listed = this.options.registry.find(written);
    return { definition: listed?.whole?.value ?? listed, name: looseKind(written) };
  }

  #entry(entry: Entry, depth: number): ResolvedBlock | undefined {
    if (entry instanceof Prose)
      return /[\p{L}\p{N}]/u.test(entry.text) ? this.prose(entry, entry.text, false) : undefined;
    if (!isObject(entry)) {
      const { decodeStrings } = this.options.registry.policy;
      const decoded = typeof entry === 'string' && decodeStrings ? parseExact(entry) : undefined;
      if (isObject(decoded)) return { ...this.#block(decoded, depth), repairs: 1 };
      const text = readable(entry);
      return text ? { ...emptyBlock, text, raw: entry, faults: [{ reason: 'unknown-kind' }] } : undefined;
    }

    let memo = this.#memos.get(entry);
    if (!memo || (memo.revision ?? this.revision) !== this.revision) {
      const before = this.#dependencies;
      memo = { block: this.#block(entry, followsError(entry) ? 1 : depth) };
      if (this.#dependencies > before) memo.revision = this.revision;
      if (!unfinishedOf(entry)?.open) this.#memos.set(entry, memo);
    } else if (memo.revision !== undefined) this.#dependencies++;
    const { block } = memo;
    if (block.type || block.text || block.misplaced.length || hasFault(block, 'cut')) return block;
    // Stray punctuation gets no slot, and a new block gets one only if its kind turns out to come late.
    const { open, partial } = unfinishedOf(entry) ?? {};
    const kindIsLate =
      Object.keys(entry).length > 0 || (partial && !/^(type|component|name)$/.test(partial.key));
    return open && kindIsLate ? block : undefined;
  }

  #block(written: JsonObject, depth: number): ResolvedBlock {
    const { registry } = this.options;
    const raw = this.reshape(written);
    const key = kindKey(raw);
    const { definition, name } = this.#kindOf(raw);
    const state = unfinishedOf(raw);
    const arriving = !!state?.open && !this.final;
    const base: ResolvedBlock = {
      ...emptyBlock,
      type: definition?.kind ?? (key ? (raw[key] as string) : ''),
      known: !!definition,
      id: typeof raw.id === 'string' || typeof raw.id === 'number' ? String(raw.id) || undefined : undefined,
      height: definition?.height ?? registry.policy.defaultHeight,
      raw: originalOf(raw) ?? raw,
    };
    const isAlias = !!definition && name !== looseKind(definition.kind);
    // It would be drawn as one thing, and turn into another at its end.
    if (arriving && isAlias && definition.reshape?.(raw, name))
      return { ...base, state: 'reserved', level: 1 };

    const findings = new Findings();
    if (isAlias || originalOf(raw) || key === 'component') findings.repairs++;
    if (state && !arriving)
      findings.note(state.open && state.unparsed === undefined ? 'cut' : 'syntax-error');
    // A live answer's resolver takes the condition away, so this block is drawn without the evaluator.
    if (raw.when && typeof raw.when === 'string' && !definition?.schema.properties?.when)
      findings.note('compute-failed');
    let drawn: Partial<ResolvedBlock> | undefined;
    if (!definition) {
      if (key || !state) findings.note('unknown-kind');
    } else if (depth > registry.policy.maxDepth) findings.note('too-deep');
    else if (!definition.whole) drawn = this.#draw(definition, raw, depth, arriving, findings);
    else {
      this.#dependencies++;
      if (this.loads.waitFor(definition.whole))
        return { ...base, state: 'reserved', loading: true, level: 1 };
      findings.note('element-failed');
    }

    const waiting = arriving || (hasFault(findings, 'data-missing') && !this.final);
    if (!drawn && waiting) return { ...base, state: 'reserved', level: 1 };
    const { faults, unknownFields, repairs, leftovers } = findings;
    const result = { ...base, faults, unknownFields, repairs };
    // After a syntax error, a missing bracket may have put misplaced blocks deeper than was meant.
    const misplacedDepth = state && !arriving ? 1 : depth;
    if (!drawn && !hasFault(findings, 'data-missing'))
      return this.#asText(result, raw, definition, misplacedDepth);
    const misplaced = this.list(findings.misplaced, misplacedDepth);
    if (!drawn) return { ...result, misplaced, level: 2, text: headingOf(raw, definition!.schema) };
    return {
      ...result,
      misplaced,
      state: arriving ? 'filling' : 'done',
      level: faults.length ? 2 : 1,
      // Leftovers wait for the end of the block, or each new row would push them down.
      text: arriving ? '' : leftovers,
      title: titleOf(raw, drawn.drawnBy),
      ...drawn,
    };
  }

  /** Level 3. Valid blocks inside it are drawn after it, unless it is there for being too deep. */
  #asText(
    block: ResolvedBlock,
    raw: JsonObject,
    definition: BlockDefinition | undefined,
    depth: number,
  ): ResolvedBlock {
    const found: JsonObject[] = [];
    const own = hasFault(block, 'too-deep') ? raw : takeBlocksFromFields(raw, this.#isBlock, found);
    const key = kindKey(raw);
    // An unknown block's `name` may be content.
    const text = blockAsText(own, definition?.schema, definition || key !== 'name' ? key : 'type');
    const isDamaged = isUnfinished(raw);
    if (found.length)
      return { ...block, text, hidden: !text && !isDamaged, misplaced: this.list(found, depth) };
    return { ...block, text: text || (definition || isDamaged ? '' : humanize(block.type)) };
  }

  #draw(
    definition: BlockDefinition,
    raw: JsonObject,
    depth: number,
    arriving: boolean,
    findings: Findings,
  ): Partial<ResolvedBlock> | undefined {
    const { registry, allowsUrl } = this.options;
    const { validate = validateBuiltIn } = definition;
    const conformer = new Conformer({
      validate,
      allowsUrl,
      cursors: this.#cursors,
      isBlock: this.#isBlock,
      decodeStrings: registry.policy.decodeStrings,
      final: !arriving,
    });
    const { props: fields, complete } = conformer.fields(definition.schema, raw);
    findings.absorb(conformer.findings);

    const flag = (reason: Reason, field?: string, message?: string): void =>
      findings.note(reason, field, message);
    let data: DataSet | undefined;
    for (const name in fields) {
      const { role, inline = '' } = definition.schema.properties?.[name] ?? {};
      if (role !== 'data') continue;
      this.#dependencies++;
      data = this.options.findData(fields[name] as string);
      // Drawn with no rows, it would say that there are none.
      if (data?.remote && !definition.readsRemoteSets)
        return void findings.note(
          'data-missing',
          name,
          'Its rows stay on the server. Give the block a query() of it.',
        );
      if (!data && !fields[inline]) return void flag('data-missing', name);
    }
    const context: RefineContext = { whole: !arriving, data, raw, faults: findings.faults, flag };
    const fits = complete && (arriving || validate(definition.schema, fields) || findings.lists.length > 0);
    if (complete && !fits) flag('invalid-field');
    const props = fits
      ? definition.refine
        ? definition.refine(fields as never, context)
        : fields
      : undefined;

    if (!props) {
      const simpler = !arriving && (definition.simplify?.(context) as JsonObject | undefined);
      const standIn = simpler && this.#block(simpler, depth);
      if (standIn && standIn.loading) return { state: 'reserved', loading: true };
      if (!standIn || !standIn.drawnBy) return undefined;
      flag('cannot-draw');
      return { drawnBy: standIn.drawnBy, props: standIn.props, literal: standIn.literal, text: standIn.text };
    }

    const children: ResolvedBlock[] = [];
    const childSlots: string[] = [];
    for (const { holder, key, slot } of findings.lists) {
      if (typeof holder[key] === 'string') findings.repairs++;
      for (const child of this.list(this.lists.at(holder, key), depth + 1)) {
        children.push(child);
        childSlots.push(slot);
      }
    }
    const literal = data && new Set(Object.values(props).filter(Array.isArray));
    return { drawnBy: definition, props, literal, children, childSlots };
  }
}
