import type { StandardSchemaV1 } from '@standard-schema/spec';
import { toJsonSchema } from '../../../registry/define-block.js';
import type { DataSet } from '../../../registry/definition.js';
import { toolName } from '../../../registry/names.js';
import { SchemaChecker } from '../../../registry/schema/schema-checker.js';
import type { ToolSpec } from '../../../registry/tool/spec.js';
import { toJsonText } from '../../data/data-set.js';
import { describeData } from '../../data/describe-data.js';
import { loadDataSet } from '../../data/load-data-set.js';
import type { Source, ToolCall, ToolResult } from '../../model/model.js';
import type { SetCatalog } from '../data/catalog.js';
import type { Identity } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import { withDeadline } from '../http/time-limit.js';
import type { Activity } from './activity.js';
import { DataResult, SourcedResult, ToolError, type Tool, type ToolContext } from './tools.js';

interface Entry<User extends Identity> {
  tool: Tool<User>;
  spec: ToolSpec;
  checker: SchemaChecker;
}

/** Shows the reader what tools do. */
export interface ToolObserver {
  beginActivity(label: string | undefined): Activity;
  /** Returns those that are listed, each with its number. */
  cite(sources: readonly Source[]): (Source & { n: number })[];
}

/** What the reader is shown of a call that needs approval: the app's words, and the input that will run. */
export interface ApprovalRequest {
  title: string;
  input?: unknown;
}

/** All that the model is told when a tool throws anything but a `ToolError`. */
export const unexplainedFailure = 'The tool failed.';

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
    (tool.live && tool.needsApproval && 'either live or needsApproval, not both') ||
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

const wordsFor = (words: Tool['label'], input: never): string | undefined =>
  typeof words === 'function' ? words(input) : words;

/** What the model is told of a tool's rows. */
async function describeRows(name: string, data: DataSet, details?: object): Promise<string> {
  const { headers, rows } = data;
  return JSON.stringify({
    data_ref: name,
    details: details && JSON.stringify(details) !== '{}' ? details : undefined,
    headers,
    row_count: rows.length,
    columns: (await describeData(data)).columns,
    first_rows: rows.slice(0, previewRows),
  });
}

/** The app's own tools. They are checked once, at start-up. */
export class Toolbox<User extends Identity> {
  readonly #entries: Map<string, Entry<User>>;

  constructor(
    tools: Readonly<Record<string, Tool<User>>>,
    private readonly settings: Settings,
  ) {
    this.#entries = new Map(Object.entries(tools).map(([name, tool]) => [name, prepare(name, tool)]));
  }

  get specs(): ToolSpec[] {
    return [...this.#entries.values()].map(({ spec }) => spec);
  }

  get liveNames(): string[] {
    return [...this.#entries].flatMap(([name, { tool }]) => (tool.live ? name : []));
  }

  /** These tools and `more`, for one turn. A name that is taken keeps its tool, and an unsound tool is left out. */
  with(more: Readonly<Record<string, Tool<User>>>): Toolbox<User> {
    const toolbox = new Toolbox<User>({}, this.settings);
    for (const [name, entry] of this.#entries) toolbox.#entries.set(name, entry);
    for (const [name, tool] of Object.entries(more)) {
      try {
        if (!this.#entries.has(name)) toolbox.#entries.set(name, prepare(name, tool));
      } catch (error) {
        this.settings.onError(error);
      }
    }
    return toolbox;
  }

  /** Runs a live tool with params from a page, and resolves to what it returned. */
  async callLive(
    name: string,
    params: unknown,
    context: Omit<ToolContext<User>, 'progress'>,
  ): Promise<unknown> {
    const entry = this.#entries.get(name);
    if (!entry?.tool.live) throw new ToolError('There is no such live tool.');
    const run = async (signal: AbortSignal): Promise<unknown> =>
      entry.tool.run((await checkInput(entry, params)) as never, { ...context, signal, progress() {} });
    return withDeadline(run, context.signal, this.settings.limits.stallTimeout);
  }

  /**
   * Never rejects: the model is told of a failure, and can go on without that result. A call that needs approval runs
   * only if that is `granted`. Otherwise the request goes to the function `approval`.
   */
  async run(
    call: ToolCall,
    context: Omit<ToolContext<User>, 'progress'>,
    catalog: SetCatalog<User>,
    observer?: ToolObserver,
    approval?: 'granted' | ((request: ApprovalRequest) => void),
  ): Promise<ToolResult> {
    const { limits, memory, onError } = this.settings;
    const { id, name } = call;
    let activity: Activity | undefined;
    try {
      const entry = this.#entries.get(name);
      if (!entry) throw new ToolError('There is no such tool.');
      const { tool } = entry;
      // A copy, so that a tool which changes its input does not rewrite the history.
      const checking = (): Promise<unknown> => checkInput(entry, structuredClone(call.input));
      const input = (await withDeadline(checking, context.signal, limits.stallTimeout)) as never;
      const { needsApproval, approvalText = tool.description } = tool;
      const asks = async (): Promise<unknown> =>
        typeof needsApproval === 'function' ? needsApproval(input, context) : needsApproval;
      if (
        approval !== 'granted' &&
        needsApproval &&
        (await withDeadline(asks, context.signal, limits.stallTimeout))
      ) {
        if (!approval)
          throw new ToolError("Not run: it needs the user's approval, which cannot be asked for here.");
        approval({ title: wordsFor(approvalText, input)!, input: JSON.parse(toJsonText(input)!) });
        throw new ToolError("Not run: it waits for the user's approval.");
      }
      activity = observer?.beginActivity(wordsFor(tool.label, input));

      const execute = async (signal: AbortSignal, measured: (length: number) => void): Promise<string> => {
        const output = await tool.run(input, {
          ...context,
          signal,
          progress: (text) => activity?.progress(text),
        });
        const { result, sources } =
          output instanceof SourcedResult ? output : { result: output, sources: [] };
        const text = this.#clip(await this.#toText(name, result, catalog, measured));
        signal.throwIfAborted();
        const listed = observer ? observer.cite(sources) : sources;
        if (!listed.length) return text;
        return `${text}\n${observer ? citeRule : 'Sources:'} ${this.#clip(JSON.stringify(listed))}`;
      };
      const text = await memory.lookUp(
        `tool:${name}`,
        (measured) =>
          withDeadline((signal) => execute(signal, measured), context.signal, limits.stallTimeout),
        context.signal,
      );
      activity?.end('done');
      return { type: 'tool_result', id, text };
    } catch (cause) {
      activity?.end('failed');
      const told = cause instanceof ToolError && cause.message;
      if (!told && !context.signal.aborted) onError(new Error(`The tool "${name}" failed.`, { cause }));
      return { type: 'tool_result', id, text: this.#clip(told || unexplainedFailure), failed: true };
    }
  }

  #clip(text: string): string {
    const { toolResultLength } = this.settings.limits;
    return text.length > toolResultLength ? `${text.slice(0, toolResultLength)}… (cut)` : text;
  }

  async #toText(
    tool: string,
    output: unknown,
    catalog: SetCatalog<User>,
    measured: (length: number) => void,
  ): Promise<string> {
    if (!(output instanceof DataResult)) {
      measured(0);
      return (typeof output === 'string' ? output.trim() : toJsonText(output)) || 'Done.';
    }
    const data = await loadDataSet(output.data);
    const { name, length } = await catalog.add(tool, data);
    measured(length);
    return describeRows(name, data, output.details);
  }
}
