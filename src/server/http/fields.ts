import { Refusal } from './refusal.js';

export type Body = Record<string, unknown>;

const maxNameLength = 256;

export const malformed = (): Refusal => new Refusal(400, 'failed');

export function readName(value: unknown): string {
  if (typeof value !== 'string' || !value || value.length > maxNameLength) throw malformed();
  return value;
}

export const readOptionalName = (value: unknown): string | undefined =>
  value == null || value === '' ? undefined : readName(value);

export function readText(value: unknown): string {
  if (typeof value !== 'string') throw malformed();
  return value;
}

export function readCount(value: unknown): number {
  if (!Number.isSafeInteger(value) || (value as number) < 0) throw malformed();
  return value as number;
}
