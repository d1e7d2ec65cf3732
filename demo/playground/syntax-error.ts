import { defaultRegistry } from '../../registry/blocks/index.js';
import { createParser } from '../../src/resolve/block-list.js';

/** Where the renderer's own parser first gives up on `text`. A slip that it repairs is no error. */
export function describeSyntaxError(text: string): string | undefined {
  const whole = createParser(defaultRegistry);
  whole.write(text);
  whole.end();
  if (!whole.errors) return undefined;
  const parser = createParser(defaultRegistry);
  let read = 0;
  while (!parser.errors && read < text.length) parser.write(text[read++]!);
  const lines = text.slice(0, read - 1).split('\n');
  return `Syntax error at line ${lines.length}, column ${lines.at(-1)!.length + 1}.`;
}
