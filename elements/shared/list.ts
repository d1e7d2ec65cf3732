import { css, html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { BlockElement } from '../base/block-element.js';
import { panelClass, panelStyles } from './panel.js';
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

const ownStyles = css`
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1em;
    margin-bottom: 0.75em;
  }
  .list + .heading {
    margin: 0.75em 0 0;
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

export const listStyles = [panelStyles, ownStyles];

/** A list's box. An empty `title` keeps the host's attribute of that name from showing as a tooltip. */
export function listPanel(host: BlockElement, list: unknown, aside: unknown = nothing): unknown {
  const heading = (title: unknown): unknown => html`<div class="heading">${title}${aside}</div>`;
  return host.whenLoaded(
    html`<div class=${panelClass(host)} part="base" title="">${titled(host, list, heading)}</div>`,
  );
}
