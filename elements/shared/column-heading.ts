import { humanize } from '../../src/resolve/readable.js';

const identifier = /^([a-z][a-z\d]+([A-Z][a-z\d]+)*|[a-z][a-z\d]*(_[a-z\d]+)+|[A-Z]{2,}(_[A-Z\d]+)+)$/;
const initials = /\b(id|url|sku|usd|eur|gbp|vat|api|cpu|ip|mrr|arr)\b/gi;

/** Whether `name` is written as code would write it, such as `net_total` or `createdAt`. */
export const isIdentifier = (name: string): boolean => name.length < 64 && identifier.test(name);

/** A column's name as a heading: `order_id` becomes "Order ID". Any other text stays as it is. */
export const headingOf = (name: string): string =>
  isIdentifier(name) ? humanize(name).replace(initials, (word) => word.toUpperCase()) : name;
