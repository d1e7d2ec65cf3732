import { Lazy } from '../../registry/lazy.js';
import type { Schema } from '../../registry/schema/schema.js';
import { dayAt } from '../data/clock.js';
import { systemTimeZone } from '../data/time-zone.js';
import { isObject, type JsonObject } from '../parse/json.js';
import type { Entry } from '../resolve/block-list.js';
import type { LiveStatus, Selection } from '../resolve/live-status.js';
import { hasContent, headingOf } from '../resolve/readable.js';
import { emptyBlock, type ResolvedBlock } from '../resolve/resolved.js';
import { Resolver, type ResolverOptions } from '../resolve/resolver.js';
import { KnownAddresses } from './addresses.js';
import { Binder } from './binder.js';
import { actionText, Binding } from './binding.js';
import { Declarations } from './declarations.js';
import { cleared, ComputedDefaults } from './defaults.js';
import { Absence } from './language/outcome.js';
import { context } from './language/run.js';
import { dash } from './language/values.js';
import { literalsOf } from './literals.js';
import { summarize } from './report.js';
import type { RequestOptions, Requests } from './requests.js';
import { Scope } from './scope.js';
import { PickTracker, Selectable } from './selection.js';
import type { Surroundings } from './surroundings.js';
import { BlockReader } from './syntax.js';

export interface LiveOptions extends RequestOptions {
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
  /** The names that were given last. */
  readonly latestInputs: readonly string[];
  readonly locale: string;
  readonly timeZone: string | undefined;
  /** When it was made, if the page or a server has said. */
  readonly madeAt: number | undefined;
  blocks(): readonly ResolvedBlock[];
}

/** Dropping a pick may drop another, or reset a field, and each takes a pass. This ends such a chain. */
const maxPasses = 6;

