import { ContextConsumer } from '@lit/context';
import type { PropertyDeclaration, PropertyDeclarations, PropertyValues } from 'lit';
import type { BlockDefinition } from '../../registry/definition.js';
import type { Reason } from '../../registry/policy.js';
import type { PropsOf } from '../../registry/schema/props.js';
import { blockContext, type BlockStatus } from './context.js';
import { GenuiElement } from './genui-element.js';
import { sharedBase, upgradable } from './placeholder.js';

const standalone: BlockStatus = {
  path: '',
  id: undefined,
  component: '',
  streaming: false,
  intact: true,
  // Rows that a page sets are its own data.
  literal: { has: Array.isArray },
};

/** Tells the enclosing slot of a fault that shows only when a block is drawn. */
export const faultEvent = 'genui-fault';

/** The base of every block's element. It works inside a slot and by itself. */
export class BlockElement extends GenuiElement {
  static override properties: PropertyDeclarations = { viewState: { attribute: false } };

  /** What the reader typed, ticked or opened, as plain JSON. Snapshots keep it, so check its shape before use. */
  declare viewState: unknown;

  /** @internal Fields that came after the block had begun to show. They must not push its content down. */
  readonly late = new Set<PropertyKey>();

  #wasStreaming = false;
  readonly #status = new ContextConsumer(this, { context: blockContext, subscribe: true });

  /** @internal */
  get status(): BlockStatus {
    return this.#status.value ?? standalone;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    for (const [name, before] of changed) {
      if (!this.#wasStreaming) this.late.delete(name);
      else if (before === undefined) this.late.add(name);
    }
    this.#wasStreaming = this.status.streaming;
  }

  /** @internal */
  degrade(reason: Extract<Reason, `${'image' | 'media'}-${string}` | 'element-failed'>): void {
    this.dispatchEvent(new CustomEvent(faultEvent, { detail: reason, bubbles: true, composed: true }));
  }

  protected override loadFailed(): void {
    this.degrade('element-failed');
  }
}

const converters: Record<string, unknown> = {
  array: Array,
  object: Object,
  boolean: Boolean,
  number: Number,
};

export const attributeOf = (field: string): string => field.replace(/_/g, '-');

type Tagged = BlockDefinition & { tag: string };

export type BlockClass<Definition extends BlockDefinition> = Omit<typeof BlockElement, 'prototype'> & {
  new (): BlockElement & Partial<PropsOf<Definition>>;
  readonly tag: string;
  readonly definition: Definition;
};

/** The class with one property, and one attribute, for each field. A block and its placeholder share it. */
export function blockBase({ tag, schema }: Tagged): typeof BlockElement & { readonly tag: string } {
  const properties: Record<string, PropertyDeclaration> = {};
  for (const [name, { type, role }] of Object.entries(schema.properties ?? {})) {
    if (role !== 'blocks') properties[name] = { type: converters[`${type}`], attribute: attributeOf(name) };
  }
  return sharedBase(
    tag,
    () =>
      class extends upgradable(BlockElement) {
        static readonly tag = tag;
        static override properties = properties;
      },
  );
}

/** The class that a block's element extends. Its properties are typed from `definition`. */
export function blockElement<Definition extends Tagged>(definition: Definition): BlockClass<Definition> {
  return class extends blockBase(definition) {
    static readonly definition = definition;
  } as unknown as BlockClass<Definition>;
}
