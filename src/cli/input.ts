import { createReadStream, statSync } from 'node:fs';

export const standardInput = '-';

export const nameOf = (path: string): string => (path === standardInput ? 'stdin' : path);

/** Says what is wrong with a path before any work is done. */
export function assertFile(path: string): void {
  if (path === standardInput) return;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file ${path}.`);
  if (stats.isDirectory()) throw new Error(`${path} is a directory. Name the files in it.`);
}

/** A file's text in pieces, without its byte-order mark. */
export async function* readText(path: string): AsyncGenerator<string> {
  assertFile(path);
  const decoder = new TextDecoder();
  let first = true;
  for await (const bytes of path === standardInput ? process.stdin : createReadStream(path)) {
    const text = decoder.decode(bytes as Buffer, { stream: true });
    if (first && text.slice(0, 16).includes('\0'))
      throw new Error(`${nameOf(path)} is UTF-16, compressed or binary. Save it as UTF-8 text.`);
    first = false;
    if (text) yield text;
  }
  yield decoder.decode();
}
