/** Literal text as Markdown. */
export const escapeMarks = (text: string): string =>
  text.replace(/[\\`*[]|~(?=~)|<(?=[a-z])|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');

/** `label` as a Markdown link, if there is an address. Neither can end the link early. */
export function markdownLink(label: string, url: string | undefined): string {
  if (!url) return label;
  const address = url.trim().replace(/[\s<>\\]/g, encodeURIComponent);
  return `[${(label || url).replace(/(\\[^])|[[\]\\]/g, (sign, escaped?: string) => escaped ?? `\\${sign}`)}](${/[()]/.test(address) ? `<${address}>` : address})`;
}
