import type { Lazy } from './lazy.js';
import type { Reason } from './policy.js';
import type { Schema } from './schema/schema.js';

export type Props = Record<string, unknown>;
export type Cell = string | number | null;

/**
 * What a column holds, beside `null`.
 * - `number`: numbers, or decimal text such as `'100.10'`, which keeps its digits.
 * - `boolean`: `'true'` and `'false'`.
 * - `date`: `'2026-03-01'`.
 * - `datetime`: ISO text. With an offset or `Z` it is an instant, which each reader sees in their own zone.
 */
export type ColumnType = 'text' | 'number' | 'boolean' | 'date' | 'datetime';

/** How figures are shown. A table's header, a chart and a stat each have these fields. */
export interface NumberStyle {
  /** `number`, `currency` or `percent`. */
  format?: string | undefined;
  currency?: string | undefined;
  /** Decimals. By default, as many as tell the values apart. */
  digits?: number | undefined;
  /** Shows 1,200,000 as 1.2M. */
  compact?: boolean | undefined;
}

/** Rows that the page or the server supplies, which a block names in `data_ref`. */
export interface DataSet {
  headers: string[];
  /** One for each header. Rows that an expression has computed have none. */
  types?: ColumnType[] | undefined;
  rows: Cell[][];
  /** Its rows stay on the server, and `rows` is empty. It can only be queried. */
  remote?: boolean | undefined;
}

/** Rows under headers, of which a pick is an object, or a list of values, of which it is one. */
export type Choices =
  | {
      headers: readonly (string | null | { label: string; key?: string })[];
      rows: readonly (readonly Cell[])[];
    }
  | readonly unknown[];

export interface RefineContext {
  /** False while more of the block may still arrive. */
  readonly whole: boolean;
  /** The set that the block names in its `data` field. */
  readonly data: DataSet | undefined;
  /** The block as the model sent it. */
  readonly raw: Props;
  /** The faults found so far. `field` is a path such as `series[0].values[2]`. */
  readonly faults: readonly { reason: Reason; field?: string }[];
  /** Lowers the block to level 2. `message` tells the model what to write instead. */
  flag(reason: Reason, field?: string, message?: string): void;
}

export interface BlockDefinition<S extends Schema = Schema> {
  /** The name that the model writes in `type`. */
  readonly kind: string;
  readonly aliases?: readonly string[];
  /** The custom element that draws it. A block that only names values has none. */
  readonly tag?: string;
  /** Draws it with a framework component instead of a tag. */
  mount?(container: Container, props: never): Mounted<never> | void;
  /** Tells the model when to use it. */
  readonly description: string;
  /** Its fields. Defaults are the `default` keywords. */
  readonly schema: S;
  /** The height of its slot, in pixels, until it has content. */
  readonly height: number;
  /** It is running text: it starts at one line and grows, with no skeleton. */
  readonly flows?: boolean;
  /** Its element can show a set whose rows stay on the server, by querying it. */
  readonly readsRemoteSets?: boolean;
  /** Still drawn, but no longer offered to the model. */
  readonly deprecated?: boolean;
  /**
   * Rewrites a shape that models write by mistake into the one that `schema` describes, or returns nothing if there
   * is no such slip. `name` is the kind or alias that was written, without case or separators, such as `barchart`.
   * It must not change `raw`, whose values have not been checked and may be `{"expr"}`.
   */
  reshape?(raw: Props, name: string): Props | undefined;
  /** Rules that a schema cannot state. Returns nothing when the block cannot be drawn as it is. */
  refine?(props: never, context: RefineContext): Props | undefined;
  /** A simpler block that holds the same content, for when this one cannot be drawn. */
  simplify?(context: RefineContext): Props | undefined;
  /** With a `selection` field: what the reader can pick from, as rows or as a list of values. */
  choices?(props: never, data: DataSet | undefined): Choices | undefined;
  /** Its fields and child blocks as Markdown, where the fields alone would not say it well. */
  toMarkdown?(props: never, writer: MarkdownWriter): string;
  /** Judges a value against one node of `schema`. Only custom blocks have their own. */
  readonly validate?: Validate;
  /** Set while this is only an outline. A block waits until the whole definition has loaded. */
  readonly whole?: Lazy<BlockDefinition>;
}

/** What a definition writes its block as Markdown with. */
export interface MarkdownWriter {
  /** What the reader did to the block, as its element keeps it. Check its shape before use. */
  readonly viewState: unknown;
  /** In a live answer: the present value of each name that the block declares, and its fields that are hidden. */
  readonly live: { inputs: Readonly<Props>; hiddenFields: readonly string[] } | undefined;
  /** Every field but these, each as its schema says. */
  fields(...except: string[]): string;
  /** One item a line. */
  list(items: readonly string[]): string;
  /** A header may be `{ label, format, currency }`, as in a table block. */
  table(headers: readonly unknown[], rows: readonly (readonly unknown[])[]): string;
  /** A number, or decimal text, as a table would show it. Other text stays as it is. */
  figure(value: number | string, style: NumberStyle): string;
  /** The child blocks in a named slot of its element, or in the default one. */
  children(slot?: string): string;
}

export type Validate = (schema: Schema, value: unknown) => boolean;

/** The element that a component is mounted in. */
export interface Container extends HTMLElement {
  /** What the reader did, as plain JSON. Set it, and snapshots keep it. It is restored before `mount`. */
  viewState?: unknown;
}

export interface Mounted<P> {
  /** Without it, the component is mounted again once its block is whole. */
  update?(props: P): void;
  unmount?(): void;
}

/** Keeps the literal type of a built-in definition, from which its element's properties are typed. */
export function block<const D extends BlockDefinition & { tag: string }>(definition: D): D {
  return definition;
}
