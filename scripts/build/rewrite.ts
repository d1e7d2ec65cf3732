import { parseSync, Visitor, type Plugin, type VisitorObject } from 'vite';

export type Replace = (range: { start: number; end: number }, text: string) => void;

/** A plugin that replaces parts of each source file that `applies` to. They must not overlap. */
export const rewrite = (
  name: string,
  applies: (code: string, filename: string) => boolean,
  visitor: (replace: Replace, code: string, filename: string) => VisitorObject,
): Plugin => ({
  name,
  enforce: 'pre',
  transform(code, filename) {
    if (!filename.endsWith('.ts') || !applies(code, filename)) return undefined;
    const edits: { start: number; end: number; text: string }[] = [];
    const replace: Replace = ({ start, end }, text) => void edits.push({ start, end, text });
    new Visitor(visitor(replace, code, filename)).visit(parseSync(filename, code).program);
    edits.sort((a, b) => b.start - a.start);
    return edits.reduce(
      (result, { start, end, text }) => result.slice(0, start) + text + result.slice(end),
      code,
    );
  },
});