/** The resolver of an answer that has expressions. It binds each block, and then resolves it as any other. */
export class LiveResolver extends Resolver {
  readonly declarations: Declarations;
  readonly scope: Scope;
  readonly #binder: Binder;
  readonly #defaults: ComputedDefaults;
  readonly #picks = new PickTracker();
  readonly #addresses = new KnownAddresses(() => ({
    entries: this.#entries,
    sets: [...this.scope.setsRead.values(), ...this.requests.sets],
  }));
  readonly #annotated = new WeakMap<object, ResolvedBlock>();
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
    const ownZone = systemTimeZone();
    const surroundings: Surroundings = {
      input: (name) => this.#input(name),
      findData: (name) => options.findData(name) && (withheld?.(name) ? 'withheld' : options.findData(name)),
      locale: () => host.locale,
      timeZone: () => host.timeZone ?? ownZone,
      waitsFor: (code) => this.loads.waitFor(code),
      today: () => this.#today(),
      isFinal: () => this.final && this.declarations.complete,
      checking: timeSlice !== undefined,
    };
    const reader = new BlockReader(this);
    this.declarations = new Declarations(reader);
    this.scope = new Scope(this.declarations, surroundings, live, () => {
      this.revision++;
      options.onLoad?.();
    });
    this.#binder = new Binder(reader, this.scope, this.declarations, surroundings);
    this.#defaults = new ComputedDefaults(this.declarations, this.scope.inputs);
  }

  /** What each field that shows holds, each pick, and the state that buttons have set. */
  get values(): Record<string, unknown> {
    const entries = [...this.declarations.byName.keys()].flatMap((name) => {
      const value = this.#valueOf(name);
      return value === undefined ? [] : [[name, value]];
    });
    return Object.fromEntries(entries) as Record<string, unknown>;
  }

  get requests(): Requests {
    return this.scope.requests;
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
    // Fix the day now: a block that reads today() may stay hidden until tomorrow.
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
      for (const name of this.#defaults.outdated(this.host.inputs, this.host.latestInputs))
        this.#setInput(name, cleared());
    } while (inputs !== this.host.inputs && ++passes < maxPasses);
    this.#defaults.remember(this.host.inputs);
    this.requests.flush();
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
      return block ? [binding.basis.length ? this.#annotate(block, binding) : block, ...misplaced] : [];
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

  #valueOf(name: string): unknown {
    const given = this.#input(name);
    const selection = this.declarations.of(name, 'selection').at(-1);
    if (selection) return given ?? (selection.multiple ? [] : null);
    try {
      if (this.declarations.of(name, 'fields').length) return this.scope.inputs.entered(name)?.value;
    } catch (error) {
      if (error instanceof Absence) return undefined;
      throw error;
    }
    return this.declarations.of(name, 'state').length ? given : undefined;
  }

  #setInput(name: string, value: unknown): void {
    this.host.inputs = { ...this.host.inputs, [name]: value };
  }

  /** The day on which the answer was made. If no server said when, it is kept among the inputs, to be stored. */
  #today(): string {
    const dayOf = (time: number): string => dayAt(time, this.host.timeZone);
    const madeAt = new Date(this.host.madeAt ?? NaN).getTime();
    if (!Number.isNaN(madeAt)) return dayOf(madeAt);
    if (!/^\d{4}-\d\d-\d\d$/.test(`${this.#input(context.today)}`))
      this.#setInput(context.today, dayOf(Date.now()));
    return this.#input(context.today) as string;
  }

  /** A block that is hidden, or that waits for a name. One that has begun to fill stays as it is while it waits. */
  #absent(binding: Binding): ResolvedBlock {
    const { raw, definition, state } = binding;
    const last = this.#lastDrawn.get(raw);
    if (state === 'waiting' && last?.state === 'filling') return last;
    if (!this.#annotated.has(binding)) {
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
      this.#annotated.set(
        binding,
        state === 'hidden' ? { ...named, hidden: true } : { ...named, height, state: 'reserved' },
      );
    }
    return this.#annotated.get(binding)!;
  }

  /** Adds what only the binding knows to a resolved block. */
  #annotate(block: ResolvedBlock, binding: Binding): ResolvedBlock {
    const known = this.#annotated.get(block);
    if (known) return known;
    const { raw, definition, inputs, conditionalFields, hiddenFields, incomplete, computed } = binding;
    const done = block.state === 'done';
    const live: LiveStatus = {
      inputs,
      conditionalFields,
      hiddenFields,
      incomplete,
      computedParams: (action) =>
        binding.actions.size ? binding.actions.get(actionText(action)) : undefined,
      selection: this.#selection(block, binding),
      stale: binding.stale,
      requests: [...binding.requests].flatMap((text) => this.requests.describe(text) ?? []),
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
    const annotated: ResolvedBlock = {
      ...block,
      ...content,
      raw: block.raw === binding.json ? raw : block.raw,
      level,
      faults,
      live,
      literal,
    };
    this.#annotated.set(block, annotated);
    if (annotated.drawnBy) this.#lastDrawn.set(raw, annotated);
    return annotated;
  }

  /** Gives each pick its row's present figures, and drops one whose row is no longer offered. */
  #selection({ drawnBy, props, state }: ResolvedBlock, binding: Binding): Selection | undefined {
    const { selection: name, definition, dataName } = binding;
    if (name === undefined || state !== 'done' || !definition?.choices) return undefined;
    // A block that has no rows left is not drawn, and offers nothing.
    if (drawnBy !== definition && !binding.sparse) return undefined;
    const data = dataName === undefined ? undefined : this.options.findData(dataName);
    const choices = (drawnBy === definition && definition.choices(props as never, data)) || [];
    const list = 'rows' in choices ? choices.rows : choices;
    const field = Object.keys(props).find((key) => props[key] === list) ?? '';
    const selectable = new Selectable(choices, data ? binding.dataSource : binding.sources.get(field));

    const multiple = !!this.declarations.of(name, 'selection').at(-1)?.multiple;
    const given = this.#input(name) ?? (multiple ? [] : null);
    const places = this.#picks.locate(name, multiple && Array.isArray(given) ? given : [given], selectable);
    const picks = places.map(selectable.valueAt);
    const current = multiple ? picks : (picks[0] ?? null);
    // Rows that are only a sample, or that failed, say nothing of the pick.
    const hasAllRows = this.#timeSlice === undefined && !binding.faults.length;
    if (hasAllRows && JSON.stringify(current) !== JSON.stringify(given)) this.#setInput(name, current);
    return { name, multiple, places, valueAt: selectable.valueAt };
  }
}

/** Goes on from where `resolver` is. */
export const takeOver = (resolver: Resolver, host: LiveHost, options: LiveOptions): LiveResolver =>
  new LiveResolver(resolver, host, options);

function isDrawn({ drawnBy, props, children }: ResolvedBlock, kind: string, schema: Schema): boolean {
  return drawnBy?.kind === kind && (!!drawnBy.validate || children.length > 0 || hasContent(props, schema));
}
