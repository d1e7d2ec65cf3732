import { offersQueries, type Offer } from '../../../registry/tool/offer.js';
import type { SetCatalog } from '../data/catalog.js';
import type { Asker } from '../data/query-source.js';
import type { Identity } from '../http/operation.js';
import { ToolError, type Tool } from '../tools/tools.js';
import type { DataRequests } from './data-requests.js';

/** The model reads this many rows of a result, and is told how many there are. */
const mostRowsTold = 100;

export const queryToolSpec = {
  description: 'Runs query(set, query) for you to read. The user does not see it.',
  params: {
    type: 'object',
    properties: {
      set: { type: 'string' },
      query: { type: 'object', description: 'where, by, values, sort, limit' },
    },
    required: ['set', 'query'],
  },
} as const;

export type QueryInput = { set: string; query: unknown };

/** What the model is told of a query's result. It throws a `ToolError` that says what to change. */
export async function readQuery<User extends Identity>(
  { set, query }: QueryInput,
  catalog: SetCatalog<User>,
  dataRequests: DataRequests<User>,
  asker: Asker<User>,
): Promise<object> {
  const [reply] = (await dataRequests.answer([{ set: `${set}`, query }], catalog, asker)).results;
  if (!('rows' in reply!)) throw new ToolError(Object(reply).error as string);
  return { headers: reply.headers, row_count: reply.rows.length, rows: reply.rows.slice(0, mostRowsTold) };
}

/** The tools that one turn has beside the app's: with `query`, a model looks at a set before it explains it. */
export function queryTools<User extends Identity>(
  offer: Offer,
  catalog: SetCatalog<User>,
  { dataRequests }: { dataRequests: DataRequests<User> },
): Record<string, Tool<User>> {
  const query: Tool<User, QueryInput> = {
    ...queryToolSpec,
    run: (input, context) => readQuery(input, catalog, dataRequests, context),
  };
  return offersQueries(offer) ? { query } : {};
}
