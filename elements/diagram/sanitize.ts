import DOMPurify from 'dompurify';

/** Shapes and text only. The content of a link stays, and a picture or an embedded document goes. */
const ALLOWED_TAGS = 'svg g path rect circle ellipse line polygon polyline text tspan'.split(' ');

/** None of these takes an address, but for the paints, which are checked below. */
const ALLOWED_ATTR = [
  ...'class viewBox transform d points x y x1 y1 x2 y2 cx cy r rx ry dx dy width height'.split(' '),
  ...'fill fill-rule fill-opacity opacity stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin'.split(
    ' ',
  ),
  ...'font-size font-weight font-style text-anchor text-decoration dominant-baseline xml:space data-style'.split(
    ' ',
  ),
];

const isThemed = (paint: string): boolean => /^(none|transparent|var\(--[\w-]+\))$/.test(paint);
const isPlainColor = (paint: string): boolean => /^(#?\w+|(rgb|hsl)a?\([\w\s,.%/]*\))$/.test(paint);

/**
 * A diagram's own colours often carry meaning, as red does for a failure, but were chosen for a white page. So a
 * shape keeps only the hue, and text takes the page's colour.
 */
function repaint(element: SVGElement, property: 'fill' | 'stroke'): void {
  const paint = element.getAttribute(property);
  if (!paint || isThemed(paint)) return;
  element.removeAttribute(property);
  if (element.matches('text, tspan') || !isPlainColor(paint)) return;
  const shade = (lightness: number, chroma: string): string =>
    `oklch(from ${paint} ${lightness} ${chroma} h)`;
  element.style[property] =
    property === 'fill'
      ? `light-dark(${shade(0.955, 'min(c, 0.04)')}, ${shade(0.32, 'min(c, 0.05)')})`
      : shade(0.66, 'min(c, 0.13)');
}

/** Mermaid's markup as elements that can run nothing, lead nowhere and request nothing. */
export function toPicture(markup: string): SVGSVGElement {
  // A parser reports each `style` attribute to a strict CSP, even in a document that is never shown.
  const quiet = markup.replace(/<[^<>]*>/g, (tag) => tag.replace(' style="', ' data-style="'));
  const options = {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    ADD_URI_SAFE_ATTR: ['data-style'],
  };
  const picture = DOMPurify.sanitize(quiet, { ...options, RETURN_DOM_FRAGMENT: true })!.querySelector('svg')!;
  // The root's style holds the theme's variables, which a diagram's text cannot set.
  picture.style.cssText = picture.dataset.style ?? '';
  picture.style.removeProperty('max-width');
  picture.removeAttribute('width');
  for (const element of [picture, ...picture.querySelectorAll<SVGElement>('*')]) {
    delete element.dataset.style;
    repaint(element, 'fill');
    repaint(element, 'stroke');
  }
  return picture;
}
