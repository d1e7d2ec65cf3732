import DOMPurify from 'dompurify';
import { htmlTag } from '../../../src/resolve/readable.js';
import { isFigure } from '../../base/columns.js';
import { textOf, type Addresses } from '../../markdown/addresses.js';
import { tag, type Child } from '../../markdown/patch.js';

/**
 * A parser reopens each unclosed one of these in every later paragraph, which takes quadratic time and memory.
 * It does not do that to a custom element, so they are parsed under such a name.
 */
const formattingTag = /(<\/?)(?=(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)[\s/>])/gi;
const prefix = 'x-';

const ALLOWED_TAGS = [
  ...'p div span br hr h1 h2 h3 h4 h5 h6 del sub sup pre blockquote ul ol li table caption thead tbody tfoot tr th td a img'.split(
    ' ',
  ),
  ...'b strong i em u s small code'.split(' ').map((name) => prefix + name),
];
/** Copied as they are. The rest of `ALLOWED_ATTR` is checked first. */
const copied = ['start', 'dir'];
const ALLOWED_ATTR = [...copied, 'colspan', 'rowspan', 'href', 'src', 'alt', 'height'];

/** An HTML parser takes quadratic time on deep nesting, so later tags are dropped and their text is kept. */
const maxTags = 5000;
const maxDepth = 32;
const maxImageHeight = 480;
/** Laying out a table takes time for each place in its grid. Spans may add this many places to one email. */
const maxSpanned = 1000;

/** Where the tag with this number starts, or the end of `html`. */
function startOfTag(html: string, number: number): number {
  for (const { index } of html.matchAll(/<\/?[a-z]/gi)) if (!number--) return index;
  return html.length;
}

const tagOrSign = new RegExp(`${htmlTag.source}|<(?![!?])`, 'g');

/** Escapes each `<` that a parser would take for a tag and drop, though it is text, as in `Dear <name>`. */
function escapeText(html: string): string {
  const known = new Map<string, boolean>();
  const isElement = (name: string): boolean =>
    known.get(name) ??
    known
      .set(
        name,
        /:|^(svg|math)$/.test(name) ||
          !(document.createElement(name.includes('-') ? 'span' : name) instanceof HTMLUnknownElement),
      )
      .get(name)!;
  return html.replace(tagOrSign, (found, name?: string, attributes = '') =>
    name && (attributes.includes('=') || isElement(name)) ? found : `&lt;${found.slice(1)}`,
  );
}

/**
 * Not a defence: DOMPurify is. A parser reports each style to the page's Content-Security-Policy, even in
 * a document that is never shown, so styles are renamed to something that is dropped quietly.
 */
function prepare(html: string): string {
  const cut = startOfTag(html, maxTags);
  const markup = html
    .slice(0, cut)
    .replace(/<\/?[a-z][^<>]*>/gi, (found) =>
      found
        .replace(/^(<\/?)style\b/i, '$1noframes')
        .replace(/^<base\b/i, '<meta')
        .replace(/(\s)style(?=\s*=)/gi, '$1x'),
    )
    .replace(formattingTag, `$1${prefix}`);
  return (
    markup +
    html
      .slice(cut)
      .replace(/(<\/?[a-z][^<>]*>)+/gi, ' ')
      .replaceAll('<', '&lt;')
  );
}

function convert(root: Node, addresses: Addresses): Child[] {
  let spanned = 0;
  const childrenOf = (parent: Node, depth: number): Child[] =>
    [...parent.childNodes].flatMap((node): Child[] => {
      if (!(node instanceof Element) || depth > maxDepth) return [node.textContent ?? ''];
      const read = (name: string): string => node.getAttribute(name) ?? '';
      const name = node.localName.replace(prefix, '');
      if (name === 'img') {
        const height = Math.min(Math.abs(Number(read('height'))), maxImageHeight);
        return addresses.image(read('src'), read('alt'), height ? { height: `${height}` } : {});
      }
      const children = childrenOf(node, depth + 1);
      if (name === 'a') return addresses.link(read('href'), children);
      const attributes = Object.fromEntries(copied.filter(read).map((key) => [key, read(key)]));
      if (name === 'pre') attributes.tabindex = '0';
      if (node instanceof HTMLTableCellElement) {
        const { colSpan, rowSpan } = node;
        const added = colSpan * (rowSpan || 1) - 1;
        if (added && (spanned += added) <= maxSpanned)
          Object.assign(attributes, { colspan: `${colSpan}`, rowspan: `${rowSpan || 1}` });
      }
      if (name === 'td' && children.length < 4 && isFigure(textOf(children).trim()))
        attributes.class = 'figure';
      const drawn = tag(name, children, attributes);
      const outermost = name === 'table' && !node.parentElement?.closest('table');
      return [outermost ? tag('div', [drawn], { class: 'scroller', tabindex: '0' }) : drawn];
    });
  return childrenOf(root, 0);
}

/** What may be drawn of an email's HTML. It is parsed in an inert document, which requests nothing. */
export function sanitize(html: string, addresses: Addresses): Child[] {
  const fragment = DOMPurify.sanitize(prepare(escapeText(html)), {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  return fragment ? convert(fragment, addresses) : [];
}
