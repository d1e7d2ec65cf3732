import { Lazy } from '../../registry/lazy.js';
import type { GenuiElement } from '../base/genui-element.js';

const diagrams = /* @__PURE__ */ new Lazy(() => import('./diagram-view.js'));

/** Fills `figure` with the diagram, or with only its code if it cannot be drawn or its library did not load. */
export type ShowDiagram = (figure: Element, drawCode: (holder: Element) => void) => void;

/** The end of a text is read again as it grows, so each host keeps its latest diagrams by their source. */
const requests = new WeakMap<GenuiElement, Map<string, ShowDiagram>>();
const maxKept = 50;
const shown = new WeakMap<Element, ShowDiagram>();

/** Starts to draw Mermaid's `source`. `host` waits for it, so that nothing moves. Show the result after that. */
export function requestDiagram(host: GenuiElement, source: string): ShowDiagram {
  const kept = requests.get(host) ?? requests.set(host, new Map()).get(host)!;
  if (kept.has(source)) return kept.get(source)!;
  if (kept.size >= maxKept) kept.clear();

  let viewAround = (code: HTMLElement): HTMLElement => code;
  const drawing = diagrams.load().then(async ({ renderDiagram, diagramView }) => {
    const rendered = await renderDiagram(source, host);
    viewAround = (code) => diagramView(host, rendered, code);
  });
  host.waitFor(drawing.catch(() => {}));

  const show: ShowDiagram = (figure, drawCode) => {
    if (shown.get(figure) === show) return;
    shown.set(figure, show);
    const code = document.createElement('div');
    drawCode(code);
    figure.replaceChildren(viewAround(code));
  };
  kept.set(source, show);
  return show;
}
