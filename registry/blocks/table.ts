import { block, type Cell, type DataSet, type Props, type RefineContext } from '../definition.js';
import { actions, currency, dataRef, selection, setting, text, title } from '../fields.js';
import type { ValueOf } from '../schema/props.js';
import { countTotalRows, sumRow } from '../table-totals.js';
import { cellBudget, selectColumns, tabulate, type Grid } from '../tabulate.js';

const cell = { type: ['string', 'number', 'null'] } as const;

const schema = {
  type: 'object',
  properties: {
    title,
    select: selection,
    multiple: { ...setting, type: 'boolean' },
    row_actions: { ...actions, description: '"{Column}" in a label or param is the cell' },
    headers: {
      type: 'array',
      aliases: ['columns'],
      items: {
        // A header that is null or unusable leaves a gap, so the others stay over their columns.
        type: ['string', 'object', 'null'],
        properties: {
          label: { ...text, aliases: ['header', 'title', 'name'] },
          key: { ...text, aliases: ['field'], deprecated: true },
          format: {
            type: 'string',
            enum: ['text', 'number', 'currency', 'percent', 'date', 'datetime'],
            description: 'percent shows 0.25 as 25%; dates are ISO',
          },
          currency,
          digits: { type: 'integer' },
          compact: { type: 'boolean' },
          badges: { type: 'object', description: 'Cell text to tone' },
          total: { type: 'boolean', description: 'Adds a row with its sum' },
          show: { type: 'string', enum: ['bar', 'shade'] },
        },
        required: ['label'],
      },
    },
    rows: {
      type: 'array',
      aliases: ['data'],
      description: 'One array of cells a row',
      items: { type: ['array', 'object'], items: cell, additionalProperties: cell },
    },
    data_ref: { ...dataRef, inline: 'rows' },
  },
} as const;

type Table = ValueOf<typeof schema>;
export type Header = NonNullable<Table['headers']>[number];

export const labelOf = (header: Header | undefined): string =>
  `${(typeof header === 'object' ? header?.label : header) ?? ''}`;

export const formatOf = (header: Header | undefined): string | undefined =>
  typeof header === 'object' ? header?.format : undefined;

export const asWritten = (cell: Cell | undefined): string => `${cell ?? ''}`;

/** Columns are sized and aligned from the first rows, so a table waits for its headers and for six rows. */
function canStart(props: Table): boolean {
  const sixth = props.rows?.[5];
  const order = Object.keys(props);
  const headed = props.headers && order.indexOf('headers') < order.indexOf('rows');
  return !!sixth && (!Array.isArray(sixth) || !!headed);
}

function refine(props: Table, { data, whole, flag }: RefineContext): Props | undefined {
  const { headers, rows, ...rest } = props;
  // Rows that are still arriving go as they are: the element reads only those in view.
  if (!whole) return !data && canStart(props) ? props : undefined;
  // This reason leaves the table's buttons live, as its rows are all there.
  if (data?.remote && props.select)
    flag(
      'default-used',
      'select',
      'Rows that stay on the server cannot be picked. Make data_ref a query() of them.',
    );
  // The actions of a row may name a column that is not shown.
  if (data) return { ...rest, source: data, ...selectColumns(data, headers) };
  if (!rows) return void flag('missing-field', 'rows');
  const { mismatched, ...table } = tabulate(headers, rows);
  const ragged = table.rows.findIndex((row) => row.length !== table.headers.length);
  if (!table.headers.length) flag('no-headers', 'headers');
  else if (mismatched) flag('ragged-rows', 'headers');
  else if (ragged >= 0) flag('ragged-rows', `rows[${ragged}]`);
  return { ...rest, ...table };
}

/** A table that was written column by column, as `columns: [{label, values}]`. */
function reshape({ columns, headers = columns, ...rest }: Props): Props | undefined {
  if (!Array.isArray(headers) || !headers.length || rest.rows || rest.data || rest.data_ref) return undefined;
  const lists: unknown[] = headers.map((header) => Object(header).data ?? Object(header).values);
  if (!lists.every(Array.isArray)) return undefined;
  const length = lists.reduce((most, list) => Math.max(most, list.length), 0);
  if (length * lists.length > cellBudget(lists.flat().length)) return undefined;
  const withoutCells = (header: object): Props =>
    Object.fromEntries(Object.entries(header).filter(([name]) => name !== 'data' && name !== 'values'));
  const rows = Array.from({ length }, (_, at) => lists.map((list): unknown => list[at] ?? null));
  return { ...rest, headers: headers.map(withoutCells), rows };
}

export const table = block({
  kind: 'table',
  tag: 'genui-table',
  description: 'Rows to compare, sort and filter. Give headers and rows, or data_ref.',
  height: 240,
  schema,
  refine,
  reshape,
  readsRemoteSets: true,
  choices: (props: Grid<Header>, data) => data ?? props,
  toMarkdown({ headers = [], rows = [], source }: Grid<Header> & { source?: DataSet }, { fields, table }) {
    if (source?.remote)
      return `${fields('headers', 'rows', 'source')}\n\nThe rows of this table stay in their database.`;
    const totals = countTotalRows(rows) ? [] : sumRow(headers, () => rows, 'Total');
    return `${fields('headers', 'rows', 'source')}\n\n${table(headers, [...rows, ...totals])}`;
  },
});
