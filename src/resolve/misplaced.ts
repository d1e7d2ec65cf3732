import { copyNotes, isContainer, isObject, type Json, type JsonObject } from '../parse/json.js';

/** `key` is the field that holds the value, or its list. */
export type IsBlock = (value: Json, key?: string) => boolean;

/** Moves the blocks inside `value` to `found`, and returns the rest. An action's params stay as they are. */
export function takeBlocks(value: Json, isBlock: IsBlock, found: JsonObject[], key = ''): Json {
  if (!isContainer(value) || key === 'params') return value;
  if (Array.isArray(value)) return value.map((item) => takeBlocks(item, isBlock, found, key));
  if (isBlock(value, key)) {
    found.push(value);
    return null;
  }
  const before = found.length;
  const rest = takeBlocksFromFields(value, isBlock, found);
  // The name of a mere container says nothing to a reader.
  if (found.length > before) delete rest.type;
  return rest;
}

/** As `takeBlocks`, for an object that stays even if it is a block itself. */
export function takeBlocksFromFields(object: JsonObject, isBlock: IsBlock, found: JsonObject[]): JsonObject {
  const fields = Object.entries(object).map(([key, value]) => [key, takeBlocks(value, isBlock, found, key)]);
  return copyNotes(object, Object.fromEntries(fields) as JsonObject);
}

/** The text of `{"type": "text_block", "text": …}`, or of a list of those, written where a string belongs. */
export function wrappedText(value: JsonObject | Json[]): string | undefined {
  const texts = (Array.isArray(value) ? value : [value]).map(
    (part) =>
      isObject(part) &&
      Object.keys(part).length === 2 &&
      /^(text|markdown)/i.test(`${part.type}`) &&
      part.text,
  );
  return texts.length && texts.every((text) => typeof text === 'string') ? texts.join('\n\n') : undefined;
}
