import { blocksKey } from '../../../registry/names.js';
import type { Registry } from '../../../registry/registry.js';
import { expressionOf } from '../../live/syntax.js';
import {
  isContainer,
  isObject,
  isUnfinished,
  printJson,
  type Json,
  type JsonObject,
} from '../../parse/json.js';
import { Prose } from '../../parse/parser.js';
import { BlockLists, createParser, flatten, kindKey, type Entry } from '../../resolve/block-list.js';
import type { WireEvent } from '../../wire/events.js';
import { withoutRewound } from '../../wire/rewind.js';
import { patched } from './patch.js';

/** A block, and the list that it is in. */
interface Place {
  block: JsonObject;
  list: Json[];
}

/** A block may have a number as its id. */
export const idText = (id: Json | undefined): string | undefined =>
  id == null || id === '' || isContainer(id) ? undefined : `${id}`;

/** False for what was cut or has a syntax error. Printed again it would look whole, and its actions would go live. */
const isWhole = (value: Json): boolean =>
  !isContainer(value) || (!isUnfinished(value) && Object.values(value).every(isWhole));

const isJsonObject = (entry: Entry): entry is JsonObject => isObject(entry) && !(entry instanceof Prose);

/** An expression must have no other key, so it cannot take an id. */
const isBlock = (value: Json): value is JsonObject => isObject(value) && expressionOf(value) === undefined;

export interface CallInput {
  blocks: JsonObject[];
  /** The object around them. */
  envelope: JsonObject | undefined;
  /** It was cut, or has a syntax error. */
  isBroken: boolean;
}

/** Reads the input of one call, or of a `block` event. */
export function readInput(input: string, registry: Registry): CallInput {
  const parser = createParser(registry);
  parser.write(input);
  parser.end();
  const roots = flatten(parser.roots).filter(isJsonObject);
  const lists = new BlockLists(registry);
  return {
    blocks: roots.flatMap((root) =>
      kindKey(root) ? [root] : lists.at(root, blocksKey).filter(isJsonObject),
    ),
    envelope: roots.find((root) => !kindKey(root)),
    isBroken: parser.errors > 0 || parser.midValue || parser.stopped,
  };
}

/** An answer's blocks as the model wrote them, each with an id, so that they can be changed one by one. */
export class BlockTree {
  /** The id of the block at each path of the answer that it was read from. */
  readonly idsByPath = new Map<string, string>();
  readonly #blocks: Json[] = [];
  /** Made again after any change but a block that is added at the end. */
  #byId: Map<string | undefined, Place> | undefined;

  constructor(private readonly registry: Registry) {}

  /**
   * A block that has no id gets its path as one. The page knows a form by its id or else its path, so one that was
   * sent stays sent.
   */
  static read(events: readonly { type: string }[], registry: Registry): BlockTree {
    const tree = new BlockTree(registry);
    const paths = new Map<Json, string>();
    let count = 0;
    for (const part of partsOf(events as WireEvent[])) {
      if (part.type === 'text') count += +/\S/.test(part.text);
      const kinds = new Map<string | undefined, Json | undefined>();
      for (const block of part.type === 'text' ? [] : readInput(part.text, registry).blocks) {
        if (part.type === 'block' && !kinds.size) block.id = part.id!;
        // As on the page, two kinds of block under one id in one call are a slip.
        if ((kinds.get(idText(block.id)) ?? block.type) !== block.type) delete block.id;
        kinds.set(idText(block.id), block.type);
        const earlier = tree.#find(idText(block.id))?.block;
        const path = earlier ? paths.get(earlier) : `${count++}`;
        if (!isWhole(block)) continue;
        if (path) paths.set(block, path);
        tree.#put(block);
      }
    }
    tree.#name((block) => paths.get(block));
    return tree;
  }

  get isEmpty(): boolean {
    return !this.#blocks.length;
  }

