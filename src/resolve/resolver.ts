import type { BlockDefinition, DataSet, RefineContext } from '../../registry/definition.js';
import type { Reason } from '../../registry/policy.js';
import type { Registry } from '../../registry/registry.js';
import type { UrlUse } from '../../registry/schema.js';
import { adrift, isObject, unfinished, type JsonObject } from '../parse/json.js';
import { parseExact, Prose } from '../parse/parser.js';
import { blocksAt, isEvidentBlock, kindKey, type Entry } from './block-list.js';
import { Conformer } from './conform.js';
import { Findings } from './findings.js';
import { blockAsText, fallbackText, humanize, readable } from './readable.js';
import { emptyBlock, hasFault, type ResolvedBlock } from './resolved.js';

export interface ResolverOptions {
  registry: Registry;
  findData(name: string): DataSet | undefined;
  allowsUrl(use: UrlUse, url: string): boolean;
}

interface Memo {
  block: ResolvedBlock;
  /** Set when the block rests on a data set: the revision for which it holds. */
  revision?: number | undefined;
}

/** Turns each block's JSON, whole or not, into what its slot shows. A finished block is resolved once. */
export class Resolver {
  /** Nothing more will come: what is unfinished was cut. */
  final = false;
  /** Raise it when the data sets or `final` change. */
  revision = 0;
  /** Every data set that a block has named. */
  readonly dataNames = new Set<string>();
  readonly #memos = new WeakMap<object, Memo>();
  #dataLookups = 0;

  constructor(readonly options: ResolverOptions) {}

  list(entries: readonly Entry[], depth = 1): ResolvedBlock[] {
    const blocks: ResolvedBlock[] = [];
    for (const entry of entries) {
      const block = this.#entry(entry, depth);
      if (block) blocks.push(block);
      for (const stray of block?.strays ?? []) blocks.push(stray);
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
      const lookups = this.#dataLookups;
      memo = { block: this.#block(entry, adrift.has(entry) ? 1 : depth) };
      if (this.#dataLookups > lookups) memo.revision = this.revision;
      if (!unfinished.get(entry)?.open && !this.options.registry.loading) this.#memos.set(entry, memo);
    } else if (memo.revision !== undefined) this.#dataLookups++;
    const { block } = memo;
    if (block.type || block.text || hasFault(block, 'cut')) return block;
    // Stray punctuation gets no slot, and a new block gets one only if its kind turns out to come late.
    const { open, partial } = unfinished.get(entry) ?? {};
    const kindIsLate = Object.keys(entry).length > 0 || (partial && !/^(type|name)$/.test(partial.key));
    return open && kindIsLate ? block : undefined;
  }

  #block(raw: JsonObject, depth: number): ResolvedBlock {
    const { registry } = this.options;
    const key = kindKey(raw);
    const definition = key && registry.find(raw[key] as string);
    const state = unfinished.get(raw);
    const arriving = !!state?.open && !this.final;
    const base: ResolvedBlock = {
      ...emptyBlock,
      type: definition?.kind ?? (key ? (raw[key] as string) : ''),
      known: !!definition,
      id: typeof raw.id === 'string' || typeof raw.id === 'number' ? String(raw.id) || undefined : undefined,
      height: definition?.height ?? registry.policy.defaultHeight,
      raw,
    };

    const findings = new Findings();
    if (state && !arriving) findings.note(state.open && state.residue === undefined ? 'cut' : 'syntax-error');
    let drawn: Partial<ResolvedBlock> | undefined;
    if (!definition) {
      if (key || !state) findings.note('unknown-kind');
    } else if (depth > registry.policy.maxDepth) findings.note('too-deep');
    else if (registry.loading) return { ...base, state: 'reserved', level: 1 };
    else drawn = this.#draw(definition, raw, depth, arriving, findings);

    const waiting = arriving || (hasFault(findings, 'data-missing') && !this.final);
    if (!drawn && waiting) return { ...base, state: 'reserved', level: 1 };
    const { faults, unknownFields, repairs, leftovers } = findings;
    const result = { ...base, faults, unknownFields, repairs, strays: this.list(findings.strays) };
    if (drawn) {
      // Leftovers wait for the end of the block, or each new row would push them down.
      const text = arriving ? '' : leftovers;
      return {
        ...result,
        state: arriving ? 'filling' : 'done',
        level: faults.length ? 2 : 1,
        text,
        ...drawn,
      };
    }
    if (hasFault(findings, 'data-missing')) {
      return { ...result, level: 2, text: fallbackText(raw) || readable(raw.title ?? null) };
    }
    const text = blockAsText(raw, definition ? key : 'type');
    return { ...result, text: text || (definition || state ? '' : humanize(base.type)) };
  }

  #draw(
    definition: BlockDefinition,
    raw: JsonObject,
    depth: number,
    arriving: boolean,
    findings: Findings,
  ): Partial<ResolvedBlock> | undefined {
    const { registry, allowsUrl } = this.options;
    const validate = registry.validatorOf(definition);
    const conformer = new Conformer({
      validate,
      allowsUrl,
      isBlock: (value) => isEvidentBlock(value, registry),
      decodeStrings: registry.policy.decodeStrings,
      final: !arriving,
    });
    const { props: fields, complete } = conformer.fields(definition.schema, raw);
    findings.absorb(conformer.findings);

    const flag = (reason: Reason, field?: string): void => findings.note(reason, field);
    let data: DataSet | undefined;
    if (typeof fields.data_ref === 'string' && definition.refine) {
      this.#dataLookups++;
      this.dataNames.add(fields.data_ref);
      data = this.options.findData(fields.data_ref);
      // Values typed beside the reference can stand in for it.
      if (!data && !fields.rows && !fields.series) return void flag('data-missing', 'data_ref');
      delete fields.data_ref;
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
      if (!standIn || !standIn.drawnBy) return undefined;
      flag('cannot-draw');
      return { drawnBy: standIn.drawnBy, props: standIn.props, text: standIn.text };
    }

    const children: ResolvedBlock[] = [];
    const childSlots: string[] = [];
    for (const { holder, key, slot } of findings.lists) {
      if (typeof holder[key] === 'string') findings.repairs++;
      for (const child of this.list(blocksAt(holder, key, registry), depth + 1)) {
        children.push(child);
        childSlots.push(slot);
      }
    }
    return { drawnBy: definition, props, children, childSlots };
  }
}
