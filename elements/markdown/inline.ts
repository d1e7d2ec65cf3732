import { Lazy } from '../../registry/lazy.js';
import type { TextHost } from './addresses.js';

/** What may be inline Markdown, but not a price. Right-to-left text counts, as its direction is worked out there. */
export const inlineSyntax =
  /[*`\\\u0590-\u08ff]|~~|\]\(|\[\^?\d|【\d|<[a-z]|(?<![a-z\d])_|&#?\w+;|:\/\/|www\.|\w@\w|\$[^$]+\$(?!\d)/i;

// If it fails to load, strings are shown as written.
const parser = /* @__PURE__ */ new Lazy(() => import('./inline-view.js').catch(() => null));

const parserFor = (host: TextHost, value: unknown): typeof parser.value =>
  typeof value === 'string' && inlineSyntax.test(value) && !host.status?.literal?.has(value)
    ? host.use(parser)
    : null;

/**
 * A display string with its inline Markdown drawn, for a template of `host`. Pass the result of `render` through
 * `host.whenLoaded`. Inside a button, turn `links` off.
 */
export const inline = (host: TextHost, value: unknown, links = true): unknown =>
  parserFor(host, value)?.draw(host, value as string, links) ?? value;

/** A display string as plain text: for an attribute, an `<option>`, sorting or copying. */
export const withoutMarks = <Value>(host: TextHost, value: Value): Value | string =>
  parserFor(host, value)?.plainText(host, value as string) ?? value;
