import { isContainer, isUnfinished, WrittenNumber, type Json } from '../parse/json.js';

/** What `JSON.parse` would have given. */
export function plainValue(value: Json): unknown {
  return JSON.parse(JSON.stringify(value));
}

const significantDigits = (text: string): string => text.replace(/e.*|\D/gi, '').replace(/^0+/, '');

function isExact(value: Json): boolean {
  if (isContainer(value)) return !isUnfinished(value) && Object.values(value).every(isExact);
  if (!(value instanceof WrittenNumber)) return true;
  const written = significantDigits(value.text);
  return (
    significantDigits(String(+value.text)).padEnd(written.length, '0').startsWith(written) &&
    isFinite(+value.text)
  );
}

/** The plain value, unless part of it is missing or a number in it would change, as a 20-digit id does. */
export function exactValue(value: Json): unknown {
  return isExact(value) ? plainValue(value) : undefined;
}
