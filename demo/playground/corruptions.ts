/** A slip that models make: where it can happen, and what is left there. */
export interface Corruption {
  at: RegExp;
  becomes: string;
}

export const corruptions: Record<string, Corruption> = {
  'Invent a block type': { at: /("type"\s*:\s*")(\w+)/g, becomes: '$1fancy_$2' },
  'Misname a field': { at: /"(title|price|items|rows|series|text|fields)"(\s*:)/g, becomes: '"my_$1"$2' },
  'Give a wrong type': { at: /("(?:title|price|label|text)"\s*:\s*)("[^"\\]*")/g, becomes: '$1{"en": $2}' },
  'Drop a quotation mark': { at: /(:\s*"[^"\\]+)"/g, becomes: '$1' },
  'Drop a bracket': { at: /[\]}](?=\s*,)/g, becomes: '' },
  'Add a trailing comma': { at: /(["\d])(\s*[\]}])/g, becomes: '$1,$2' },
  'Wrap in prose and a fence': { at: /^[^]+$/g, becomes: 'Here you go:\n```json\n$&\n```' },
};

/** Makes the slip at one place, picked at random. Nothing, if the text has no such place. */
export function corrupt(
  text: string,
  { at, becomes }: Corruption,
): { text: string; from: number; to: number } | undefined {
  const places = [...text.matchAll(at)];
  const place = places[Math.floor(Math.random() * places.length)];
  if (!place) return undefined;
  const once = new RegExp(at.source, 'y');
  once.lastIndex = place.index;
  const changed = text.replace(once, becomes);
  return {
    text: changed,
    from: place.index,
    to: place.index + place[0].length + changed.length - text.length,
  };
}
