import type { DataSet } from '../../../registry/definition.js';
import { defaultPolicy } from '../../../registry/policy.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { asTable, namedColumns, type Columns, type DataInput, type DataTable } from '../../data/data-set.js';
import { describeData } from '../../data/describe-data.js';
import { loadDataSet } from '../../data/load-data-set.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { QuerySource } from './query-source.js';

/** Rows that the server holds. `load` runs only when an answer names the set. */
export type RowSource<User extends Identity = Identity> =
  | readonly object[]
  | (DataTable & { description?: string })
  | (({ columns: Columns } | { headers: readonly string[] }) & {
      description?: string;
      load(context: OperationContext<User>): DataInput | Promise<DataInput>;
    });

export type DataSource<User extends Identity = Identity> = RowSource<User> | QuerySource<User>;

export type DataSources<User extends Identity = Identity> = Readonly<Record<string, DataSource<User>>>;

const sampledRows = 500;

/** About how many characters the rows take as JSON. */
function estimateLength({ rows }: DataSet): number {
  const step = Math.ceil(rows.length / sampledRows);
  return step * JSON.stringify(rows.filter((_, at) => at % step === 0)).length;
}

/** Rows that may take more than `maxLength` characters are offered only to be queried. */
export async function describeSource(
  source: DataSource<never>,
  maxLength = defaultPolicy.maxDataLength,
): Promise<OfferedData> {
  const { description, columns, headers } = source as Partial<DataTable> & { description?: string };
  const declared = {
    headers: namedColumns({ columns, headers }),
    ...(columns && { columns: Object.values(columns) }),
  };
  if ('query' in source) return { ...declared, description, queried: true };
  // Rows that do not fit their headers are reported when an answer names them.
  const data = 'load' in source ? undefined : await loadDataSet(source).catch(() => undefined);
  if (!data) return { ...declared, description };
  const isTooLarge = estimateLength(data) > 0.9 * maxLength;
  return { ...(await describeData(data)), description, ...(isTooLarge && { queried: true }) };
}

/** For the prompt. A tool's set is described in the tool's result instead, which leaves the prompt cached. */
export async function offerData(
  sources: DataSources<never>,
  describe: (source: DataSource<never>) => Promise<OfferedData> = describeSource,
): Promise<Record<string, OfferedData>> {
  const described: Record<string, OfferedData> = {};
  for (const [name, source] of Object.entries(sources)) described[name] = await describe(source);
  return described;
}

export const rowCountOf = (source: DataSource<never>): number =>
  'load' in source || 'query' in source ? 0 : asTable(source).rows.length;

export async function loadSource<User extends Identity>(
  source: RowSource<User>,
  context: OperationContext<User>,
): Promise<DataSet> {
  if (!('load' in source)) return loadDataSet(source);
  const { columns, headers } = source as Partial<DataTable>;
  return loadDataSet({ ...asTable(await source.load(context)), columns, headers });
}
