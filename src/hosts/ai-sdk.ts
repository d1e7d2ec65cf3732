import { jsonSchema, type Tool } from 'ai';
import type { Offer } from '../../registry/tool/offer.js';
import { toolPrompt } from '../../registry/tool/prompt.js';
import { toolSpec } from '../../registry/tool/spec.js';
import { offerActions } from '../actions/offer.js';
import { AppSets, offerData, type DataSources } from '../server/data/data-sets.js';
import { settle } from '../server/handler.js';
import type { Identity, OperationContext } from '../server/http/operation.js';
import type { HandlerOptions } from '../server/options.js';
import { present, type Presented } from './present.js';

export interface GenerateUIOptions<User extends Identity = Identity>
  extends
    Pick<Offer, 'kinds' | 'linkHosts' | 'imageHosts'>,
    Pick<HandlerOptions<User>, 'registry' | 'onError'> {
  /** The page's actions and the server's. The tool only describes them. */
  actions?: Parameters<typeof offerActions>[0];
  /** Rows that the model may name. Those that it names go to the page in the tool's output. */
  data?: DataSources<User> | undefined;
  /** What the `load` of a data set is given. */
  context?: OperationContext<User> | undefined;
}

export type GenerateUIOutput = Presented;

/** The `generateUI` tool for the AI SDK's `streamText`. Its description holds the prompt. */
export async function generateUITool<User extends Identity = Identity>({
  actions,
  data,
  context,
  kinds,
  linkHosts,
  imageHosts,
  ...options
}: GenerateUIOptions<User> = {}): Promise<Tool<Record<string, unknown>, GenerateUIOutput>> {
  const settings = settle(options, new Set());
  const offer: Offer = {
    registry: settings.registry,
    kinds,
    linkHosts,
    imageHosts,
    actions: offerActions(actions),
    data: data && (await offerData(data)),
  };
  const { description, schema } = toolSpec(offer);
  const sets = new AppSets(data ?? {}, context!, settings);
  return {
    description: `${description} ${toolPrompt(offer)}`,
    // It has no validator: one bad block must not cost the whole call.
    inputSchema: jsonSchema(schema as never),
    strict: false,
    execute: (input, { abortSignal }) => present(input, sets, settings, abortSignal),
    toModelOutput: ({ output }) => ({ type: 'text', value: output.note }),
  };
}
