import type { DataSet } from '../../registry/definition.js';
import type { DataInput } from '../data/data-set.js';
import type { Holders } from '../server/conversations/holders.js';
import type { ChatSettings } from '../server/conversations/options.js';
import { AppSets, type DataSources } from '../server/data/data-sets.js';
import type { Identity, OperationContext } from '../server/http/operation.js';
import { readJson, sha256 } from '../server/stores/json.js';

/** The app's sets, and those that tools have made for this user. A host names no conversation to keep them in. */
export class ToolSets<User extends Identity> extends AppSets<User> {
  readonly #holder: string;

  constructor(
    sources: DataSources<User>,
    private readonly holders: Holders,
    context: OperationContext<User>,
    settings: ChatSettings<User>,
  ) {
    super(sources, context, settings);
    this.#holder = `mcp:${context.user?.id ?? ''}`;
  }

  override has(name: string): boolean {
    const [, tool] = /^(\w+)_[\da-f]{12}$/.exec(name) ?? [];
    return super.has(name) || (!!tool && Object.hasOwn(this.settings.tools ?? {}, tool));
  }

  override async load(name: string): Promise<DataSet | undefined> {
    return (await super.load(name)) ?? readJson(this.settings.store, await this.#keyOf(name));
  }

  /** A set is named by its content, so no name ever stands for other rows, and none can be guessed by counting. */
  async add(tool: string, input: DataInput): Promise<{ name: string } & DataSet> {
    const { store, limits } = this.settings;
    const [data, text] = await this.read(input);
    const name = `${tool}_${(await sha256(text)).slice(0, 12)}`;
    const key = await this.#keyOf(name);
    await this.holders.makeRoom('data-sets', this.#holder, key, text.length);
    await store.set(key, text, limits.conversationTtl);
    return { name, ...data };
  }

  async #keyOf(name: string): Promise<string> {
    return `mcp-set:${await sha256(JSON.stringify([this.#holder, name]))}`;
  }
}
