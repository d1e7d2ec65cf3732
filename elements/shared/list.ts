import { css, html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';

const batchSize = 100;

/**
 * Draws `items` in batches, each in a list element of its own from `wrap`, so that neither Lit nor the browser
 * visits the finished ones. A batch is drawn again when an item in it, or any of `shared`, has changed.
 */
export function eachItem<Item>(
  items: readonly Item[] | undefined,
  wrap: (batch: unknown) => unknown,
  draw: (item: Item, index: number) => unknown,
  ...shared: unknown[]
): unknown {
  return Array.from({ length: Math.ceil((items?.length ?? 0) / batchSize) }, (_, number) => {
    const first = number * batchSize;
    const batch = items!.slice(first, first + batchSize);
    return guard([...shared, ...batch], () => wrap(batch.map((item, at) => draw(item, first + at))));
  });
}

export const listStyles = css`
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1em;
    margin-bottom: 0.75em;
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

/** A list's box. An empty `title` keeps the host's attribute of that name from showing as a tooltip. */
export function listPanel(title: string | undefined, list: unknown, aside: unknown = nothing): unknown {
  return html`<div class="panel" part="base" title="">
    ${
      title
        ? html`<div class="heading">
            <h3 class="title" part="title"><bdi>${title}</bdi></h3>
            ${aside}
          </div>`
        : nothing
    }
    ${list}
  </div>`;
}
