import type { Registry } from '../../registry/registry.js';
import type { createActionOperations } from './actions/index.js';
import type { DataSources } from './chat/data-sets.js';
import type { Tool } from './chat/tools.js';
import type { Limits } from './limits.js';
import type { createMetricsOperation } from './metrics.js';
import type { Model, Usage } from './model.js';
import type { Identity, OperationContext } from './operation.js';
import type { Store } from './store.js';

/** A value, or a function that works it out for each request. */
export type PerRequest<Value, User extends Identity> =
  Value | ((context: OperationContext<User>) => Value | Promise<Value>);

export interface HandlerOptions<User extends Identity = Identity> {
  /** Without one, the endpoint serves actions only. */
  model?: Model | undefined;
  registry?: Registry | undefined;
  /** Your instructions to the model. */
  system?: PerRequest<string, User> | undefined;
  /** The only source of identity. When it returns nothing, chat is refused. */
  identify?(request: Request): User | null | undefined | Promise<User | null | undefined>;
  /** What the reader may do. */
  actions?: Parameters<typeof createActionOperations<User>>[0]['actions'] | undefined;
  /** What the model may look up. */
  tools?: Readonly<Record<string, Tool<User>>> | undefined;
  /** Rows that the model may name in `data_ref`. */
  data?: PerRequest<DataSources<User>, User> | undefined;
  store?: Store | undefined;
  /** Other origins whose pages may call the endpoint, such as `https://app.example.com`. */
  origins?: readonly string[] | undefined;
  /** If set, requests for any other host name are refused. It stops DNS rebinding. */
  hosts?: readonly string[] | undefined;
  /** The address by which a client without an identity is rate limited. */
  clientAddress?(request: Request): string | null | undefined;
  limits?: Partial<Limits> | undefined;
  /** Gets the cause of every failure. By default it is logged. */
  onError?(error: unknown): void;
  /** Gets the token counts of each model call. */
  onUsage?(usage: Usage, context: OperationContext<User>): void;
  meter?: Parameters<typeof createMetricsOperation>[0]['meter'] | undefined;
}

const optionNames: Record<keyof HandlerOptions, true> = {
  model: true,
  registry: true,
  system: true,
  identify: true,
  actions: true,
  tools: true,
  data: true,
  store: true,
  origins: true,
  hosts: true,
  clientAddress: true,
  limits: true,
  onError: true,
  onUsage: true,
  meter: true,
};

/** A mistyped `identify` would leave the endpoint open without a sign. */
export function assertKnownOptions(options: object): void {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(optionNames, name));
  if (unknown)
    throw new TypeError(
      `There is no option named "${unknown}". There are: ${Object.keys(optionNames).join(', ')}.`,
    );
}

/** The options, with every default filled in. */
export interface Settings<User extends Identity> extends HandlerOptions<User> {
  registry: Registry;
  store: Store;
  limits: Limits;
  onError(error: unknown): void;
}

export async function forRequest<Value extends string | object, User extends Identity>(
  option: PerRequest<Value, User> | undefined,
  context: OperationContext<User>,
): Promise<Value | undefined> {
  return typeof option === 'function' ? option(context) : option;
}
