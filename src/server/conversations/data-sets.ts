import type { Cell, DataSet } from '../../../registry/definition.js';
import { looseName } from '../../../registry/names.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { toCell, toDataSet, type DataInput } from '../../answer/data-set.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { inTime } from '../http/time-limit.js';
import { unguessableId, type OpenTurn } from './conversations.js';
import type { ChatSettings } from './options.js';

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

/** Where the app names the columns, only keys of exactly those names are read: a database row often holds more. */
export function namedColumns(input: DataInput): DataSet {
  if (!('rows' in input) || !input.headers?.length) return toDataSet(input);
  const { headers, rows } = input;
  assertHeadersMatch(headers, rows);
  const cellsOf = (row: object): Cell[] =>
    headers.map((header, at) => toCell(Reflect.get(row, Array.isArray(row) ? at : header)));
  return { headers: [...headers], rows: rows.map(cellsOf) };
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
    private readonly settings: ChatSettings<User>,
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
      return namedColumns({
        headers: source.headers,
        rows: await inTime('load()', source.load(this.context), this.settings.limits),
      });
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
    if (text.length > registry.policy.maxDataLength)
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
