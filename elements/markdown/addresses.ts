import type { UrlUse } from '../../registry/schema/schema.js';
import type { BlockElement } from '../base/block-element.js';
import type { GenuiElement } from '../base/genui-element.js';
import { tag, type Child } from './patch.js';

/** An element that draws text. A block's element also has its status. */
export type TextHost = GenuiElement & Partial<Pick<BlockElement, 'status'>>;

/** Turns the addresses in Markdown and email into what the page's policy lets them be. */
export interface Addresses {
  link(address: string, label: Child[], title?: string): Child[];
  image(address: string, alt: string, more?: { height?: string; title?: string }): Child[];
}

export const textOf = (children: readonly Child[]): string =>
  children
    .map((child) => (typeof child === 'string' ? child : (child.attributes.alt ?? textOf(child.children))))
    .join('');

const bare = (address: string): string =>
  address.trim().replace(/^(https?:\/\/|mailto:|tel:)?(www\.)?|\/$/g, '');

/** An address that an expression may have put together is never live. */
export const allowed = (host: TextHost, use: UrlUse, address: string): string | undefined =>
  host.status?.live?.vouchesFor?.(address) === false ? undefined : host.allowed(use, address);

/** The attributes of a link to `address`, if the page allows one. */
export function linkAttributes(host: GenuiElement, address: string): Record<string, string> | undefined {
  const href = allowed(host, 'link', address.replace(/^(mailto:[^?]*)\?.*/is, '$1'));
  if (!href) return undefined;
  return {
    href,
    ...(href.startsWith('http') && { target: '_blank' }),
    rel: 'noopener noreferrer',
    part: 'link',
  };
}

export const linkFor =
  (host: GenuiElement): Addresses['link'] =>
  (address, label, title) => {
    const attributes = linkAttributes(host, address);
    const text = textOf(label);
    if (attributes)
      return [
        tag('a', text.trim() ? label : [...label, address], title ? { ...attributes, title } : attributes),
      ];
    if (!address.trim() || bare(text) === bare(address)) return label;
    return [...label, ' ', tag('span', ['(', tag('bdi', [address]), ')'], { class: 'address' })];
  };

/** The policy of `host`, for what is drawn inside `root`. */
export function addressesFor(host: BlockElement, root: HTMLElement): Addresses {
  root.addEventListener('error', () => host.degrade('image-failed'), true);
  return {
    link: linkFor(host),
    image(address, alt, more) {
      const src = allowed(host, 'image', address);
      if (!src) {
        host.degrade('image-refused');
        return alt ? [alt] : [];
      }
      return [tag('img', [], { referrerpolicy: 'no-referrer', loading: 'lazy', alt, ...more, src })];
    },
  };
}
