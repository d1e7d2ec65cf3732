import { css, html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { BlockElement } from '../base/block-element.js';
import { titled } from './titled.js';

const batchSize = 100;

interface Batch {
  sources: unknown[];
  content: unknown;
}

const drawnBatches = new WeakMap<BlockElement, Batch[]>();

/**
 * Draws `items` in batches, each in a list element of its own from `wrap`, so that neither Lit nor the browser
 * visits the finished ones. A batch is drawn again when an item in it, or any of `shared`, has changed.
 */
export function eachItem<Item>(
  host: BlockElement,
  items: readonly Item[] | undefined,
  wrap: (batch: unknown) => unknown,
  draw: (item: Item, index: number) => unknown,
  ...shared: unknown[]
): unknown {
  const before = drawnBatches.get(host) ?? [];
  const batches = Array.from({ length: Math.ceil((items?.length ?? 0) / batchSize) }, (_, number): Batch => {
    const first = number * batchSize;
    const batch = items!.slice(first, first + batchSize);
    const sources = [batch.length, host.environment, host.status.literal, ...shared, ...batch];
    if (before[number]?.sources.every((source, at) => source === sources[at])) return before[number];
    // Not left to `guard`: the host must know by the end of its `render` whether code has to load.
    return { sources, content: wrap(batch.map((item, at) => draw(item, first + at))) };
  });
  if (!host.pending) drawnBatches.set(host, batches);
  return batches.map(({ content }) => guard([content], () => content));
}

export const listStyles = css`
  .section {
    container-type: inline-size;
  }
  .panel {
    padding-block: 0;
  }
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1em;
    margin-bottom: 0.625em;
  }
  * + .heading {
    margin: 0.625em 0 0;
  }
  .list {
    margin: 0;
    padding: 0;
    font-size: 0.875em;
    list-style: none;
  }
  .list + .list {
    contain: layout;
  }
`;

/** The frame around a list's rows. */
export const inFrame = (rows: unknown): unknown => html`<div class="panel" part="frame">${rows}</div>`;

/** A list under its title. An empty `title` keeps the host's attribute of that name from showing as a tooltip. */
export function listSection(host: BlockElement, list: unknown, aside: unknown = nothing): unknown {
  const heading = (title: unknown): unknown => html`<div class="heading">${title}${aside}</div>`;
  return host.whenLoaded(
    html`<div class="section" part="base" title="">${titled(host, list, heading)}</div>`,
  );
}
