import { expressionOf } from '../../live/syntax.js';
import { isObject, setMember, type Json, type JsonObject } from '../../parse/json.js';

/** An expression is one value, though it is written as an object. */
const hasMembers = (value: Json | undefined): value is JsonObject =>
  isObject(value) && expressionOf(value) === undefined;

function indexIn(list: readonly Json[], key: string): number {
  if (/^\d+$/.test(key)) return Number(key);
  return list.findIndex((item) => isObject(item) && [item.name, item.label, item.title].includes(key));
}

/** Each key names an item by its index, name, label or title. One that names none adds an item. */
function patchedList(list: readonly Json[], patch: JsonObject): Json[] {
  const changes = new Map<number, Json>();
  const added: Json[] = [];
  for (const [key, change] of Object.entries(patch)) {
    const index = indexIn(list, key);
    if (index in list) changes.set(index, change);
    else if (change === null) continue;
    // A new field need not repeat its name.
    else
      added.push(hasMembers(change) && index < 0 && Object(list[0]).name ? { name: key, ...change } : change);
  }
  const kept = list.flatMap((item, index) => {
    const change = changes.get(index);
    return change === undefined ? [item] : change === null ? [] : [patched(item, change)];
  });
  return [...kept, ...added];
}

/** JSON Merge Patch (RFC 7386), except that an object changes the items of a list, and does not replace it. */
export function patched(value: Json | undefined, patch: Json): Json {
  if (!hasMembers(patch)) return patch;
  if (Array.isArray(value)) return patchedList(value, patch);
  if (!hasMembers(value)) return patch;
  const result = { ...value };
  for (const [key, member] of Object.entries(patch)) {
    if (member === null) delete result[key];
    else setMember(result, key, patched(Object.hasOwn(value, key) ? value[key] : undefined, member));
  }
  return result;
}
