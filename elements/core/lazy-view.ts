import { adoptStyles, nothing, type CSSResult, type LitElement } from 'lit';
import type { BlockElement } from './block-element.js';

/** The drawing half of an element, in a module that loads on first use. It may add itself as a controller. */
export interface View {
  render(): unknown;
}

export interface ViewClass<Host> {
  new (host: Host): View;
  readonly styles: readonly CSSResult[];
}

/** A module that loads on first use. Once it is in, every element gets it without waiting. */
export class Lazy<Module> {
  #module: Module | undefined;
  #loading: Promise<unknown> | undefined;
  readonly #askedBy = new WeakSet<BlockElement>();

  constructor(private readonly load: () => Promise<Module>) {}

  /** The module, if it is in. If not, `host` renders again when it is. */
  get(host: BlockElement): Module | undefined {
    if (!this.#module && !this.#askedBy.has(host)) {
      this.#askedBy.add(host);
      this.#loading ??= this.load()
        .then((module) => (this.#module = module))
        .finally(() => (this.#loading = undefined));
      host.waitFor(this.#loading);
    }
    return this.#module;
  }
}

/**
 * Makes a render function from a module whose default export is a view. The element itself stays a few
 * lines long, so it can be registered at once and works in plain HTML.
 */
export function lazyView<Host extends BlockElement>(
  load: () => Promise<{ default: ViewClass<Host> }>,
): (host: Host) => unknown {
  const module = new Lazy(load);
  const views = new WeakMap<Host, View>();
  return (host) => {
    const Loaded = module.get(host)?.default;
    if (!Loaded) return nothing;
    if (!views.has(host)) {
      const { elementStyles } = host.constructor as typeof LitElement;
      adoptStyles(host.renderRoot as ShadowRoot, [...elementStyles, ...Loaded.styles]);
      views.set(host, new Loaded(host));
    }
    return views.get(host)!.render();
  };
}
