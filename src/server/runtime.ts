import { defaultRegistry } from '../../registry/blocks/index.js';
import type { DataSet } from '../../registry/definition.js';
import { toolName } from '../../registry/names.js';
import type { Registry } from '../../registry/registry.js';
import type { Offer } from '../../registry/tool/offer.js';
import { AnswerError } from '../model/model.js';
import { valueText } from '../parse/value-text.js';
import type { Attachments } from '../wire/tool-result.js';
import { SetCatalog } from './data/catalog.js';
import type { DataSources } from './data/data-sets.js';
import { OwnerLists, withSlack } from './data/owner-lists.js';
import type { PackedSet } from './data/packed-set.js';
import { Quota } from './data/quota.js';
import { resolveLimits, type Limits } from './http/limits.js';
import { MemoryBudget } from './http/memory-budget.js';
import type { Identity, OperationContext } from './http/operation.js';
import { RateLimiter } from './http/rate-limit.js';
import { forRequest, type PerRequest, type Settings } from './http/settings.js';
import { inTime } from './http/time-limit.js';
import { Presenter, type ReviewedCall } from './present/presenter.js';
import { DataRequests } from './query/data-requests.js';
import { Locks } from './stores/lock.js';
import { memoryStore } from './stores/memory.js';
import type { Store } from './stores/store.js';
import { Toolbox } from './tools/toolbox.js';
import type { Tool } from './tools/tools.js';

export interface RuntimeOptions<User extends Identity = Identity> {
  registry?: Registry | undefined;
  /** What the model may look up. */
  tools?: Readonly<Record<string, Tool<User>>> | undefined;
  /** Rows that the model may name in `data_ref`. */
  data?: PerRequest<DataSources<User>, User> | undefined;
  store?: Store | undefined;
  /** The address by which a client without an identity is rate limited. */
  clientAddress?(request: Request): string | null | undefined;
  limits?: Partial<Limits> | undefined;
  /** Gets the cause of every failure. By default it is logged. */
  onError?(error: unknown): void;
  /** Keeps a serverless host alive until an answer or an action has ended, even if its reader has left. */
  waitUntil?(work: Promise<unknown>, context: OperationContext<User>): void;
}

function logError(error: unknown): void {
  console.error('genui:', error instanceof AnswerError ? error.message : error);
}

/** What the handler, the MCP app and the AI SDK's tool share. */
export class Runtime<User extends Identity = Identity> implements Settings {
  readonly registry: Registry;
  readonly store: Store;
  readonly limits: Limits;
  readonly locks: Locks;
  readonly rates: RateLimiter<User>;
  readonly memory = new MemoryBudget();
  readonly setQuota: Quota;
  readonly fileQuota: Quota;
  readonly toolbox: Toolbox<User>;
  readonly dataRequests = new DataRequests<User>(this);
  readonly #working = new Set<Promise<unknown>>();
  readonly #options: RuntimeOptions<User>;

  constructor(options: RuntimeOptions<User>) {
    this.#options = options;
    this.registry = options.registry ?? defaultRegistry;
    this.store = options.store ?? memoryStore();
    this.limits = resolveLimits(options.limits);
    this.locks = new Locks(this.store);
    this.rates = new RateLimiter(this, options.clientAddress);
    this.setQuota = new Quota(this.ownerLists('data-sets'), this.limits.dataPerOwner);
    this.fileQuota = new Quota(this.ownerLists('files'), this.limits.filesPerOwner);
    this.toolbox = new Toolbox(options.tools ?? {}, this);
  }

  /** A reporter that throws or rejects must not cost the reader an answer. */
  readonly onError = (error: unknown): void => {
    const report = async (): Promise<void> => (this.#options.onError ?? logError)(error);
    report().catch(logError);
  };

  readonly keepAlive = (work: Promise<unknown>, context: OperationContext): void => {
    const settled: Promise<unknown> = work.catch(() => {}).then(() => this.#working.delete(settled));
    this.#working.add(settled);
    this.#options.waitUntil?.(settled, context as OperationContext<User>);
  };

  /** Resolves when all that `keepAlive` was given has ended. */
  async drain(): Promise<void> {
    while (this.#working.size) await Promise.all(this.#working);
  }

  ownerLists<Item>(kind: string): OwnerLists<Item> {
    return new OwnerLists(kind, this.store, this.locks, withSlack(this.limits.conversationTtl));
  }

  /** Waits for what the app's `identify` returned. */
  async checkUser(
    identified: User | null | undefined | Promise<User | null | undefined>,
  ): Promise<User | undefined> {
    const user = (await inTime('identify()', identified, this.limits)) ?? undefined;
    // Users without an id would all own one another's conversations.
    if (user !== undefined && (typeof user.id !== 'string' || !user.id))
      throw new TypeError('identify() must return nothing, or an object whose id is a non-empty string.');
    return user;
  }

  /** The app's sets that an answer to this request may name. */
  async catalog(context: OperationContext<User>): Promise<SetCatalog<User>> {
    const sources = await inTime('data()', forRequest(this.#options.data, context), this.limits);
    return new SetCatalog(sources ?? {}, context, this);
  }

  /** What the model may use: what `page` can draw and do, and the catalog's sets, which the page cannot redefine. */
  async offer(page: Offer, catalog?: SetCatalog<User>): Promise<Offer> {
    const data = { ...page.data, ...(await catalog?.describe()) };
    const hasData = this.toolbox.specs.length || Object.keys(data).length;
    return {
      ...page,
      registry: this.registry,
      liveTools: this.toolbox.liveNames,
      data: hasData ? data : undefined,
    };
  }

  /** Reviews a whole `generateUI` input that another chat's model wrote, and loads the sets that it names. */
  async present(
    input: object,
    catalog: SetCatalog<User>,
    signal = new AbortController().signal,
  ): Promise<ReviewedCall & Attachments> {
    const data = new Map<string, DataSet>();
    const emitSet = (name: string, set: PackedSet): unknown => data.set(name, set.unpack());
    const presenter = new Presenter({ pageData: {}, emit() {}, emitSet }, catalog, this);
    presenter.show({ type: 'tool_start', id: toolName, name: toolName });
    presenter.show({ type: 'tool_input', delta: valueText(input, false) });
    return { ...(await presenter.review(toolName, signal)), at: Date.now(), data: Object.fromEntries(data) };
  }
}
