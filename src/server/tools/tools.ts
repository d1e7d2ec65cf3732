import type { AnySchema, InferProps } from '../../../registry/define-block.js';
import type { DataInput } from '../../data/data-set.js';
import type { Source } from '../../model/model.js';
import type { Identity, OperationContext } from '../http/operation.js';

export interface ToolContext<User extends Identity = Identity> extends OperationContext<User> {
  /** Aborts when the answer is stopped or the tool takes too long. */
  signal: AbortSignal;
  /** Shows the reader how far the tool has got, in a few words. */
  progress(text: string): void;
}

/** Something that the model may call. One that changes anything should have `needsApproval`. */
export interface Tool<User extends Identity = Identity, Input = never> {
  description: string;
  /** The schema of its input, of type `object`. Input that does not pass never reaches `run`. */
  params?: AnySchema | undefined;
  /** What the reader is told while it runs, such as "Searching your orders". */
  label?: string | ((input: Input) => string) | undefined;
  /** The reader is asked first, and shown the input. */
  needsApproval?:
    boolean | ((input: Input, context: OperationContext<User>) => boolean | Promise<boolean>) | undefined;
  /** What they are asked, such as "Cancel order 1001?". By default, the description. */
  approvalText?: string | ((input: Input) => string) | undefined;
  /** An expression may call it as `lookup(name, params)`. Its params then come from the page. */
  live?: boolean | undefined;
  /** Returns text, a JSON value or `dataResult(rows)`, alone or in `withSources`. */
  run(input: Input, context: ToolContext<User>): unknown;
}

/** Types a tool's input from its schema. */
export function defineTool<const S extends AnySchema, User extends Identity = Identity>(
  tool: Tool<User, InferProps<S>> & { params?: S },
): Tool<User> {
  return tool;
}

export class DataResult {
  constructor(
    readonly data: DataInput,
    /** What else the model is told of the result, such as a total or a cursor. */
    readonly details?: object,
  ) {}
}

/** Makes a tool's rows a `data_ref` set. The model reads only the first of them, and types none. */
export function dataResult(data: DataInput): DataResult {
  return new DataResult(data);
}

export class SourcedResult {
  constructor(
    readonly result: unknown,
    readonly sources: readonly Source[],
  ) {}
}

/** Lists `sources` under the answer, for the model to cite by number. In a chat, a link to one of them is live. */
export function withSources(result: unknown, sources: readonly Source[]): SourcedResult {
  return new SourcedResult(result, sources);
}

/** Thrown by a tool to tell the model why it failed. The text of any other error stays on the server. */
export class ToolError extends Error {}
