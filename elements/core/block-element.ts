import { ContextConsumer } from '@lit/context';
import type { PropertyDeclaration, PropertyDeclarations } from 'lit';
import type { BlockDefinition } from '../../registry/definition.js';
import type { Reason } from '../../registry/policy.js';
import type { PropsOf } from '../../registry/props.js';
import { blockContext, type BlockStatus } from './context.js';
import { GenuiElement } from './genui-element.js';

const standalone: BlockStatus = { path: '', id: undefined, component: '', streaming: false, intact: true };

/** Tells the enclosing slot of a fault that shows only when a block is drawn. */
export const faultEvent = 'genui-fault';

/** The base of every block's element. It works inside a slot and by itself. */
export class BlockElement extends GenuiElement {
  static override properties: PropertyDeclarations = { viewState: { attribute: false } };

  /** What the reader typed, ticked or opened, as plain JSON. Snapshots keep it, so check its shape before use. */
  declare viewState: unknown;

  /** @internal Set while code that it needs is loading. The next block waits, as its height is not known yet. */
  pending: Promise<unknown> | undefined;

  readonly #status = new ContextConsumer(this, { context: blockContext, subscribe: true });

  /** @internal */
  get status(): BlockStatus {
    return this.#status.value ?? standalone;
  }

  /** @internal Renders again once `loading` is done. If it fails, the block becomes text. */
  waitFor(loading: Promise<unknown>): void {
    const settled = Promise.all([this.pending, loading.catch(() => this.degrade('element-failed'))]).then(
      () => {
        if (this.pending === settled) this.pending = undefined;
        this.requestUpdate();
      },
    );
    this.pending = settled;
  }

  /** @internal */
  degrade(reason: Extract<Reason, 'image-failed' | 'image-refused' | 'element-failed'>): void {
    this.dispatchEvent(new CustomEvent(faultEvent, { detail: reason, bubbles: true, composed: true }));
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    return this.pending ? this.pending.then(() => this.getUpdateComplete()) : complete;
  }
}

const converters: Record<string, unknown> = {
  array: Array,
  object: Object,
  boolean: Boolean,
  number: Number,
};

export const attributeOf = (field: string): string => field.replace(/_/g, '-');

export type BlockClass<Definition extends BlockDefinition> = Omit<typeof BlockElement, 'prototype'> & {
  new (): BlockElement & Partial<PropsOf<Definition>>;
  readonly tag: string;
};

/** A base class with one typed property, and one attribute, for each field of `definition`. */
export function blockElement<Definition extends BlockDefinition & { tag: string }>(
  definition: Definition,
): BlockClass<Definition> {
  const properties: Record<string, PropertyDeclaration> = {};
  for (const [name, { type, role }] of Object.entries(definition.schema.properties ?? {})) {
    if (role !== 'blocks') properties[name] = { type: converters[`${type}`], attribute: attributeOf(name) };
  }
  return class extends BlockElement {
    static readonly tag = definition.tag;
    static override properties = properties;
  } as unknown as BlockClass<Definition>;
}
