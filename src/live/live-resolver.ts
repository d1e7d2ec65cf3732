import { Lazy } from '../../registry/lazy.js';
import type { Schema } from '../../registry/schema/schema.js';
import { isObject, type JsonObject } from '../parse/json.js';
import type { Entry } from '../resolve/block-list.js';
import { hasContent, headingOf } from '../resolve/readable.js';
import { emptyBlock, type LiveStatus, type ResolvedBlock } from '../resolve/resolved.js';
import { Resolver, type ResolverOptions } from '../resolve/resolver.js';
import { KnownAddresses } from './addresses.js';
import { Binder } from './binder.js';
import { Binding } from './binding.js';
import { Declarations } from './declarations.js';
import { Absence } from './language/outcome.js';
import { context } from './language/run.js';
import { dash } from './language/values.js';
import { literalsOf } from './literals.js';
import { localDay } from './local-day.js';
import { summarize } from './report.js';
import { Scope, type Surroundings } from './scope.js';
import { Selectable } from './selection.js';
import { BlockReader } from './syntax.js';

export interface LiveOptions {
  /** @internal Data sets that exist, but whose rows are not at hand. What is computed from them is left blank. */
  withheld?: ((name: string) => boolean) | undefined;
  /**
   * @internal For a server, which only checks an answer: the milliseconds after which evaluation yields to other
   * work. Only the start of each computed list is read then.
   */
  timeSlice?: number | undefined;
}

/** The answer that is resolved. */
export interface LiveHost {
  /** What the reader or the page has given, by name. It is replaced and never changed. */
  inputs: Readonly<Record<string, unknown>>;
  readonly locale: string;
  /** `at` is when a server made it. */
  readonly start: { at?: number } | undefined;
  blocks(): readonly ResolvedBlock[];
}

/** A pick that is no longer on offer is dropped, which may take away another's. This ends such a chain. */
const mostPasses = 4;

