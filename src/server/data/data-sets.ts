import type { DataSet } from '../../../registry/definition.js';
import type { OfferedData } from '../../../registry/tool/offer.js';
import { asTable, namedColumns, type Columns, type DataInput, type DataTable } from '../../data/data-set.js';
import { describeData } from '../../data/describe-data.js';
import { loadDataSet } from '../../data/load-data-set.js';
import type { Identity, OperationContext } from '../http/operation.js';

/** Rows that the server holds. `load` runs only when an answer names the set. */
export type DataSource<User extends Identity = Identity> =
  | readonly object[]
  | (DataTable & { description?: string })
  | (({ columns: Columns } | { headers: readonly string[] }) & {
      description?: string;
      load(context: OperationContext<User>): DataInput | Promise<DataInput>;
    });

export type DataSources<User extends Identity = Identity> = Readonly<Record<string, DataSource<User>>>;

export async function describeSource(source: DataSource<never>): Promise<OfferedData> {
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
export async function offerData(
  sources: DataSources<never>,
  describe = describeSource,
): Promise<Record<string, OfferedData>> {
  const described: Record<string, OfferedData> = {};
  for (const [name, source] of Object.entries(sources)) described[name] = await describe(source);
  return described;
}

export const rowCountOf = (source: DataSource<never>): number =>
  'load' in source ? 0 : asTable(source).rows.length;

export async function loadSource<User extends Identity>(
  source: DataSource<User>,
  context: OperationContext<User>,
): Promise<DataSet> {
  if (!('load' in source)) return loadDataSet(source);
  const { columns, headers } = source as Partial<DataTable>;
  return loadDataSet({ ...asTable(await source.load(context)), columns, headers });
}
