import { html, nothing } from 'lit';
import type { BlockElement } from '../base/block-element.js';
import { linkAttributes } from '../markdown/addresses.js';
import { inline } from '../markdown/inline.js';

/** `content` as a link. Nothing if the page allows none to `url`. */
export function linkTo(host: BlockElement, url: string | undefined, content: unknown): unknown {
  const { href, target } = (url && linkAttributes(host, `${url}`)) || {};
  return (
    href &&
    html`<a part="link" href=${href} target=${target ?? nothing} rel="noopener noreferrer">${content}</a>`
  );
}

/** A title that leads to `url`, if it may. A link cannot hold another. */
export const linkedTitle = (host: BlockElement, title: unknown, url: string | undefined): unknown =>
  linkTo(host, url, url && inline(host, title, false)) ?? inline(host, title);
