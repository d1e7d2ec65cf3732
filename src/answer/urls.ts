import type { UrlUse } from '../../registry/schema/schema.js';

/** Splits a list such as `cdn.example.com, *.example.org`. An entry may be written as a URL. */
export function parseHosts(list: string | readonly string[] | null | undefined): string[] {
  const entries = String(list ?? '')
    .toLowerCase()
    .split(/[\s,]+/);
  return entries.map((entry) => entry.replace(/^https?:\/\/|\/.*/g, '')).filter(Boolean);
}

const imageFile = /^(\/[^/\\:;?#%]+)+\.(a?png|jpe?g|gif|web[pm]|avif|svg|bmp|ico|mp[34]|m4a|ogg|wav)$/i;

/** An image loads with the reader's cookies and no click, so it must not be one of the app's routes. */
function isPlainImage({ href, pathname }: URL): boolean {
  // Only the escapes of spaces and of other scripts pass: the rest could hide a separator.
  return !href.includes('?') && imageFile.test(pathname.replace(/%(20|[89a-f][\da-f])/gi, '_'));
}

// The address alone: a subject, a body or a dialling code could do more than the reader sees.
const contact = /^(mailto:[\w.+'-]+@[\w.-]+|tel:\+?([\d().-]|%20| )+)$/;

/**
 * The one check for every link and image. Returns the absolute URL if it is on one of `hosts`, or on the origin
 * of `base`, where an image must plainly be a file. A host may carry a port; `*.example.com` matches its
 * subdomains, `self` the origin of `base`, and `*` any. A `mailto:` or `tel:` link needs no host.
 */
export function allowedUrl(
  use: UrlUse,
  address: string,
  hosts: readonly string[],
  base: string,
): string | undefined {
  if (!address.trim() || !URL.canParse(address, base)) return undefined;
  const url = new URL(address, base);
  if (use === 'link' && contact.test(url.href)) return url.href;
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  const listed = (host: string): boolean =>
    host === '*' || (host.startsWith('*.') ? url.host.endsWith(host.slice(1)) : url.host === host);
  const own = url.origin === new URL(base).origin;
  const allowed =
    hosts.some(listed) || (own && (use === 'link' || hosts.includes('self') || isPlainImage(url)));
  return allowed ? url.href : undefined;
}
