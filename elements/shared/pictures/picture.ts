import { html, nothing } from 'lit';
import type { BlockElement } from '../../base/block-element.js';
import { allowed } from '../../markdown/addresses.js';

/** The addresses that failed to load in each block. */
const failures = new WeakMap<BlockElement, Set<string>>();

export interface Loadable {
  src: string;
  failed: boolean;
  /** A listener for the `error` event. */
  onError(): void;
}

/** An image or a recording, if the page allows it. One that is refused, or that fails, lowers the block. */
export function loadable(
  host: BlockElement,
  address: string,
  kind: 'image' | 'media' = 'image',
): Loadable | undefined {
  const src = allowed(host, 'image', address);
  if (!src) return void host.degrade(`${kind}-refused`);
  const failed = !!failures.get(host)?.has(src);
  if (failed) host.degrade(`${kind}-failed`);
  const onError = (): void => {
    failures.set(host, (failures.get(host) ?? new Set<string>()).add(src));
    host.requestUpdate();
  };
  return { src, failed, onError };
}

/** It has `name` as its class and its part. If it fails, a box with the same name takes its place. */
export function renderPicture(
  host: BlockElement,
  address: string | undefined,
  name: string,
  alt = '',
  onLoad?: (event: Event) => void,
): unknown {
  const picture = address ? loadable(host, address) : undefined;
  if (!picture) return undefined;
  return picture.failed
    ? html`<span class="${name} missing" part=${name}>${alt}</span>`
    : html`<img
        class=${name}
        part=${name}
        alt=${alt}
        loading="lazy"
        referrerpolicy="no-referrer"
        src=${picture.src}
        @load=${onLoad ?? nothing}
        @error=${picture.onError}
      />`;
}
