import type { DataSet } from '../../../registry/definition.js';
import { describeData } from '../../data/describe-data.js';
import { columnsOf } from '../../data/query/run-query.js';
import type { SetCatalog } from '../data/catalog.js';
import { PackedSet } from '../data/packed-set.js';
import { remoteSet } from '../data/query-source.js';
import type { Identity } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import { SetFinder } from './set-finder.js';

/** Loads each set that an answer names, once, and hands it to `deliver`. */
export class SetSender<User extends Identity> {
  readonly finder: SetFinder;
  readonly #tried = new Set<string>();
  readonly #sent = new Map<string, PackedSet>();
  readonly #described = new Set<string>();
  #length = 0;
  #sending = Promise.resolve();

  constructor(
    private readonly catalog: SetCatalog<User>,
    private readonly deliver: (name: string, set: PackedSet) => unknown,
    private readonly settings: Settings,
  ) {
    this.finder = new SetFinder(settings.registry, (name) => catalog.has(name));
  }

  get hasUnsent(): boolean {
    return this.finder.names.size > this.#tried.size;
  }

  /** Resolves when every set that has been named so far has gone, or has failed. */
  send(): Promise<void> {
    return (this.#sending = this.#sending.then(async () => {
      for (const name of this.finder.names) {
        if (this.#tried.has(name)) continue;
        this.#tried.add(name);
        await this.#sendOne(name).catch((cause: unknown) =>
          this.settings.onError(new Error(`The data set "${name}" was not sent.`, { cause })),
        );
      }
    }));
  }

  /** Gives `work` the rows of the sets that were sent. They are unpacked only for as long as it runs. */
  withRows<Result>(work: (data: Record<string, DataSet>) => Promise<Result>): Promise<Result> {
    return this.settings.memory.process(this.#length, () =>
      work(Object.fromEntries([...this.#sent].map(([name, set]) => [name, set.unpack()]))),
    );
  }

  /** For the model: what the columns hold in each set that had to be loaded first. It is told once. */
  async describeLoaded(data: Record<string, DataSet>): Promise<string> {
    let text = '';
    for (const [name, set] of Object.entries(data)) {
      if (!this.catalog.isUndescribed(name) || set.remote || this.#described.has(name)) continue;
      this.#described.add(name);
      const { headers, rowCount, columns } = await describeData(set);
      text += `\nThe data set ${JSON.stringify({ name, headers, row_count: rowCount, columns })}`;
    }
    return text;
  }

  /** A set that is too large for the page can still be queried. */
  #withoutRows(set: PackedSet): Promise<PackedSet> {
    return this.settings.memory.process(
      set.length,
      async () => new PackedSet(JSON.stringify(remoteSet(columnsOf(set.unpack())))),
    );
  }

  async #sendOne(name: string): Promise<void> {
    let set = await this.catalog.load(name);
    if (!set) return;
    const lengthWith = (one: PackedSet): number =>
      this.#length + JSON.stringify([name, null]).length + one.length;
    const { maxDataLength } = this.settings.registry.policy;
    if (lengthWith(set) > maxDataLength) set = await this.#withoutRows(set);
    const length = lengthWith(set);
    if (length > maxDataLength)
      throw new RangeError("With it, the answer's data would be longer than policy.maxDataLength.");
    this.#length = length;
    this.#sent.set(name, set);
    await this.deliver(name, set);
  }
}
