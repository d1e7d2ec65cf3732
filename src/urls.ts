/** Splits a list such as `cdn.example.com, *.example.org`. An entry may be written as a URL. */
export function parseHosts(list: string | readonly string[] | null | undefined): string[] {
  const entries = String(list ?? '')
    .toLowerCase()
    .split(/[\s,]+/);
  return entries.map((entry) => entry.replace(/^https?:\/\/|\/.*/g, '')).filter(Boolean);
}

/**
 * The one check for every link and image. Returns the absolute URL if it is on the origin of `base` or on
 * one of `hosts`. A host may carry a port; `*.example.com` matches its subdomains and `*` matches any.
 */
export function allowedUrl(address: string, hosts: readonly string[], base: string): string | undefined {
  let url: URL;
  try {
    url = new URL(address, base);
  } catch {
    return undefined;
  }
  if (!address.trim() || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  const listed = (host: string): boolean =>
    host === '*' || (host.startsWith('*.') ? url.host.endsWith(host.slice(1)) : url.host === host);
  return url.origin === new URL(base).origin || hosts.some(listed) ? url.href : undefined;
}
