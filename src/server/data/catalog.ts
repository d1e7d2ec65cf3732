import type { DataSet } from '../../../registry/definition.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import type { AskServer, DataReplies, DataRequest } from '../../data/query/request.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import { inTime } from '../http/time-limit.js';
import {
  describeSource,
  loadSource,
  offerData,
  rowCountOf,
  type DataSource,
  type DataSources,
} from './data-sets.js';
import { PackedSet } from './packed-set.js';
import { remoteSet, type Asker, type QuerySource } from './query-source.js';

/** Where the sets that tools make are kept: in a conversation, or for a user of an MCP host. */
export interface SetStorage {
  readonly isEmpty: boolean;
  has(name: string): boolean;
  /** The set's JSON. */
  read(name: string): Promise<string | undefined>;
  /** Resolves to a name that stands for no other rows, and for which `isTaken` is false. */
  add(tool: string, json: string, isTaken: (name: string) => boolean): Promise<string>;
}

interface CatalogSettings<User extends Identity> extends Settings {
  dataRequests: {
    answer(requests: DataRequest[], catalog: SetCatalog<User>, asker: Asker<User>): Promise<DataReplies>;
  };
}

/** A guess at the characters of JSON in a row, for rows that have not been read yet. */
export const typicalRowLength = 100;

/** Every set of the server's that one answer may name: the app's for this user, and those that tools have made. */
export class SetCatalog<User extends Identity = Identity> {
  readonly #sources: Record<string, DataSource<User>>;
  /** The sets that this answer's tools made. A busy store may drop one before the answer names it. */
  readonly #added = new Map<string, PackedSet>();
  #addedLength = 0;

  constructor(
    sources: DataSources<User>,
    private readonly context: OperationContext<User>,
    private readonly settings: CatalogSettings<User>,
    private readonly storage?: SetStorage,
  ) {
    this.#sources = { __proto__: null as never, ...sources };
  }

  /** The same sets of the app's, beside those in `storage`. */
  withStorage(storage: SetStorage, context = this.context): SetCatalog<User> {
    return new SetCatalog(this.#sources, context, this.settings, storage);
  }

  /** For rows that an agent elsewhere sends with its answer. */
  addSource(name: string, source: DataSource<User>): void {
    this.#sources[name] = source;
  }

  get isEmpty(): boolean {
    return !Object.keys(this.#sources).length && (this.storage?.isEmpty ?? true);
  }

  isAppSet(name: string): boolean {
    return name in this.#sources;
  }

  has(name: string): boolean {
    return this.isAppSet(name) || !!this.storage?.has(name);
  }

  /** True for a set of which the model has been told only the headers. */
  isUndescribed(name: string): boolean {
    return 'load' in (this.#sources[name] ?? {});
  }

  describe(): Promise<Record<string, OfferedData>> {
    const { maxDataLength } = this.settings.registry.policy;
    return offerData(this.#sources, (source) =>
      this.#process(source, () => describeSource(source, maxDataLength)),
    );
  }

  async load(name: string): Promise<PackedSet | undefined> {
    const source = this.#sources[name];
    if (!source) {
      const json = this.#added.has(name) ? undefined : await this.storage?.read(name);
      return json ? new PackedSet(json) : this.#added.get(name);
    }
    if ('query' in source) return new PackedSet(JSON.stringify(remoteSet(source.columns)));
    const pack = async (): Promise<PackedSet> =>
      new PackedSet(
        JSON.stringify(await inTime('load()', loadSource(source, this.context), this.settings.limits)),
      );
    if (!this.isUndescribed(name)) return this.#process(source, pack);
    return this.settings.memory.lookUp(`set:${name}`, async (measured) => {
      const set = await pack();
      measured(set.length);
      return set;
    });
  }

  /** Answers the queries of an answer that is resolved on the server, as this catalog's user, until `stop` aborts. */
  asker(stop: AbortSignal): AskServer {
    return (requests, { timeZone, signal }) =>
      this.settings.dataRequests.answer(requests, this, {
        ...this.context,
        timeZone,
        signal: AbortSignal.any([stop, signal]),
      });
  }

  /** The source that answers a set's queries itself, if it has one. */
  querySource(name: string): QuerySource<User> | undefined {
    const source = this.#sources[name];
    return source && 'query' in source ? source : undefined;
  }

  /** The rows of any other set, to query in memory. The caller sees to it that the heap has room. */
  async rows(name: string): Promise<DataSet | undefined> {
    const source = this.#sources[name];
    if (!source) return this.has(name) ? (await this.load(name))?.unpack() : undefined;
    return 'query' in source
      ? undefined
      : inTime('load()', loadSource(source, this.context), this.settings.limits);
  }

  /** Keeps a tool's rows for this answer and later ones. Resolves to their name, and the length of their JSON. */
  async add(tool: string, data: DataSet): Promise<{ name: string; length: number }> {
    const { maxDataLength } = this.settings.registry.policy;
    const json = JSON.stringify(data);
    if (json.length > maxDataLength) throw new RangeError('Its rows are more than an answer can hold.');
    const name = await this.storage!.add(tool, json, (taken) => this.isAppSet(taken));
    if ((this.#addedLength += json.length) <= maxDataLength) this.#added.set(name, new PackedSet(json));
    return { name, length: json.length };
  }

  #process<Result>(source: DataSource<never>, work: () => Promise<Result>): Promise<Result> {
    return this.settings.memory.process(rowCountOf(source) * typicalRowLength, work);
  }
}
