import type { DataSet } from '../../registry/definition.js';
import { Lazy } from '../../registry/lazy.js';
import type { Registry } from '../../registry/registry.js';
import type { UrlUse } from '../../registry/schema/schema.js';
import type { DataInput } from '../data/data-set.js';
import { isTimeZone } from '../data/time-zone.js';
import type { LiveOptions, LiveResolver } from '../live/live-resolver.js';
import type { Parser, ParserOptions } from '../parse/parser.js';
import { createParser } from '../resolve/block-list.js';
import { openEnvelope, type Opened } from '../resolve/envelope.js';
import { replaceById } from '../resolve/replace.js';
import { emptyBlock, type ResolvedBlock } from '../resolve/resolved.js';
import { Resolver } from '../resolve/resolver.js';
import { isWireEvent, type EventOf, type WireEvent } from '../wire/events.js';
import { failureEvent } from '../wire/failures.js';
import { rewound } from '../wire/rewind.js';

export type Values = Readonly<Record<string, unknown>>;

export interface AnswerOptions extends LiveOptions {
  registry?: Registry | undefined;
  /** Data sets for `data_ref`, beside those that come as events. */
  data?: Readonly<Record<string, DataInput>> | undefined;
  /** The reader's inputs, by name. */
  values?: Values | undefined;
  /** By default every link and image is allowed: only a page knows its own policy. */
  allowsUrl?: ((use: UrlUse, url: string) => boolean) | undefined;
  /** The zone in which instants are shown, unless the answer has its own. By default, this machine's. */
  timeZone?: string | undefined;
  /** @internal Told of each string member of the input as soon as it is whole. */
  onString?: ParserOptions['onString'];
  /** @internal Told of each data set that a block asks for and that is not at hand. */
  onMissingData?: ((name: string) => void) | undefined;
  /** @internal Code that a block was waiting for has loaded, or has failed to. */
  onLoad?: (() => void) | undefined;
}

/** A run of the answer that came from one source. A tool call that others interrupt makes several. */
type Part =
  | { text: string }
  | { reserve: EventOf<'reserve'> }
  | { parser: Parser; fills?: string; from: number; to?: number };

/** What all that has arrived amounts to. */
interface Reading {
  blocks: readonly ResolvedBlock[];
  /** The stamp in the envelope, if there is one. */
  id?: string | undefined;
  version?: string | undefined;
  repairs: number;
  parseFailed: boolean;
}

const dataCode = /* @__PURE__ */ new Lazy(() => import('../data/data-set.js'));
const liveCode = /* @__PURE__ */ new Lazy(() => import('../live/live-resolver.js'));
/**
 * Tells from the raw text that an answer needs the evaluator. The parsed values would tell too late: blocks that were
 * sent as a JSON string are decoded only while they are resolved, and would be drawn once without their values.
 * A false match only loads the evaluator. With a missed one, such as an escaped key, the block degrades.
 */
const liveSyntax = /"((expr|when|select)\\*"\s*:|(let|controls|set)\\*")/i;

/** An answer may have been stored by a browser that knows more zones than this one. */
const knownZone = (name: unknown): string | undefined => (isTimeZone(name) ? name : undefined);

/** One answer: takes wire events, and tells at any moment what each slot shows. It has no DOM. */
export class Answer {
  /** Every event that counted, with runs of deltas joined. Pushing them again rebuilds the answer. */
  readonly events: WireEvent[] = [];
  failure: EventOf<'error'> | undefined;
  /** It went past a limit, and takes nothing more. */
  overflowed = false;

  /** @internal What the reader or the page has given, by name. */
  inputs: Values;
  /** @internal The names that were given last. */
  latestInputs: readonly string[] = [];
  /** @internal In a revision: what the reader did to the earlier answer, and what that one's keys derive from. */
  carried: EventOf<'revise'> | undefined;
  /** @internal The id that the page has given it. */
  givenId: string | null | undefined;
  /** @internal When the page says that it was made, in milliseconds since 1970. */
  givenAt: number | undefined;
  /** @internal The language that expressions format in. Call `setValues` after changing it. */
  locale = 'en';
  /** @internal Set once an answer that has expressions can evaluate them. */
  live: LiveResolver | undefined;

