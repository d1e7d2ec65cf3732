import type { DataSet } from '../../../registry/definition.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { asTable, namedColumns, type Columns, type DataInput, type DataTable } from '../../data/data-set.js';
import { describeData } from '../../data/describe-data.js';
import { loadDataSet } from '../../data/load-data-set.js';
import type { Conversations } from '../conversations/conversations.js';
import type { ChatSettings } from '../conversations/options.js';
import { keyOf, partTtl, type Head } from '../conversations/records.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { inTime } from '../http/time-limit.js';
import { readJson, sha256 } from '../stores/json.js';

/** Rows that the server holds. `load` runs only when an answer names the set. */
export type DataSource<User extends Identity = Identity> =
  | readonly object[]
  | (DataTable & { description?: string })
  | (({ columns: Columns } | { headers: readonly string[] }) & {
      description?: string;
      load(context: OperationContext<User>): DataInput | Promise<DataInput>;
    });

export type DataSources<User extends Identity = Identity> = Readonly<Record<string, DataSource<User>>>;

async function describe(source: DataSource<never>): Promise<OfferedData> {
  const { description, columns, headers } = source as Partial<DataTable> & { description?: string };
  const declared = {
    headers: namedColumns({ columns, headers }),
    ...(columns && { columns: Object.values(columns) }),
  };
  // Rows that do not fit their headers are reported when an answer names them.
  const data = 'load' in source ? undefined : await loadDataSet(source).catch(() => undefined);
  return { ...(data ? await describeData(data) : declared), description };
}

/** For the prompt. A tool's set is described in the tool's result instead, which leaves the prompt cached. */
export async function offerData(sources: DataSources<never>): Promise<Record<string, OfferedData>> {
  const described: Record<string, OfferedData> = {};
  for (const [name, source] of Object.entries(sources)) described[name] = await describe(source);
  return described;
}

/** A set with no more characters than this is kept inside its answer. */
const maxInlineLength = 2000;

/** The app's sets for one user. A subclass adds those that tools have made, and keeps what an answer shows. */
export class AppSets<User extends Identity> {
  protected readonly sources: Map<string, DataSource<User>>;

  constructor(
    sources: DataSources<User>,
    protected readonly context: OperationContext<User>,
    protected readonly settings: ChatSettings<User>,
  ) {
    this.sources = new Map(Object.entries(sources));
  }

  has(name: string): boolean {
    return this.sources.has(name);
  }

  /** True for a set of which the model has been told only the headers. */
  isUndescribed(name: string): boolean {
    return 'load' in (this.sources.get(name) ?? {});
  }

  async load(name: string): Promise<DataSet | undefined> {
    const source = this.sources.get(name);
    if (!source || !('load' in source)) return source && loadDataSet(source);
    const { columns, headers } = source as Partial<DataTable>;
    const loaded = await inTime('load()', source.load(this.context), this.settings.limits);
    return loadDataSet({ ...asTable(loaded), columns, headers });
  }

  keep?(name: string, text: string): Promise<string | undefined>;

  /** A tool's rows, as a set and as JSON. */
  protected async read(input: DataInput): Promise<[DataSet, string]> {
    const data = await loadDataSet(input);
    const text = JSON.stringify(data);
    if (text.length > this.settings.registry.policy.maxDataLength)
      throw new RangeError('Its rows are more than an answer can hold.');
    return [data, text];
  }
}

/** The server's data sets that one answer may name: the app's for this user, and this conversation's own. */
export class DataSets<User extends Identity> extends AppSets<User> {
  constructor(
    sources: DataSources<User>,
    /** `parts` collects the keys that this answer writes. */
    private readonly turn: { head: Head; parts: string[] },
    private readonly conversations: Conversations,
    context: OperationContext<User>,
    settings: ChatSettings<User>,
  ) {
    super(sources, context, settings);
  }

  override has(name: string): boolean {
    const [, tool = '', number] = /^(.*)_([1-9]\d*)$/.exec(name) ?? [];
    return super.has(name) || Number(number) <= this.turn.head.setCounts[tool]!;
  }

  override async load(name: string): Promise<DataSet | undefined> {
    return (await super.load(name)) ?? readJson(this.settings.store, keyOf.dataSet(this.turn.head.id, name));
  }

  /**
   * Keeps a set that an answer shows, given as JSON, so that the answer reads the same later. Resolves to its key, or
   * to nothing if it is small enough to stay in the answer. The same rows are kept once for a conversation.
   */
  override async keep(name: string, text: string): Promise<string | undefined> {
    if (text.length <= maxInlineLength) return undefined;
    if (!this.sources.has(name)) return keyOf.dataSet(this.turn.head.id, name);
    const key = keyOf.dataSet(this.turn.head.id, await sha256(text));
    // The reader gets the rows all the same.
    await this.#write(key, text).catch(this.settings.onError);
    return key;
  }

  /** Keeps a tool's rows for this turn and later ones, under a name that no other answer is given. */
  async add(tool: string, input: DataInput): Promise<{ name: string } & DataSet> {
    const [data, text] = await this.read(input);
    const { head } = this.turn;
    const name = await this.conversations.change(head.id, this.context.user, async (current) => {
      let number = Object.hasOwn(current.setCounts, tool) ? current.setCounts[tool]! : 0;
      while (this.sources.has(`${tool}_${++number}`));
      head.setCounts = current.setCounts = { ...current.setCounts, [tool]: number };
      await this.conversations.archive.save(current);
      return `${tool}_${number}`;
    });
    if (!name) throw new Error('Its conversation is gone.');
    await this.#write(keyOf.dataSet(head.id, name), text);
    return { name, ...data };
  }

  async #write(key: string, text: string): Promise<void> {
    const { head, parts } = this.turn;
    parts.push(key);
    await this.conversations.archive.holders.makeRoom('data-sets', head.holder, key, text.length);
    await this.settings.store.set(key, text, partTtl(head));
  }
}
