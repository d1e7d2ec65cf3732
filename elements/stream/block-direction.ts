import { directionOf } from '../markdown/direction.js';

/** The fields that hold words for the reader, or lists of things that do. */
const wordFields = [
  'title',
  'subject',
  'label',
  'text',
  'body',
  'headers',
  'items',
  'fields',
  'tabs',
  'actions',
];

function firstWords(value: unknown): string | undefined {
  if (typeof value === 'string') return value.slice(0, 200);
  if (Array.isArray(value)) return value.slice(0, 3).map(firstWords).find(Boolean);
  if (typeof value !== 'object' || !value) return undefined;
  return wordFields.map((name) => firstWords((value as Record<string, unknown>)[name])).find(Boolean);
}

/**
 * `rtl` if a block's first words, such as its title, are. Only those count, as the rest may still be arriving. Any
 * other block follows the page, since right-to-left pages are full of names in Latin letters.
 */
export const directionOfBlock = (props: object): 'rtl' | undefined =>
  directionOf(firstWords(props) ?? '') === 'rtl' ? 'rtl' : undefined;
