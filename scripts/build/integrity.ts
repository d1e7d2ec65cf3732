import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';

/** The Subresource Integrity hash of every script in `folder`, by its path there. */
export function integrityOf(folder: string): Record<string, string> {
  const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.js'),
  );
  const hashOf = (file: string): string =>
    `sha384-${createHash('sha384')
      .update(readFileSync(`${folder}/${file}`))
      .digest('base64')}`;
  return Object.fromEntries(scripts.sort().map((file) => [file.replaceAll('\\', '/'), hashOf(file)]));
}
