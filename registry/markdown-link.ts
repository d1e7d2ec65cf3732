/** `label` as a Markdown link, if there is an address. Neither can end the link early. */
export function markdownLink(label: string, url: string | undefined): string {
  if (!url) return label;
  const address = url.trim().replace(/[\s<>\\]/g, encodeURIComponent);
  return `[${(label || url).replace(/[[\]\\]/g, '\\$&')}](${/[()]/.test(address) ? `<${address}>` : address})`;
}
