import type { Schema } from './schema.js';

/** The keywords by which a built-in schema may judge a value. Any other rule goes in the block's `refine`. */
export const valueKeywords = ['type', 'enum', 'pattern'] as const;

/** What one node of a schema asks of a value itself, as JSON. The resolver walks the value's members. */
export const valueRuleOf = (schema: Schema): string =>
  JSON.stringify(Object.fromEntries(valueKeywords.map((keyword) => [keyword, schema[keyword]])));
