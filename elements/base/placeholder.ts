import { adoptStyles, unsafeCSS } from 'lit';
import type { Lazy } from '../../registry/lazy.js';
import type { GenuiElement } from './genui-element.js';
import { register, type ElementClass } from './register.js';

type Upgradable = typeof GenuiElement & ElementClass;

/** The element that the next constructor call takes as its own, as it does in the browser's own upgrade. */
let upgrading: GenuiElement | undefined;

/** Lets a class that extends the result take over an element that already exists. */
export function upgradable<Base extends typeof GenuiElement>(Base: Base): Base {
  return class extends (Base as typeof GenuiElement) {
    constructor() {
      const element = upgrading;
      upgrading = undefined;
      if (element) return element;
      super();
    }
  } as Base;
}

const basesKey = Symbol.for('genui-elements.bases');

/**
 * The one base class of a tag's placeholder and its whole element. It is shared across the page, because a script
 * that is loaded with a query string is a second copy to its own chunks.
 */
export function sharedBase<Base>(tag: string, create: () => Base): Base {
  const bases = ((globalThis as Record<symbol, Record<string, unknown>>)[basesKey] ??= {});
  return (bases[tag] ??= create()) as Base;
}

function upgrade(element: GenuiElement, Whole: Upgradable): void {
  register(...(Whole.uses ?? []));
  // Reading this makes Lit collect the class's styles, which it otherwise does at registration.
  void Whole.observedAttributes;
  upgrading = Object.setPrototypeOf(element, Whole.prototype) as GenuiElement;
  new Whole();
  adoptStyles(element.renderRoot as ShadowRoot, Whole.elementStyles);
  for (const name of Whole.elementProperties.keys()) element.requestUpdate(name, undefined);
}

/**
 * The class to register for a tag whose code loads on first use. It has the properties of `Base`, so frameworks can
 * bind them at once and in any shadow root. When it is first drawn it loads `whole`, which extends `Base`, and
 * becomes that. The browser keeps calling `Base`'s own callbacks, so `whole` adds controllers in their place.
 */
export function placeholder(Base: Upgradable, whole: Lazy<ElementClass>, height = 0): ElementClass {
  return class extends Base {
    static override styles = unsafeCSS(
      `:host{display:block;min-height:${height}px}:host([hidden]){display:none}`,
    );

    protected override performUpdate(): void {
      const Whole = this.isUpdatePending && this.use(whole);
      if (Whole) upgrade(this, Whole as Upgradable);
      super.performUpdate();
    }

    protected override shouldUpdate(): boolean {
      return false;
    }
  };
}