/** The resolver of an answer that has expressions. It binds each block, and then resolves it as any other. */
export class LiveResolver extends Resolver {
  readonly declarations: Declarations;
  readonly scope: Scope;
  readonly #binder: Binder;
  readonly #addresses = new KnownAddresses(() => ({
    entries: this.#entries,
    sets: this.scope.setsRead.values(),
  }));
  readonly #dressed = new WeakMap<object, ResolvedBlock>();
  readonly #lastDrawn = new WeakMap<JsonObject, ResolvedBlock>();
  readonly #timeSlice: number | undefined;
  /** The outermost blocks, as the model wrote them. */
  #entries: Entry[] = [];
  #collecting = false;
  /** The block that is being resolved. */
  #current: Binding | undefined;
  #budgetFor: unknown[] = [];

  constructor(
    { options, final, revision }: Resolver,
    private readonly host: LiveHost,
    live: LiveOptions,
  ) {
    const { withheld, timeSlice } = live;
    const own: ResolverOptions = {
      ...options,
      findData: (name) => this.#current?.data ?? options.findData(name),
      allowsUrl: (use, url) =>
        (!this.#current?.computed || this.#addresses.has(url)) && options.allowsUrl(use, url),
    };
    super(own);
    this.final = final;
    this.revision = revision + 1;
    this.#timeSlice = timeSlice;
    const surroundings: Surroundings = {
      input: (name) => this.#input(name),
      findData: (name) => options.findData(name) && (withheld?.(name) ? 'withheld' : options.findData(name)),
      locale: () => host.locale,
      today: () => this.#today(),
      isFinal: () => this.final && this.declarations.complete,
      checking: timeSlice !== undefined,
    };
    const reader = new BlockReader(this);
    this.declarations = new Declarations(reader);
    this.scope = new Scope(this.declarations, surroundings);
    this.#binder = new Binder(reader, this.scope, this.declarations, surroundings);
  }

  /** What each field that shows holds, and each pick. */
  get values(): Record<string, unknown> {
    const entries = [...this.declarations.byName].flatMap(([name, declarations]) => {
      if (declarations.some(({ role }) => role === 'selection')) return [[name, this.#input(name) ?? null]];
      try {
        const entered = this.scope.entered(name);
        return entered ? [[name, entered.value]] : [];
      } catch (error) {
        if (error instanceof Absence) return [];
        throw error;
      }
    });
    return Object.fromEntries(entries) as Record<string, unknown>;
  }

  /** The inputs and the computed figures, in short. */
  summarize(): string {
    return summarize(this, this.host.blocks());
  }

  /** Runs `resolve` over the whole answer twice. The first run only finds its names, which may come after their use. */
  read<T>(resolve: () => T): T {
    this.#entries = [];
    this.#collecting = true;
    resolve();
    this.#collecting = false;
    this.declarations.read(this.#entries);
    // Now, as a block that asks for the day may first show on a later one.
    this.#today();

    const { budget } = this.scope.evaluator;
    if (this.#timeSlice !== undefined) budget.startSlice(this.#timeSlice);
    else this.#refillBudget();
    let reading: T;
    let inputs: unknown;
    let passes = 0;
    do {
      inputs = this.host.inputs;
      this.scope.reset();
      reading = resolve();
    } while (inputs !== this.host.inputs && ++passes < mostPasses);
    if (budget.interrupted)
      this.loads.waitFor(new Lazy(() => new Promise((resume) => setTimeout(resume, 0, true))));
    return reading;
  }

  override list(entries: readonly Entry[], depth = 1): ResolvedBlock[] {
    if (this.#collecting) {
      for (const entry of entries) this.#entries.push(entry);
      return [];
    }
    const outer = this.#current;
    const blocks = (outer ? entries : this.#binder.entries(entries)).flatMap((entry) => {
      const binding = this.#binder.bindingOf(entry) ?? this.#computedBlock(entry);
      if (binding.state !== 'shown') return this.#absent(binding);
      this.#current = binding;
      const [block, ...misplaced] = super.list([entry], depth);
      return block ? [binding.basis.length ? this.#dress(block, binding) : block, ...misplaced] : [];
    });
    this.#current = outer;
    return blocks;
  }

  /** Nothing in a block that came out of an expression is evaluated in its turn, as data may have put it there. */
  #computedBlock(entry: Entry): Binding {
    const binding = new Binding(isObject(entry) ? (entry as JsonObject) : {}, undefined);
    binding.basis.push((binding.computed = true));
    if (binding.raw.when === false) binding.state = 'hidden';
    return binding;
  }

  /** The steps are for one state of the inputs and the data, however many frames the answer takes to arrive. */
  #refillBudget(): void {
    const basis = [this.host.inputs, this.host.locale, this.revision];
    if (basis.some((part, at) => part !== this.#budgetFor[at])) this.scope.evaluator.budget.refill();
    this.#budgetFor = basis;
  }

  #input(name: string): unknown {
    return Object.hasOwn(this.host.inputs, name) ? this.host.inputs[name] : undefined;
  }

  #setInput(name: string, value: unknown): void {
    this.host.inputs = { ...this.host.inputs, [name]: value };
  }

  /** Without a server's word for it, the day is kept among the inputs, so that it is stored with them. */
  #today(): string {
    const stamped = localDay(new Date(this.host.start?.at ?? NaN));
    if (stamped) return stamped;
    if (!/^\d{4}-\d\d-\d\d$/.test(`${this.#input(context.today)}`))
      this.#setInput(context.today, localDay(new Date()));
    return this.#input(context.today) as string;
  }

  /** A block that is hidden, or that waits for a name. One that has begun to fill stays as it is while it waits. */
  #absent(binding: Binding): ResolvedBlock {
    const { raw, definition, state } = binding;
    const last = this.#lastDrawn.get(raw);
    if (state === 'waiting' && last?.state === 'filling') return last;
    if (!this.#dressed.has(binding)) {
      const id =
        typeof raw.id === 'string' || typeof raw.id === 'number' ? `${raw.id}` || undefined : undefined;
      const named = {
        ...emptyBlock,
        raw,
        id,
        type: definition?.kind ?? '',
        known: !!definition,
        level: 1 as const,
      };
      const height = definition?.height ?? this.options.registry.policy.defaultHeight;
      this.#dressed.set(
        binding,
        state === 'hidden' ? { ...named, hidden: true } : { ...named, height, state: 'reserved' },
      );
    }
    return this.#dressed.get(binding)!;
  }

  /** Adds what only the binding knows to a resolved block. */
  #dress(block: ResolvedBlock, binding: Binding): ResolvedBlock {
    const known = this.#dressed.get(block);
    if (known) return known;
    const { raw, definition, inputs, hiddenFields, incomplete, computed } = binding;
    const done = block.state === 'done';
    const live: LiveStatus = {
      inputs,
      hiddenFields,
      incomplete,
      selection: this.#selection(block, binding),
      vouchesFor: computed ? this.#addresses.has : undefined,
    };
    // No rows, or no figures yet, are no fault of the block's.
    const isEmpty =
      done && binding.sparse && definition && !isDrawn(block, definition.kind, definition.schema);
    const faults = [...(isEmpty ? [] : block.faults), ...(done ? binding.faults : [])];
    const level = isEmpty || block.level < 3 ? (faults.length ? 2 : 1) : 3;
    const text =
      isEmpty && `${headingOf({ ...binding.json, fallback_text: null }, definition.schema)}\n${dash}`.trim();
    const content = text ? { drawnBy: undefined, props: {}, children: [], childSlots: [], text } : undefined;
    const literal = computed ? literalsOf(block, binding) : block.literal;
    const dressed: ResolvedBlock = {
      ...block,
      ...content,
      raw: block.raw === binding.json ? raw : block.raw,
      level,
      faults,
      live,
      literal,
    };
    this.#dressed.set(block, dressed);
    if (dressed.drawnBy) this.#lastDrawn.set(raw, dressed);
    return dressed;
  }

  /** Brings the pick up to date with the block, so that no expression reads the figures of a row that has changed. */
  #selection({ drawnBy, props, state }: ResolvedBlock, binding: Binding): LiveStatus['selection'] {
    const { selection: name, definition, dataName } = binding;
    if (name === undefined || state !== 'done' || !definition?.choices || drawnBy !== definition)
      return undefined;
    const data = dataName === undefined ? undefined : this.options.findData(dataName);
    const selectable = new Selectable(definition.choices(props as never, data) ?? []);
    const pick = this.#input(name) ?? null;
    const picked = selectable.find(pick);
    const current = selectable.valueAt(picked);
    // Rows that are only a sample, or that failed, say nothing of the pick.
    const hasAllRows = this.#timeSlice === undefined && !binding.faults.length;
    if (hasAllRows && JSON.stringify(current) !== JSON.stringify(pick)) this.#setInput(name, current);
    return { name, picked, valueAt: selectable.valueAt };
  }
}

/** Goes on from where `resolver` is. */
export const takeOver = (resolver: Resolver, host: LiveHost, options: LiveOptions): LiveResolver =>
  new LiveResolver(resolver, host, options);

function isDrawn({ drawnBy, props, children }: ResolvedBlock, kind: string, schema: Schema): boolean {
  return drawnBy?.kind === kind && (!!drawnBy.validate || children.length > 0 || hasContent(props, schema));
}
