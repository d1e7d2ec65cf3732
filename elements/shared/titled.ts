import { html, nothing } from 'lit';
import type { BlockElement } from '../base/block-element.js';
import { inline } from '../markdown/inline.js';

/** `content` under the block's title. A title that came after it goes below, where it pushes nothing. */
export function titled(
  host: BlockElement,
  content: unknown,
  wrap = (title: unknown): unknown => title,
): unknown {
  const heading = host.title
    ? wrap(html`<h3 class="title" part="title"><bdi>${inline(host, host.title)}</bdi></h3>`)
    : nothing;
  const late = host.late.has('title');
  return [late ? nothing : heading, content, late ? heading : nothing];
}
