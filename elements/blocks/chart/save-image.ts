import { download } from '../../base/download.js';

export type ImageFormat = 'png' | 'svg';

/** One path or one line of text, with its styles worked out. */
interface Shape {
  matrix: DOMMatrix;
  /** SVG's presentation attributes. */
  paint: Record<string, string>;
  data?: string;
  text?: string;
}

const margin = 20;
const pngScale = 2;
const namespace = 'http://www.w3.org/2000/svg';

let pixel: OffscreenCanvasRenderingContext2D | undefined;

/** Any CSS colours, one over the other, as `rgba()`. Programs that open SVG files know no newer notation. */
function plainColor(...layers: string[]): string {
  pixel ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  pixel.clearRect(0, 0, 1, 1);
  for (const color of layers) {
    pixel.fillStyle = color;
    pixel.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return alpha === 255
    ? `rgb(${red},${green},${blue})`
    : `rgba(${red},${green},${blue},${(alpha! / 255).toFixed(2)})`;
}

/** The colour of the page behind `element`. */
function backgroundOf(element: Element): string {
  const layers: string[] = [];
  for (
    let node: Node | null = element;
    node;
    node = (node as Element).assignedSlot ?? node.parentNode ?? (node as ShadowRoot).host ?? null
  )
    if (node instanceof Element) layers.unshift(getComputedStyle(node).backgroundColor);
  // With no background at all, light text is on the browser's dark one.
  const isDark = +plainColor(getComputedStyle(element).color).split(',')[1]! > 128;
  return plainColor(isDark ? '#121212' : '#fff', ...layers);
}

const copy = (style: CSSStyleDeclaration, names: string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [name, style.getPropertyValue(name)]));

const fontProperties = 'font-family font-size font-weight font-style';

function svgShape(element: SVGGraphicsElement): Shape {
  const style = getComputedStyle(element);
  const { a, b, c, d, e, f } = element.getScreenCTM()!;
  const matrix = new DOMMatrix([a, b, c, d, e, f]);
  const colorOf = (paint: string): string => (paint === 'none' ? paint : plainColor(paint));
  const fill = colorOf(style.fill);
  if (element instanceof SVGTextElement) {
    const paint = { fill, ...copy(style, `${fontProperties} text-anchor`) };
    return {
      matrix: matrix.translate(0, parseFloat(style.fontSize) * 0.35),
      paint,
      text: element.textContent,
    };
  }
  const stroke = colorOf(style.stroke);
  const paint = {
    fill,
    stroke,
    ...copy(style, 'opacity fill-opacity stroke-width stroke-dasharray stroke-linecap stroke-linejoin'),
  };
  return { matrix, paint, data: element.getAttribute('d')! };
}

function swatchShape(swatch: Element): Shape {
  const { x, y, width, height } = swatch.getBoundingClientRect();
  const paint = { fill: plainColor(getComputedStyle(swatch).backgroundColor) };
  return { matrix: new DOMMatrix().translate(x, y), paint, data: `M0,0h${width}v${height}H0z` };
}

/** Each line of the HTML text in `element`, where the browser has put it. */
function textShapes(element: Element): Shape[] {
  const shapes: Shape[] = [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    if (!node.data.trim()) continue;
    const style = getComputedStyle(node.parentElement!);
    const paint = { fill: plainColor(style.color), ...copy(style, fontProperties) };
    for (let start = 0, end = 1; start < node.length; end++) {
      range.setStart(node, start);
      range.setEnd(node, Math.min(end + 1, node.length));
      const tops = Array.from(range.getClientRects(), ({ top }) => top);
      if (end < node.length && Math.max(...tops) < Math.min(...tops) + 2) continue;
      range.setEnd(node, end);
      const { x, y, height } = range.getBoundingClientRect();
      const baseline = y + height / 2 + parseFloat(style.fontSize) * 0.35;
      shapes.push({
        matrix: new DOMMatrix().translate(x, baseline),
        paint,
        text: node.data.slice(start, end),
      });
      start = end;
    }
  }
  return shapes;
}

