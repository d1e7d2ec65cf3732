import type { DataSet } from '../../../registry/definition.js';
import type { OfferedData } from '../../../registry/tool.js';
import { toDataSet, type DataInput } from '../../data-set.js';
import type { Identity, OperationContext } from '../operation.js';
import type { Settings } from '../options.js';
import { unguessableId, type OpenTurn } from './conversations.js';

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

/** Where the app names the columns, no other leaves the server: a database row often holds more. */
export function namedColumns(input: DataInput): DataSet {
  const data = toDataSet(input);
  const count = 'rows' in input ? input.headers?.length : undefined;
  if (!count) return data;
  const rows = data.rows.map((row) => row.slice(0, count));
  if (data.headers.length > count && rows.every((row) => row.every((cell) => cell === null)))
    throw new TypeError(
      `The rows hold nothing under the headers ${data.headers.slice(0, count).join(', ')}.`,
    );
  return { headers: data.headers.slice(0, count), rows };
}

function describe(source: DataSource<never>): OfferedData {
  if ('load' in source) return { headers: source.headers, description: source.description };
  const { rows, headers, description } = 'rows' in source ? source : { rows: source };
  return { headers: headers ?? toDataSet(rows.slice(0, rowsSampledForHeaders)).headers, description };
}

/** For the prompt. A tool's set is described in the tool's result instead, which leaves the prompt cached. */
export function offerData(sources: DataSources<never>): Record<string, OfferedData> {
  return Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, describe(source)]));
}

/** The server's data sets that one answer may name: the app's for this user, and this conversation's own. */
export class DataSets<User extends Identity> {
  readonly #sources: Map<string, DataSource<User>>;
  readonly #stored: Map<string, string>;

  constructor(
    sources: DataSources<User>,
    private readonly open: OpenTurn,
    private readonly context: OperationContext<User>,
    private readonly settings: Settings<User>,
  ) {
    this.#sources = new Map(Object.entries(sources));
    this.#stored = new Map(open.earlier.flatMap((turn) => Object.entries(turn.sets)));
  }

  get names(): string[] {
    return [...this.#sources.keys(), ...this.#stored.keys()];
  }

  async load(name: string): Promise<DataSet | undefined> {
    const source = this.#sources.get(name);
    if (source && 'load' in source)
      return namedColumns({ headers: source.headers, rows: await source.load(this.context) });
    if (source) return namedColumns(source);
    const key = this.#stored.get(name);
    const text = key && (await this.settings.store.get(key));
    return text ? (JSON.parse(text) as DataSet) : undefined;
  }

  /** Keeps a tool's rows for this turn and later ones, under a name that is not in use. */
  async add(tool: string, input: DataInput): Promise<{ name: string } & DataSet> {
    const { store, limits, registry } = this.settings;
    const data = namedColumns(input);
    const text = JSON.stringify(data);
    if (text.length > registry.policy.maxLength)
      throw new RangeError('Its rows are more than an answer can hold.');

    const numbers = this.names.map(
      (name) => (name.startsWith(`${tool}_`) && Number(name.slice(tool.length + 1))) || 0,
    );
    const name = `${tool}_${Math.max(0, ...numbers) + 1}`;
    const key = `data-set:${unguessableId('set')}`;
    this.#stored.set(name, key);
    await store.set(key, text, limits.conversationTtl);
    this.open.turn.sets[name] = key;
    return { name, ...data };
  }
}
