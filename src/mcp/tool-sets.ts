import type { SetStorage } from '../server/data/catalog.js';
import type { Identity } from '../server/http/operation.js';
import type { Runtime } from '../server/runtime.js';
import { sha256 } from '../server/stores/json.js';

/** Whose quota a user's keys count against. Erasing the user deletes them. */
export const ownerOf = (user: Identity | undefined): string => `mcp:${user?.id ?? ''}`;

/** The sets that tools have made for one user. A host names no conversation to keep them in. */
export class ToolSets<User extends Identity> implements SetStorage {
  readonly isEmpty = false;
  readonly #owner: string;

  constructor(
    user: User | undefined,
    private readonly runtime: Runtime<User>,
  ) {
    this.#owner = ownerOf(user);
  }

  has(name: string): boolean {
    const [, tool] = /^(\w+)_[\da-f]{12}$/.exec(name) ?? [];
    return this.runtime.toolbox.specs.some((spec) => spec.name === tool);
  }

  async read(name: string): Promise<string | undefined> {
    return this.runtime.store.get(await this.#keyOf(name));
  }

  /** A set is named by its content, so no name ever stands for other rows, and none can be guessed by counting. */
  async add(tool: string, json: string): Promise<string> {
    const { store, limits, setQuota } = this.runtime;
    const name = `${tool}_${(await sha256(json)).slice(0, 12)}`;
    const key = await this.#keyOf(name);
    // An answer keeps its own copy of the rows that it shows.
    await setQuota.charge(this.#owner, key, json.length, true);
    await store.set(key, json, limits.conversationTtl);
    return name;
  }

  async #keyOf(name: string): Promise<string> {
    return `mcp-set:${await sha256(JSON.stringify([this.#owner, name]))}`;
  }
}