function toSvg(shapes: Shape[], width: number, height: number): Blob {
  const make = (name: string, attributes: Record<string, string>): SVGElement => {
    const element = document.createElementNS(namespace, name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    return element;
  };
  const root = make('svg', { width: `${width}`, height: `${height}`, viewBox: `0 0 ${width} ${height}` });
  for (const { matrix, paint, data, text } of shapes) {
    const element = root.appendChild(
      make(data ? 'path' : 'text', { ...paint, transform: `${matrix}`, ...(data && { d: data }) }),
    );
    // XML has no place for control characters.
    element.textContent = text?.replace(/\p{Cc}/gu, ' ') ?? '';
  }
  return new Blob([new XMLSerializer().serializeToString(root)], { type: 'image/svg+xml' });
}

/** Painted shape by shape: a strict CSP would refuse to load the SVG as an image, and an image has no web fonts. */
function toPng(shapes: Shape[], width: number, height: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(width * pngScale, height * pngScale);
  const context = canvas.getContext('2d')!;
  for (const { matrix, paint, data, text } of shapes) {
    const { fill = 'none', stroke = 'none', opacity = '1' } = paint;
    context.setTransform(new DOMMatrix().scale(pngScale).multiply(matrix));
    context.globalAlpha = +opacity * +(paint['fill-opacity'] ?? 1);
    context.fillStyle = fill;
    if (text) {
      context.font = `${paint['font-style']} ${paint['font-weight']} ${paint['font-size']} ${paint['font-family']}`;
      context.textAlign =
        paint['text-anchor'] === 'middle' ? 'center' : paint['text-anchor'] === 'end' ? 'right' : 'left';
      context.fillText(text, 0, 0);
      continue;
    }
    const outline = new Path2D(data);
    if (fill !== 'none') context.fill(outline);
    if (stroke === 'none') continue;
    Object.assign(context, {
      strokeStyle: stroke,
      lineWidth: parseFloat(paint['stroke-width']!),
      lineCap: paint['stroke-linecap'],
      lineJoin: paint['stroke-linejoin'],
    });
    context.setLineDash(paint['stroke-dasharray']!.match(/[\d.]+/g)?.map(Number) ?? []);
    context.stroke(outline);
  }
  return canvas.convertToBlob();
}

/** The chart as the reader sees it, with its title and legend and without its buttons. */
export async function imageOf(chart: Element, format: ImageFormat): Promise<Blob> {
  const box = chart.getBoundingClientRect();
  const [width, height] = [Math.ceil(box.width) + 2 * margin, Math.ceil(box.height) + 2 * margin];
  // A legend that floats over the title only repeats the names on the lines.
  const floats = getComputedStyle(chart.querySelector('.legend')!).position === 'absolute';
  const leftOut = floats ? '.legend' : '[aria-pressed=false]';
  const all = (selector: string): Element[] =>
    [...chart.querySelectorAll(selector)].filter((element) => !element.closest(leftOut));
  const content = [
    ...all('.marks :is(path, text), .legend path').map((element) => svgShape(element as SVGGraphicsElement)),
    ...all('.legend .swatch').map(swatchShape),
    ...all('.title, .legend > *, .summed').flatMap(textShapes),
  ].filter(({ data, text }) => data || text);
  const origin = new DOMMatrix().translate(margin - box.x, margin - box.y);
  const shapes = [
    { matrix: new DOMMatrix(), paint: { fill: backgroundOf(chart) }, data: `M0,0h${width}v${height}H0z` },
    ...content.map((shape) => ({ ...shape, matrix: origin.multiply(shape.matrix) })),
  ];
  return (format === 'svg' ? toSvg : toPng)(shapes, width, height);
}

export async function saveImage(chart: Element, format: ImageFormat, name: string): Promise<void> {
  download(await imageOf(chart, format), `${name.slice(0, 100)}.${format}`);
}