  #resolver: Resolver;
  #parts: Part[] = [];
  readonly #calls = new Map<string | undefined, Parser>();
  readonly #placedIds = new Set<string>();
  readonly #sentData = new Map<string, DataSet>();
  /** Sets that came before the code that gives their columns types. */
  readonly #untyped: EventOf<'data'>[] = [];
  readonly #ownData = new Map<string, DataSet>();
  readonly #givenZone: string | undefined;
  #sentZone: string | undefined;
  readonly #refusedUrls = new Map<string, UrlUse>();
  #start: EventOf<'start'> | undefined;
  #reading: Reading = { blocks: [], repairs: 0, parseFailed: false };
  /** The resolver's revision for which the reading holds. */
  #readAt = -1;
  #isLive = false;
  #tail = '';
  #data: AnswerOptions['data'];
  #current: Part | undefined;
  #length = 0;
  #dataLength = 0;
  #ended = false;

  constructor(
    readonly registry: Registry,
    private readonly options: Omit<AnswerOptions, 'registry'> = {},
  ) {
    const { data, values } = options;
    this.inputs = { ...values };
    this.#data = data;
    this.#givenZone = knownZone(options.timeZone);
    this.#resolver = this.#createResolver();
  }

  get id(): string | undefined {
    return (this.givenId || this.#start?.id) ?? this.#read().id;
  }

  get version(): string | undefined {
    return this.#start?.render_contract_version ?? this.#read().version;
  }

  get start(): EventOf<'start'> | undefined {
    return this.#start;
  }

  /** @internal */
  get madeAt(): number | undefined {
    return this.givenAt ?? this.#start?.at;
  }

  /** Nothing stands for this machine's zone. */
  get timeZone(): string | undefined {
    return this.#sentZone ?? this.#givenZone;
  }

  /** Slips outside any block that were read as meant. */
  get repairs(): number {
    return this.#read().repairs;
  }

  /** The JSON had a syntax error, was cut or went past a limit. */
  get parseFailed(): boolean {
    return this.overflowed || this.#read().parseFailed;
  }

  /** True while a block is waiting for its code, or for the reply to a query. */
  get loading(): boolean {
    this.#read();
    return !!this.#awaited;
  }

  set data(data: AnswerOptions['data']) {
    this.#data = data;
    this.#ownData.clear();
    this.#resolver.revision++;
  }

  /** What each field holds, and what the reader has picked, by name. */
  get values(): Values {
    this.#read();
    return this.live?.values ?? this.inputs;
  }

  /** Other names keep their values. With `show`, even the forms of an answer that has no expression show them. */
  setValues(values?: Values, show = !!values): void {
    this.inputs = { ...this.inputs, ...values };
    if (values) this.latestInputs = Object.keys(values);
    this.#isLive ||= show;
    this.#readAt = -1;
  }

  /** While true, unfinished blocks show as cut. A stream that timed out sets it, and clears it if more comes. */
  get final(): boolean {
    return this.#resolver.final;
  }

  set final(final: boolean) {
    if (final !== this.final) this.#resolver.revision++;
    this.#resolver.final = final;
  }

  /** @internal Call it when the URL policy may have changed. True if a link or an image that was refused is now shown. */
  reviewUrls(): boolean {
    if (![...this.#refusedUrls].some(([url, use]) => this.options.allowsUrl!(use, url))) return false;
    const { final } = this;
    this.#refusedUrls.clear();
    this.#resolver = this.#createResolver();
    this.#resolver.final = final;
    this.live = undefined;
    this.#readAt = -1;
    return true;
  }

  /** Events of another shape, such as those of a newer server, are ignored. */
  push(event: WireEvent): void {
    if (!isWireEvent(event) || (event.type === 'end' ? this.#ended : this.overflowed)) return;
    this.#readAt = -1;
    switch (event.type) {
      case 'text':
      case 'tool_input':
        return this.#append(event);
      case 'block':
        return this.#fill(event);
      case 'data':
        return this.#addData(event);
      case 'rewind':
        return this.#rewind(event.length);
      case 'revise':
        if (this.#record(event)) this.#revise(event);
        return;
      case 'reserve':
        if (this.#record(event)) this.#place(event.id, { reserve: event });
        return;
      case 'error':
        if (this.#record(event)) this.failure ??= event;
        return;
      case 'start':
        if (!this.#record(event)) return;
        this.#start = event;
        this.#sentZone = knownZone(event.time_zone);
        return;
      case 'end':
        this.events.push(event);
        for (const parser of this.#calls.values()) parser.end();
        this.final = this.#ended = true;
        return;
      default:
        // These are for a chat.
        event satisfies { type: 'activity' | 'links' | 'approval' };
    }
  }

  /** A block stays `reserved` while its code loads. */
  blocks(): readonly ResolvedBlock[] {
    return this.#read().blocks;
  }

  /** Resolves when no block is waiting. */
  async load(): Promise<void> {
    while (this.loading) await this.#awaited;
  }

  get #awaited(): Promise<unknown> | undefined {
    return this.#resolver.loads.settled ?? this.live?.requests.settled;
  }

  #createResolver(): Resolver {
    const { allowsUrl = () => true, onLoad } = this.options;
    return new Resolver({
      registry: this.registry,
      onLoad,
      findData: (name) => this.#findData(name),
      allowsUrl: (use, url) => {
        const allowed = allowsUrl(use, url);
        if (!allowed) this.#refusedUrls.set(url, use);
        return allowed;
      },
    });
  }

  #read(): Reading {
    const needsLive = this.#isLive && !this.live;
    const needsData = this.#untyped.length > 0 || Object.keys(this.#data ?? {}).length > 0;
    const waits = [needsLive && liveCode, needsData && dataCode].map(
      (code) => code && this.#resolver.loads.waitFor(code),
    );
    // Until that code is in, all stays as it was.
    if (waits.includes(true)) return this.#reading;
    this.#typeData();
    if (needsLive) {
      this.live = liveCode.value?.takeOver(this.#resolver, this, this.options);
      this.#resolver = this.live ?? this.#resolver;
    }
    const { revision } = this.#resolver;
    if (this.#readAt !== revision) this.#reading = this.live?.read(() => this.#resolve()) ?? this.#resolve();
    this.#readAt = revision;
    return this.#reading;
  }

  #resolve(): Reading {
    const blocks: ResolvedBlock[] = [];
    const openedBy = new Map<Parser, Opened>();
    for (const part of this.#parts) {
      if ('text' in part) {
        if (/\S/.test(part.text)) blocks.push(this.#resolver.prose(part, part.text, part === this.#current));
      } else if ('reserve' in part) blocks.push(this.#reservation(part.reserve));
      else {
        const opened = openedBy.get(part.parser) ?? openEnvelope(part.parser, this.#resolver);
        openedBy.set(part.parser, opened);
        opened.blocks.slice(part.from, part.to).forEach((block, index) => {
          blocks.push(part.fills === undefined || index ? block : { ...block, id: part.fills });
        });
      }
    }

    const reading: Reading = { blocks: replaceById(blocks), repairs: 0, parseFailed: false };
    for (const [parser, { id, version, repairs }] of openedBy) {
      reading.id ??= id;
      reading.version ??= version;
      reading.repairs += parser.repairs + repairs;
      reading.parseFailed ||= parser.errors > 0 || (parser.midValue && this.final);
    }
    return reading;
  }

  #record(event: WireEvent): boolean {
    if (this.#fits(64)) this.events.push(event);
    else this.#overflow();
    return !this.overflowed;
  }

  #addData(event: EventOf<'data'>): void {
    this.events.push(event);
    this.#untyped.push(event);
    this.#typeData();
  }

  /** Puts each set's typed form in the place of its event, unless the answer has too much data already. */
  #typeData(): void {
    for (const event of dataCode.value ? this.#untyped.splice(0) : []) {
      const { type, name } = event;
      const data = dataCode.value!.toDataSet(event);
      const length = this.#dataLength + JSON.stringify([name, data]).length;
      const fits = length <= this.registry.policy.maxDataLength;
      this.events.splice(this.events.lastIndexOf(event), 1, ...(fits ? [{ type, name, ...data }] : []));
      if (!fits) continue;
      this.#dataLength = length;
      this.#sentData.set(name, data);
      this.#resolver.revision++;
    }
  }

  /** Reads what stays again. That counts against the length limit, so rewinding cannot go on for ever. */
  #rewind(length: number): void {
    const events = this.events.splice(0);
    this.#parts.length = 0;
    this.#current = undefined;
    this.#calls.clear();
    this.#placedIds.clear();
    for (const event of rewound(events, length)) {
      if (event.type === 'data') this.events.push(event);
      else this.push(event);
    }
  }

  #revise(event: EventOf<'revise'>): void {
    for (const id of event.withdrawn) {
      const parser = this.#calls.get(id);
      this.#calls.delete(id);
      this.#parts = this.#parts.filter((part) => !('parser' in part && part.parser === parser));
    }
    this.#current = undefined;
    // A second revision in one answer changes the first, and has nothing to carry over.
    if (this.carried) return;
    this.carried = event;
    this.inputs = { ...event.values, ...this.inputs };
  }

  #append(event: EventOf<'text' | 'tool_input'>): void {
    const delta = event.delta.slice(0, Math.max(0, this.registry.policy.maxLength - this.#length));
    const fits = this.#fits(event.delta.length);
    const id = event.type === 'tool_input' ? event.id : undefined;
    const last = this.events.at(-1) as Partial<EventOf<'tool_input'>> | undefined;
    if (last?.type === event.type && last.id === id) last.delta += delta;
    else if (delta) this.events.push({ ...event, delta });

    const current = this.#current;
    if (!delta) return fits ? undefined : this.#overflow();
    if (event.type === 'text') {
      if (current && 'text' in current) current.text += delta;
      else this.#begin({ text: delta });
    } else {
      const parser = this.#calls.get(id) ?? createParser(this.registry, this.options.onString);
      this.#calls.set(id, parser);
      if (!current || !('parser' in current) || current.parser !== parser) this.#resume(parser);
      this.#write(parser, delta);
      if (parser.stopped) return this.#overflow();
    }
    if (!fits) this.#overflow();
  }

  #write(parser: Parser, text: string): void {
    parser.write(text);
    this.#isLive ||= liveSyntax.test((this.#tail = this.#tail.slice(-24) + text));
  }

  /** A call that goes on after something else adds its new blocks at the end, where they push nothing. */
  #resume(parser: Parser): void {
    const earlier = parser.roots.length
      ? this.#parts.findLast((part) => 'parser' in part && part.parser === parser)
      : undefined;
    const from = earlier ? openEnvelope(parser, this.#resolver).blocks.length : 0;
    if (earlier && 'parser' in earlier) earlier.to = from;
    this.#begin({ parser, from });
  }

  #fill({ id, block }: EventOf<'block'>): void {
    const text = typeof block === 'string' ? block : (JSON.stringify(block) ?? '');
    if (!this.#fits(text.length + 64)) return this.#overflow();
    this.events.push({ type: 'block', id, block: text });
    const parser = createParser(this.registry);
    this.#write(parser, text);
    parser.end();
    this.#place(id, { parser, fills: id, from: 0 });
  }

  /** Only a new id takes a new place. Prose goes on in the same block after an earlier slot is filled. */
  #place(id: string, part: Part): void {
    if (this.#placedIds.has(id)) this.#parts.push(part);
    else this.#begin(part);
    this.#placedIds.add(id);
  }

  #begin(part: Part): void {
    this.#parts.push((this.#current = part));
  }

  #reservation({ id, kind = '', height }: EventOf<'reserve'>): ResolvedBlock {
    const definition = this.registry.find(kind);
    const declared =
      height && height > 0 ? height : (definition?.height ?? this.registry.policy.defaultHeight);
    const block = {
      ...emptyBlock,
      id,
      type: definition?.kind ?? kind,
      known: !!definition,
      height: declared,
    };
    return this.final
      ? { ...block, faults: [{ reason: 'never-filled' }] }
      : { ...block, state: 'reserved', level: 1 };
  }

  #findData(name: string): DataSet | undefined {
    const supplied = this.#data && Object.hasOwn(this.#data, name) ? this.#data[name] : undefined;
    if (supplied && dataCode.value && !this.#ownData.has(name))
      this.#ownData.set(name, dataCode.value.toDataSet(supplied));
    const data = this.#sentData.get(name) ?? this.#ownData.get(name);
    if (!data) this.options.onMissingData?.(name);
    return data;
  }

  #fits(length: number): boolean {
    return (this.#length += length) <= this.registry.policy.maxLength;
  }

  #overflow(): void {
    this.overflowed = true;
    this.events.push((this.failure = failureEvent('too_large')));
  }
}
