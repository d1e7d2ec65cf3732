import DOMPurify from 'dompurify';
import type { Addresses } from '../text/addresses.js';
import { tag, type Child } from '../text/patch.js';

const ALLOWED_TAGS =
  'p div span br hr h1 h2 h3 h4 h5 h6 b strong i em u s del sub sup small code pre blockquote ul ol li table caption thead tbody tfoot tr th td a img'.split(
    ' ',
  );
/** Copied as they are. The rest of `ALLOWED_ATTR` is read by the link and image policy. */
const copied = ['colspan', 'rowspan', 'start', 'dir'];
const ALLOWED_ATTR = [...copied, 'href', 'src', 'alt', 'height'];

/** An HTML parser takes quadratic time on deep nesting, so later tags are dropped and their text is kept. */
const maxTags = 5000;
const maxDepth = 32;
const maxImageHeight = 480;

/**
 * Not a defence: DOMPurify is. A parser reports each style to the page's Content-Security-Policy, even in
 * a document that is never shown, so styles are renamed to something that is dropped quietly.
 */
function prepare(html: string): string {
  let count = 0;
  return html.replace(/<\/?[a-z][^<>]*>/gi, (markup) =>
    ++count > maxTags
      ? ' '
      : markup
          .replace(/^(<\/?)style\b/i, '$1noframes')
          .replace(/^<base\b/i, '<meta')
          .replace(/(\s)style(?=\s*=)/gi, '$1x'),
  );
}

function convert(parent: Node, addresses: Addresses, depth: number): Child[] {
  return [...parent.childNodes].flatMap((node): Child[] => {
    if (!(node instanceof Element) || depth > maxDepth) return [node.textContent ?? ''];
    const read = (name: string): string => node.getAttribute(name) ?? '';
    const name = node.localName;
    if (name === 'img')
      return addresses.image(
        read('src'),
        read('alt'),
        Math.min(Math.abs(Number(read('height'))), maxImageHeight),
      );
    const children = convert(node, addresses, depth + 1);
    if (name === 'a') return addresses.link(read('href'), children);
    const attributes = copied.filter(read).map((attribute) => [attribute, read(attribute)]);
    if (name === 'pre') attributes.push(['tabindex', '0']);
    return [tag(name, children, Object.fromEntries(attributes))];
  });
}

/** What may be drawn of an email's HTML. It is parsed in an inert document, which requests nothing. */
export function sanitize(html: string, addresses: Addresses): Child[] {
  const fragment = DOMPurify.sanitize(prepare(html), {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  return fragment ? convert(fragment, addresses, 0) : [];
}
