import type { RE2JS } from 're2js';
import { Lazy } from '../lazy.js';

/** The browser's own engine can take exponential time, and the model writes the pattern. RE2's is linear. */
export const patternEngine = /* @__PURE__ */ new Lazy(() => import('re2js'));

/** Matching takes a step for each instruction and character, and `(a{30}){30}` has 900 instructions. */
const maxInstructions = 1000;
const maxPatternLength = 500;
const maxCached = 50;
const compiled = new Map<string, RE2JS | undefined>();

function compile(pattern: string, engine: typeof RE2JS): RE2JS | undefined {
  if (pattern.length > maxPatternLength) return undefined;
  try {
    const program = engine.compile(engine.translateRegExp(pattern));
    return program.programSize() <= maxInstructions ? program : undefined;
  } catch {
    return undefined;
  }
}

/** Whether all of `text` matches. A pattern that cannot be run, such as one with a lookahead, passes any text. */
export function matchesPattern(pattern: string, text: string): boolean {
  const engine = patternEngine.value?.RE2JS;
  if (!engine) return true;
  if (compiled.size > maxCached) compiled.clear();
  if (!compiled.has(pattern)) compiled.set(pattern, compile(pattern, engine));
  return compiled.get(pattern)?.matches(text) ?? true;
}
