/** A number that would not print back as it was written, such as `1.10` or a 20-digit id. */
export class WrittenNumber {
  constructor(readonly text: string) {}

  /** A subclass may give its text, to keep every digit. */
  toJSON(): number | string {
    return Number(this.text);
  }

  toString(): string {
    return this.text;
  }
}

export type Json = null | boolean | number | string | WrittenNumber | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

/** What is known of an object or array that has not been closed properly. */
export interface Unfinished {
  /** More may come. False once a syntax error has ended it. */
  open: boolean;
  /** The string member that is still arriving. */
  partial?: { key: string; text: string } | undefined;
  /** The source text that a syntax error made unreadable. */
  unparsed?: string;
}

// The parser grows plain values in place. Its notes on one are hidden properties, which no listing or copy sees.
const unfinished = Symbol('unfinished');
const afterError = Symbol('afterError');
const original = Symbol('original');

type Annotated = { [unfinished]?: Unfinished | undefined; [afterError]?: true; [original]?: JsonObject };

export const unfinishedOf = (value: object): Unfinished | undefined => (value as Annotated)[unfinished];

export const isUnfinished = (value: object): boolean => !!unfinishedOf(value);

export function setUnfinished(value: object, state: Unfinished | undefined): void {
  if (unfinished in value) (value as Annotated)[unfinished] = state;
  else Object.defineProperty(value, unfinished, { value: state, writable: true });
}

/** True for a value that follows a syntax error. A missing bracket may have put it deeper than was meant. */
export const followsError = (value: object): boolean => afterError in value;

export function setFollowsError(value: object): void {
  Object.defineProperty(value, afterError, { value: true });
}

/** The block as the model wrote it, if `block` is a repaired form of it. */
export const originalOf = (block: JsonObject): JsonObject | undefined => (block as Annotated)[original];

export function setOriginal(block: JsonObject, written: JsonObject): JsonObject {
  return Object.defineProperty(block, original, { value: written, configurable: true });
}

/** Gives `copy` the hidden notes of `source`. */
export function copyNotes<T extends object>(source: object, copy: T): T {
  for (const note of Object.getOwnPropertySymbols(source))
    Object.defineProperty(copy, note, Object.getOwnPropertyDescriptor(source, note)!);
  return copy;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && !!value && !Array.isArray(value) && !(value instanceof WrittenNumber);
}

export function isContainer(value: unknown): value is JsonObject | Json[] {
  return Array.isArray(value) || isObject(value);
}

/** Sets an own property, even one named `__proto__`. */
export function setMember<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** JSON text with every number as it was written, and whatever could not be parsed. */
export function printJson(value: Json, indent = ''): string {
  if (!isContainer(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const inner = `${indent}  `;
  const list = Array.isArray(value);
  const members = list
    ? value.map((item) => printJson(item, inner))
    : Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${printJson(member, inner)}`);
  const { partial, unparsed } = unfinishedOf(value) ?? {};
  if (partial) members.push(`${JSON.stringify(partial.key)}: ${JSON.stringify(partial.text).slice(0, -1)}`);
  if (unparsed) members.push(unparsed);
  const flat = list && !value.some(isContainer);
  const body = flat ? members.join(', ') : `\n${inner}${members.join(`,\n${inner}`)}\n${indent}`;
  return list ? `[${body}]` : `{${body}}`;
}

/** The value of `text`, or nothing if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
