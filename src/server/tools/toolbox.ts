import type { StandardSchemaV1 } from '@standard-schema/spec';
import { toJsonSchema } from '../../../registry/define-block.js';
import { toolName } from '../../../registry/names.js';
import { SchemaChecker } from '../../../registry/schema/schema-checker.js';
import type { ToolSpec } from '../../../registry/tool/spec.js';
import { describeData } from '../../data/describe-data.js';
import type { Source, ToolCall, ToolResult } from '../../model/model.js';
import type { ChatSettings } from '../conversations/options.js';
import type { DataSets } from '../data/data-sets.js';
import type { Identity } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { Activity } from './activity.js';
import { DataResult, SourcedResult, ToolError, type Tool, type ToolContext } from './tools.js';

interface Entry<User extends Identity> {
  tool: Tool<User>;
  spec: ToolSpec;
  checker: SchemaChecker;
}

/** Whoever is shown what tools do. */
export interface Audience {
  begin(label: string | undefined): Activity;
  /** Returns those that are listed, each with its number. */
  cite(sources: readonly Source[]): (Source & { n: number })[];
}

const citeRule = 'Cite these sources as [n]. They are listed for the user already, and links to them work:';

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
    context: Omit<ToolContext<User>, 'progress'>,
    sets: Pick<DataSets<User>, 'add'>,
    audience?: Audience,
  ): Promise<ToolResult> {
    const { limits, onError } = this.settings;
    const clip = (text: string): string =>
      text.length > limits.toolResultLength ? `${text.slice(0, limits.toolResultLength)}… (cut)` : text;
    const own = new AbortController();
    const abort = (): void => own.abort(context.signal.reason);
    const timer = setTimeout(() => own.abort(new Error('It took too long.')), limits.stallTimeout);
    context.signal.addEventListener('abort', abort);
    let activity: Activity | undefined;
    const work = async (): Promise<string> => {
      const entry = this.#entries.get(call.name);
      if (!entry) throw new ToolError('There is no such tool.');
      const { tool } = entry;
      // A copy, so that a tool which changes its input does not rewrite the history.
      const input = (await checkInput(entry, structuredClone(call.input))) as never;
      own.signal.throwIfAborted();
      activity = audience?.begin(typeof tool.label === 'function' ? tool.label(input) : tool.label);
      const output = await tool.run(input, {
        ...context,
        signal: own.signal,
        progress: (text) => activity?.progress(text),
      });
      const { result, sources } = output instanceof SourcedResult ? output : { result: output, sources: [] };
      const text = clip(await this.#toText(call.name, result, sets));
      own.signal.throwIfAborted();
      const listed = audience ? audience.cite(sources) : sources;
      return listed.length
        ? `${text}\n${audience ? citeRule : 'Sources:'} ${clip(JSON.stringify(listed))}`
        : text;
    };
    try {
      const text = await untilAborted(work(), own.signal);
      activity?.end('done');
      return { type: 'tool_result', id: call.id, text };
    } catch (cause) {
      activity?.end('failed');
      const told = cause instanceof ToolError && cause.message;
      if (!told && !context.signal.aborted) onError(new Error(`The tool "${call.name}" failed.`, { cause }));
      return { type: 'tool_result', id: call.id, text: clip(told || 'The tool failed.'), failed: true };
    } finally {
      clearTimeout(timer);
      context.signal.removeEventListener('abort', abort);
    }
  }

  async #toText(name: string, output: unknown, sets: Pick<DataSets<User>, 'add'>): Promise<string> {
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
