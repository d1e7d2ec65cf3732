/** Has the browser save `content` as a file. */
export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser may read it only after the reader has chosen a folder.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
