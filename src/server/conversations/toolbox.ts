import type { StandardSchemaV1 } from '@standard-schema/spec';
import { toJsonSchema } from '../../../registry/define-block.js';
import { toolName } from '../../../registry/names.js';
import { SchemaChecker } from '../../../registry/schema-checker.js';
import type { ToolSpec } from '../../../registry/tool/spec.js';
import { describeData } from '../../answer/describe-data.js';
import type { ToolCall, ToolResult } from '../../model/model.js';
import type { Identity } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { DataSets } from './data-sets.js';
import type { ChatSettings } from './options.js';
import { DataResult, ToolError, type Tool, type ToolContext } from './tools.js';

interface Entry<User extends Identity> {
  tool: Tool<User>;
  spec: ToolSpec;
  checker: SchemaChecker;
}

// Bedrock allows hyphens too, but they break Nova.
const portableName = /^[a-z]\w{0,47}$/i;
const previewRows = 20;

function prepare<User extends Identity>(name: string, tool: Tool<User>): Entry<User> {
  const schema = { type: 'object' as const, properties: {}, ...toJsonSchema(tool.params ?? {}) };
  const problem =
    (name === toolName && 'another name') ||
    (!portableName.test(name) && 'a name of up to 48 letters, digits and _') ||
    (!tool.description?.trim() && 'a description') ||
    (typeof tool.run !== 'function' && 'a run function') ||
    ((schema.type !== 'object' || ['anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in schema)) &&
      'params of type "object", with no anyOf, oneOf or allOf at the top');
  if (problem) throw new TypeError(`The tool "${name}" needs ${problem}.`);
  const checker = new SchemaChecker(structuredClone(schema));
  return { tool, spec: { name, description: tool.description, schema }, checker };
}

/** A Standard Schema gets the last word, for its defaults and for rules that JSON Schema cannot state. */
async function checkInput({ tool, checker }: Entry<never>, input: unknown): Promise<unknown> {
  const errors = checker.faults(input);
  if (errors.length) throw new ToolError(`Invalid input. ${errors.map(({ error }) => error).join(' ')}`);
  const result = await (tool.params as Partial<StandardSchemaV1> | undefined)?.['~standard']?.validate?.(
    input,
  );
  if (result?.issues)
    throw new ToolError(`Invalid input. ${result.issues.map(({ message }) => message).join(' ')}`);
  return result ? result.value : input;
}

/** The app's own tools. They are checked once, at start-up. */
export class Toolbox<User extends Identity> {
  readonly specs: ToolSpec[];
  readonly #entries: Map<string, Entry<User>>;

  constructor(private readonly settings: ChatSettings<User>) {
    const tools = Object.entries(settings.tools ?? {});
    this.#entries = new Map(tools.map(([name, tool]) => [name, prepare(name, tool)]));
    this.specs = [...this.#entries.values()].map(({ spec }) => spec);
  }

  /** Never rejects: the model is told of a failure, and can go on without that result. */
  async run(
    call: ToolCall,
    context: ToolContext<User>,
    sets: Pick<DataSets<User>, 'add'>,
  ): Promise<ToolResult> {
    const { limits, onError } = this.settings;
    const clip = (text: string): string =>
      text.length > limits.toolResultLength ? `${text.slice(0, limits.toolResultLength)}… (cut)` : text;
    const own = new AbortController();
    const abort = (): void => own.abort(context.signal.reason);
    const timer = setTimeout(() => own.abort(new Error('It took too long.')), limits.stallTimeout);
    context.signal.addEventListener('abort', abort);
    try {
      const text = await untilAborted(this.#call(call, { ...context, signal: own.signal }, sets), own.signal);
      return { type: 'tool_result', id: call.id, text: clip(text) };
    } catch (cause) {
      const told = cause instanceof ToolError && cause.message;
      if (!told && !context.signal.aborted) onError(new Error(`The tool "${call.name}" failed.`, { cause }));
      return { type: 'tool_result', id: call.id, text: clip(told || 'The tool failed.'), failed: true };
    } finally {
      clearTimeout(timer);
      context.signal.removeEventListener('abort', abort);
    }
  }

  async #call(
    { name, input }: ToolCall,
    context: ToolContext<User>,
    sets: Pick<DataSets<User>, 'add'>,
  ): Promise<string> {
    const entry = this.#entries.get(name);
    if (!entry) throw new ToolError('There is no such tool.');
    // A copy, so that a tool which changes its input does not rewrite the history.
    const output = await entry.tool.run((await checkInput(entry, structuredClone(input))) as never, context);
    if (!(output instanceof DataResult))
      return (typeof output === 'string' ? output.trim() : JSON.stringify(output)) || 'Done.';

    const { name: data_ref, headers, rows } = await sets.add(name, output.data);
    return JSON.stringify({
      data_ref,
      headers,
      row_count: rows.length,
      columns: rows.length > previewRows ? (await describeData({ headers, rows })).columns : undefined,
      first_rows: rows.slice(0, previewRows),
    });
  }
}