  /** Every block, in document order. */
  all(): JsonObject[] {
    return [...this.#places()].map(({ block }) => block);
  }

  /** Removes blocks, and then replaces, changes or adds those in `changes`. Returns the ids that it did not know. */
  revise(changes: readonly JsonObject[], removed: readonly string[]): string[] {
    const usedIds = new Set(this.all().map(({ id }) => idText(id)));
    const unknown = removed.filter((id) => !usedIds.has(id));
    for (const id of removed) this.#remove(id);
    for (const { before, ...change } of changes) {
      const id = idText(change.id);
      const earlier = this.#find(id)?.block;
      const isPatch = isBlock(change) && !kindKey(change);
      if (isPatch && !earlier) unknown.push(id ?? '');
      else this.#put(isPatch ? (patched(earlier, change) as JsonObject) : change, idText(before));
    }
    this.#name(() => undefined, usedIds);
    return unknown;
  }

  /** The input of a call that shows these blocks. Numbers stay as they were written. */
  toInput(): string {
    return printJson({ [blocksKey]: this.#blocks }).replace(/\n\s*/g, '');
  }

  #put(block: JsonObject, before?: string): void {
    const replaced = this.#find(idText(block.id));
    const inside = [...this.#places([block])].slice(1);
    // A block whose id is now inside this one has moved there.
    const replacedInside = new Set(
      Array.from(this.#places(replaced ? [replaced.block] : []), (place) => place.block),
    );
    for (const { block: inner } of inside) {
      const old = this.#find(idText(inner.id))?.block;
      if (old && !replacedInside.has(old)) this.#remove(idText(inner.id));
    }
    // The block that it replaces may have gone with a container that has moved.
    const isInPlace = !!replaced && this.#find(idText(block.id))?.block === replaced.block;
    const list = isInPlace ? replaced.list : this.#blocks;
    if (isInPlace) {
      list[list.indexOf(replaced.block)] = block;
      this.#byId = undefined;
    } else {
      list.push(block);
      for (const place of [{ block, list }, ...inside]) this.#byId?.set(idText(place.block.id), place);
    }

    const next = this.#find(before);
    if (!next || next.block === block || inside.some((place) => place.block === next.block)) return;
    list.splice(list.indexOf(block), 1);
    next.list.splice(next.list.indexOf(next.block), 0, block);
    this.#byId = undefined;
  }

  #remove(id: string | undefined): void {
    const { block, list } = this.#find(id) ?? {};
    if (!list) return;
    list.splice(list.indexOf(block!), 1);
    this.#byId = undefined;
  }

  #find(id: string | undefined): Place | undefined {
    if (id === undefined) return undefined;
    this.#byId ??= new Map(Array.from(this.#places(), (place) => [idText(place.block.id), place]));
    return this.#byId.get(id);
  }

  /** Gives an id to each block that has none: its path if that is known and free, and else the next number. */
  #name(pathOf: (block: JsonObject) => string | undefined, retired: Iterable<string | undefined> = []): void {
    const taken = new Set([...retired, ...this.all().map(({ id }) => idText(id))]);
    let next = Math.max(0, ...[...taken].map((id) => Number(/^\d{1,6}/.exec(id ?? '')?.[0] ?? 0)));
    const name = (block: JsonObject, path: string | undefined): void => {
      if (!idText(block.id)) {
        while (taken.has(`${next}`)) next++;
        taken.add((block.id = path && !taken.has(path) ? path : `${next}`));
      }
      if (path) this.idsByPath.set(path, idText(block.id)!);
      const children = this.#listsIn(block).flat();
      children.forEach((child, at) => isBlock(child) && name(child, path && `${path}.${at}`));
    };
    for (const block of this.#blocks) if (isBlock(block)) name(block, pathOf(block));
    this.#byId = undefined;
  }

  *#places(list = this.#blocks): Generator<Place> {
    for (const block of list) {
      if (!isBlock(block)) continue;
      yield { block, list };
      for (const children of this.#listsIn(block)) yield* this.#places(children);
    }
  }

  /** A block's lists of children, such as that of each tab. */
  #listsIn(block: JsonObject): Json[][] {
    const own = (holder: JsonObject): Json[][] =>
      Object.entries(holder).flatMap(([key, value]) =>
        Array.isArray(value) && this.registry.hasField(key, 'blocks') ? [value] : [],
      );
    const direct = own(block);
    if (direct.length) return direct;
    return Object.values(block).flatMap((value) =>
      Array.isArray(value) ? value.filter(isObject).flatMap(own) : [],
    );
  }
}

interface Part {
  type: 'text' | 'tool_input' | 'block';
  id?: string | undefined;
  text: string;
}

/** Each run of prose, each call's whole input and each `block` event that still counts, in the order that they began. */
function partsOf(events: readonly WireEvent[]): Part[] {
  let parts: Part[] = [];
  for (const event of withoutRewound(events)) {
    if (event.type === 'revise')
      parts = parts.filter(({ type, id }) => type !== 'tool_input' || !event.withdrawn.includes(id ?? ''));
    else if (event.type === 'block') {
      const text = typeof event.block === 'string' ? event.block : JSON.stringify(event.block ?? null);
      parts.push({ type: 'block', id: event.id, text });
    } else if ('delta' in event) {
      const { type, id, delta } = event as typeof event & { id?: string };
      const begun = (type === 'text' ? parts.slice(-1) : parts).find(
        (part) => part.type === type && part.id === id,
      );
      if (begun) begun.text += delta;
      else parts.push({ type, id, text: delta });
    }
  }
  return parts;
}
