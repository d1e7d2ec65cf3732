import { jsonSchema, type Tool } from 'ai';
import type { Offer } from '../../registry/tool/offer.js';
import { toolSpecWithPrompt } from '../../registry/tool/spec.js';
import { offerActions } from '../actions/offer.js';
import type { DataSources } from '../server/data/data-sets.js';
import type { Identity, OperationContext } from '../server/http/operation.js';
import { assertSoundOptions, type HandlerOptions } from '../server/options.js';
import { queryToolSpec, readQuery, type QueryInput } from '../server/query/query-tool.js';
import { Runtime } from '../server/runtime.js';
import type { Attachments } from '../wire/tool-result.js';

export interface GenerateUIOptions<User extends Identity = Identity>
  extends
    Pick<Offer, 'kinds' | 'linkHosts' | 'imageHosts'>,
    Pick<HandlerOptions<User>, 'registry' | 'limits' | 'onError'> {
  /** The page's actions and the server's. The tool only describes them. */
  actions?: Parameters<typeof offerActions>[0];
  /** Rows that the model may name. Those that it names go to the page in the tool's output. */
  data?: DataSources<User> | undefined;
  /** What the `load` and the `scope` of a data set are given. */
  context?: OperationContext<User> | undefined;
}

export interface GenerateUIOutput extends Attachments {
  /** Names the answer. A call's own id will not do, as some providers give `call_0` every time. */
  id: string;
  /** For the model: what was shown, and which blocks degraded. */
  note: string;
}

/** The `generateUI` tool for the AI SDK's `streamText`. It holds the prompt. */
export async function generateUITool<User extends Identity = Identity>({
  actions,
  context,
  kinds,
  linkHosts,
  imageHosts,
  ...options
}: GenerateUIOptions<User> = {}): Promise<Tool<Record<string, unknown>, GenerateUIOutput>> {
  assertSoundOptions(options);
  const runtime = new Runtime(options);
  const catalog = await runtime.catalog(context!);
  const offer = await runtime.offer(
    { kinds, linkHosts, imageHosts, actions: offerActions(actions) },
    catalog,
  );
  const { description, schema } = toolSpecWithPrompt(offer);
  return {
    description,
    // It has no validator: one bad block must not cost the whole call.
    inputSchema: jsonSchema(schema as never),
    strict: false,
    async execute(input, { abortSignal }) {
      const { note, at, data } = await runtime.present(input, catalog, abortSignal);
      return { id: crypto.randomUUID(), note, at, data };
    },
    toModelOutput: ({ output }) => ({ type: 'text', value: output.note }),
  };
}

/** The `query` tool, with which a model reads a set before it explains it. It takes the options of `generateUITool`. */
export async function queryTool<User extends Identity = Identity>({
  data,
  limits,
  onError,
  context,
}: GenerateUIOptions<User>): Promise<Tool<QueryInput, object>> {
  const runtime = new Runtime({ data, limits, onError });
  const catalog = await runtime.catalog(context!);
  return {
    description: queryToolSpec.description,
    inputSchema: jsonSchema(queryToolSpec.params as never),
    strict: false,
    execute: (input, { abortSignal: signal = new AbortController().signal }) =>
      readQuery(input, catalog, runtime.dataRequests, { ...context!, signal }),
  };
}
