import type { Cell, DataSet } from '../../../registry/definition.js';
import { looseName } from '../../../registry/names.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { eachInBatches } from '../../data/batches.js';
import { toCell, toDataSet, type DataInput } from '../../data/data-set.js';
import { describeData } from '../../data/describe-data.js';
import { isObject } from '../../parse/json.js';
import type { Conversations } from '../conversations/conversations.js';
import type { ChatSettings } from '../conversations/options.js';
import { keyOf, partTtl, type Head } from '../conversations/records.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { inTime } from '../http/time-limit.js';
import { readJson, sha256 } from '../stores/json.js';

type Rows = readonly object[];

/** Rows that the server holds. `load` runs only when an answer names the set. */
export type DataSource<User extends Identity = Identity> =
  | Rows
  | { description?: string; headers?: readonly string[]; rows: Rows }
  | {
      description?: string;
      headers: readonly string[];
      load(context: OperationContext<User>): Rows | Promise<Rows>;
    };

export type DataSources<User extends Identity = Identity> = Readonly<Record<string, DataSource<User>>>;

const rowsSampledForHeaders = 100;
const mostKeys = 64;

/** A header that is nearly a key, or headers that are no keys at all, would show as empty columns with no sign. */
function assertHeadersMatch(headers: readonly string[], rows: Rows): void {
  const objects = rows.filter((row) => !Array.isArray(row));
  const absent = headers.filter((header) => objects.length && !objects.some((row) => header in row));
  const keys = objects.slice(0, rowsSampledForHeaders).flatMap(Object.keys);
  for (const header of absent) {
    const near = keys.find((key) => looseName(key) === looseName(header));
    if (near) throw new TypeError(`The header "${header}" must be written as the rows' key is: "${near}".`);
  }
  if (absent.length === headers.length)
    throw new TypeError(`The rows hold nothing under the headers ${headers.join(', ')}.`);
}

/** The keys of rows that are all objects, unless they are too many for a grid. */
async function keysOf(rows: Rows): Promise<string[] | undefined> {
  const keys = new Set<string>();
  let regular = true;
  await eachInBatches(rows, (row) => {
    regular &&= isObject(row) && keys.size <= mostKeys;
    if (regular) for (const key of Object.keys(row)) keys.add(key);
  });
  return regular && keys.size <= mostKeys ? [...keys] : undefined;
}

/** Where the app names the columns, only keys of exactly those names are read: a database row often holds more. */
async function namedColumns(input: DataInput): Promise<DataSet> {
  const { headers: named, rows: given } = 'rows' in input ? input : { headers: undefined, rows: input };
  if (named?.length) assertHeadersMatch(named, given);
  const headers = named?.length ? [...named] : await keysOf(given);
  if (!headers) return toDataSet(input);
  const rows: Cell[][] = [];
  await eachInBatches(given, (row) =>
    rows.push(headers.map((header, at) => toCell(Reflect.get(row, Array.isArray(row) ? at : header)))),
  );
  return { headers, rows };
}

async function describe(source: DataSource<never>): Promise<OfferedData> {
  const { headers = [], description } = Array.isArray(source) ? {} : (source as Partial<OfferedData>);
  // Rows that do not fit their headers are reported when an answer names them.
  const data = 'load' in source ? undefined : await namedColumns(source).catch(() => undefined);
  return { headers, ...(data && (await describeData(data))), description };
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
    if (!source || !('load' in source)) return source && namedColumns(source);
    const rows = await inTime('load()', source.load(this.context), this.settings.limits);
    return namedColumns({ headers: source.headers, rows });
  }

  keep?(name: string, text: string): Promise<string | undefined>;

  /** A tool's rows, as a set and as JSON. */
  protected async read(input: DataInput): Promise<[DataSet, string]> {
    const data = await namedColumns(input);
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
