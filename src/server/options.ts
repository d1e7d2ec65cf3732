import { isObject } from '../parse/json.js';
import type { Action } from './actions/index.js';
import type { Identity } from './http/operation.js';
import type { ChatOptions } from './operations/chat-options.js';
import type { RuntimeOptions } from './runtime.js';

export interface HandlerOptions<User extends Identity = Identity>
  extends RuntimeOptions<User>, ChatOptions<User> {
  /** The only source of identity. When it returns nothing, chat is refused. */
  identify?(request: Request): User | null | undefined | Promise<User | null | undefined>;
  /** What the reader may do. */
  actions?: Readonly<Record<string, Action<User>>> | undefined;
  /** Other origins whose pages may call the endpoint, such as `https://app.example.com`. */
  origins?: readonly string[] | undefined;
  /** If set, requests for any other host name are refused. It stops DNS rebinding. */
  hosts?: readonly string[] | undefined;
}

type Shape = [wanted: string, fits: (value: unknown) => boolean];

const isFunction = (value: unknown): boolean => typeof value === 'function';
const aFunction: Shape = ['a function', isFunction];
const aRecord: Shape = ['an object', isObject];
const strings: Shape = ['a list of strings', Array.isArray];
const withMethods = (wanted: string, ...names: string[]): Shape => [
  wanted,
  (value) => names.every((name) => isFunction(Object(value)[name])),
];

const shapes: Record<keyof HandlerOptions, Shape> = {
  model: [
    'a Model, such as bedrock({ model: "us.anthropic.claude-sonnet-5" }), or a language model of AI SDK 5 or later',
    (value) => isFunction(Object(value).stream) || /^v[2-4]$/.test(Object(value).specificationVersion),
  ],
  agent: withMethods('the result of agUiAgent()', 'answer'),
  mcpServers: aRecord,
  registry: withMethods('the result of createRegistry()', 'find'),
  system: ['a string or a function', (value) => typeof value === 'string' || isFunction(value)],
  identify: aFunction,
  actions: aRecord,
  tools: aRecord,
  data: ['an object or a function', (value) => isObject(value) || isFunction(value)],
  store: withMethods('a Store, such as redisStore(client)', 'get', 'set', 'add', 'increment', 'delete'),
  origins: strings,
  hosts: strings,
  clientAddress: aFunction,
  limits: aRecord,
  onError: aFunction,
  onUsage: aFunction,
  onTurn: aFunction,
  onFeedback: aFunction,
  attachments: [
    'true, or a list of extensions or media types',
    (value) => typeof value === 'boolean' || Array.isArray(value),
  ],
  sharing: ['true or a function', (value) => typeof value === 'boolean' || isFunction(value)],
  tracer: withMethods('an OpenTelemetry tracer', 'startActiveSpan'),
  waitUntil: aFunction,
  meter: withMethods('an OpenTelemetry meter', 'createCounter'),
};

/** A mistyped `identify` would leave the endpoint open without a sign, and a wrong `model` fail the first reader. */
export function assertSoundOptions(options: object): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(shapes, name))
      throw new TypeError(
        `There is no option named "${name}". There are: ${Object.keys(shapes).join(', ')}.`,
      );
    const [wanted, fits] = shapes[name as keyof HandlerOptions];
    if (value != null && !fits(value)) throw new TypeError(`The option "${name}" must be ${wanted}.`);
  }
}
